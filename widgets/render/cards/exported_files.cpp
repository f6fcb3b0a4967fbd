#include "widgets/render/cards/exported_files.h"

#include "core/io/files.h"
#include <triptych/error.h>

#include <QBuffer>
#include <fmt/format.h>

namespace triptych::cards {

void Exported::write(const std::filesystem::path& file, std::string_view bytes) {
    writeFileAtomically(file, bytes);
    files.push_back(file.string());
}

void Exported::write(const std::filesystem::path& file, QImage image) {
    constexpr int kDotsPerMeter = 11'811;
    constexpr int kQuickCompression = 80;
    image.setDotsPerMeterX(kDotsPerMeter);
    image.setDotsPerMeterY(kDotsPerMeter);
    write(file, encodeImage(image, "PNG", kQuickCompression).toStdString());
}

void Exported::warn(const std::string& sentence) {
    omissions += (omissions.empty() || sentence.empty() ? "" : " ") + sentence;
}

QByteArray encodeImage(const QImage& image, const char* format, int quality) {
    QBuffer buffer;
    if (!image.save(&buffer, format, quality)) {
        throw Error(fmt::format("an image could not be encoded as {}", format));
    }
    return buffer.data();
}

std::filesystem::path nthFile(const std::filesystem::path& file, std::size_t index) {
    return index == 0 ? file : besideFile(file, fmt::format("-{}{}", index + 1, file.extension().string()));
}

std::filesystem::path besideFile(std::filesystem::path file, const std::string& ending) {
    return file.replace_filename(file.stem().string() + ending);
}

} // namespace triptych::cards
