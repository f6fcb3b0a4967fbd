#include "tests/support/files.h"

#include "core/io/files.h"
#include "core/io/resources.h"

#include <QTemporaryDir>
#include <catch2/catch_test_macros.hpp>

#include <cstdlib>
#include <fstream>

namespace triptych::test {

TempFolder::TempFolder() {
    QTemporaryDir folder(QDir::temp().filePath("triptych é XXXXXX"));
    if (!folder.isValid()) {
        throw std::runtime_error(folder.errorString().toStdString());
    }
    folder.setAutoRemove(false);
    path_ = std::filesystem::path(folder.path().toStdString()).make_preferred();
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    writeFileAtomically(path_ / name, bytes);
    return path_ / name;
}

void TempFolder::copy(const std::filesystem::path& folder, const std::filesystem::path& name) const {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            const auto target = path_ / name / entry.path().lexically_relative(folder);
            create_directories(target.parent_path());
            std::ofstream(target, std::ios::binary) << readFile(entry.path());
        }
    }
}

std::filesystem::path dataPath(const std::filesystem::path& relative) {
    const char* folder = std::getenv("TRIPTYCH_DATA");
    if (folder == nullptr || !std::filesystem::exists(folder / relative)) {
        SKIP("set TRIPTYCH_DATA to a folder that holds " << relative);
    }
    return folder / relative;
}

std::filesystem::path fixturePath(const std::filesystem::path& relative) {
    // Found through the resources link, because a path compiled in would defeat the compiler cache.
    return std::filesystem::canonical(resourcePath(".")).parent_path() / "tests" / relative;
}

} // namespace triptych::test
