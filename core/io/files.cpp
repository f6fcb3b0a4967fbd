#include "core/io/files.h"

#include "core/io/input_guard.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <QFile>
#include <QSaveFile>
#include <fcntl.h>

#include <array>
#include <utility>

namespace triptych {

std::string readFile(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throw Error({file}, "this is a folder, not a file");
    }
    InputGuard::noteInput(file);
    // Qt opens only names in UTF-8, and old archives leave folders with accents in other encodings.
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    QFile input;
    if (descriptor < 0 || !input.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle)) {
        throw Error({file}, "cannot be read: " + std::generic_category().message(errno));
    }
    const auto refuseAboveLimit = [&](auto size) {
        if (std::cmp_greater(size, limits::kUnpackedBytes)) {
            throw Error({file}, "is larger than the limit of 4 GiB");
        }
    };
    refuseAboveLimit(input.size());

    // Read in pieces, because a pipe does not know its size.
    std::string bytes;
    bytes.reserve(input.size());
    std::array<char, 1U << 16U> piece{};
    while (const qint64 count = input.read(piece.data(), piece.size())) {
        if (count < 0) {
            throw Error({file}, "cannot be read: " + input.errorString().toStdString());
        }
        bytes.append(piece.data(), count);
        refuseAboveLimit(bytes.size());
    }
    return bytes;
}

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes) {
    if (!QByteArrayView(file.native()).isValidUtf8()) {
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
