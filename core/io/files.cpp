#include "core/io/files.h"

#include "core/io/input_guard.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <QSaveFile>

#include <array>
#include <fstream>
#include <utility>

namespace triptych {

std::string readFile(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throw Error({file}, "this is a folder, not a file");
    }
    InputGuard::noteInput(file);
    // Qt opens only names in UTF-8, and old archives leave folders with accents in other encodings.
    std::ifstream input(file, std::ios::binary);
    if (!input) {
        throw Error({file}, "cannot be read: " + std::generic_category().message(errno));
    }
    const auto refuseAboveLimit = [&](auto size) {
        if (std::cmp_greater(size, limits::kUnpackedBytes)) {
            throw Error({file}, "is larger than the limit of 4 GiB");
        }
    };
    const std::uintmax_t size = is_regular_file(file, ignored) ? file_size(file) : 0;
    refuseAboveLimit(size);

    // Read in pieces, because a pipe does not know its size.
    std::string bytes;
    bytes.reserve(size);
    std::array<char, 1U << 16U> piece{};
    while (input.read(piece.data(), piece.size()).gcount() > 0) {
        bytes.append(piece.data(), input.gcount());
        refuseAboveLimit(bytes.size());
    }
    if (input.bad()) {
        throw Error({file}, "cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes) {
    if (!QByteArrayView(file.string()).isValidUtf8()) {
        throw Error({file}, "cannot be written: its name, or that of a folder above it, is not in UTF-8");
    }
    InputGuard::refuseIfInput(file);
    std::error_code failure;
    if (file.has_parent_path() && !std::filesystem::create_directories(file.parent_path(), failure) && failure) {
        throw Error({file}, "cannot be written: " + failure.message());
    }
    QSaveFile output(QString::fromStdString(file.string()));
    if (!output.open(QIODevice::WriteOnly) || output.write(bytes.data(), bytes.size()) != std::ssize(bytes) ||
        !output.commit()) {
        throw Error({file}, "cannot be written: " + output.errorString().toStdString());
    }
}

std::string suffixOf(const std::filesystem::path& file) {
    return toLower(file.extension().string());
}

} // namespace triptych
