#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace triptych {

struct PixelSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// What a PNG's header says, without decoding it. Nothing if the bytes are no PNG.
std::optional<PixelSize> sizeOfPng(std::string_view bytes);

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> values; ///< As 0xAARRGGBB, row by row.

    /// Clear beyond the edges.
    std::uint32_t at(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height ? values[(y * width) + x] : 0;
    }
};

/// Empty if the bytes are no PNG, or one of more than 64 million pixels.
Pixels decodePng(std::string_view bytes);

} // namespace triptych
