#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace triptych {

struct PixelSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// What a PNG's header says, without decoding it. Nothing if the bytes are no PNG.
std::optional<PixelSize> sizeOfPng(std::string_view bytes);

} // namespace triptych
