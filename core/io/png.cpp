#include "core/io/png.h"

#include <QtEndian>
#include <png.h>

#include <bit>

namespace triptych {

std::optional<PixelSize> sizeOfPng(std::string_view bytes) {
    if (bytes.size() < 24 || !bytes.starts_with("\x89PNG")) {
        return std::nullopt;
    }
    return PixelSize{qFromBigEndian<quint32>(&bytes[16]), qFromBigEndian<quint32>(&bytes[20])};
}

Pixels decodePng(std::string_view bytes) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0 ||
        1.0 * image.width * image.height > 64e6) {
        png_image_free(&image);
        return {};
    }
    image.format = std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;
    Pixels pixels{static_cast<int>(image.width), static_cast<int>(image.height)};
    pixels.values.resize(static_cast<std::size_t>(image.width) * image.height);
    return png_image_finish_read(&image, nullptr, pixels.values.data(), 0, nullptr) != 0 ? pixels : Pixels{};
}

} // namespace triptych
