#include "core/games/graph/picture_png.h"

#include "core/io/limits.h"
#include "core/io/png.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <memory>

namespace triptych::games {

void checkPictureSize(const std::filesystem::path& file, std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > limits::kVideoSide) {
        throw Error({file}, fmt::format("the image is {} × {} pixels; the limit is {} a side", width, height,
                                        limits::kVideoSide));
    }
}

Picture decodePng(std::string_view bytes, const std::filesystem::path& file) {
    if (const auto stated = sizeOfPng(bytes)) {
        checkPictureSize(file, stated->width, stated->height);
    }
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0) {
        checkPictureSize(file, image.width, image.height); // libpng lets other chunks come before the header
        image.format = PNG_FORMAT_BGRA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        Picture picture = Picture::blank(static_cast<int>(image.width), static_cast<int>(image.height));
        if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0) {
            return picture;
        }
    }
    throw Error({file}, "not a readable image");
}

std::string encodePng(const Picture& picture) {
    if (picture.empty()) {
        return encodePng(Picture::blank(1, 1));
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_BGRA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
        throw Error(static_cast<const char*>(image.message));
    }
    bytes.resize(size);
    return bytes;
}

} // namespace triptych::games
