#pragma once

#include "core/games/graph/picture.h"

#include <algorithm>
#include <cstdlib>

namespace triptych::games {

/// Packs brightness and the two colour differences where red, green and blue usually are. Video keeps the latter at
/// half resolution, so they bleed, and are halved here.
constexpr Colour toLumaChroma(Colour colour) {
    const int brightness = luma(colour);
    return rgb(brightness, 128 + (blue(colour) - brightness) / 2, 128 + (red(colour) - brightness) / 2);
}

constexpr Colour fromLumaChroma(Colour packed) {
    const int brightness = red(packed);
    const int b = brightness + 2 * (green(packed) - 128);
    const int r = brightness + 2 * (blue(packed) - 128);
    const int g = (256 * brightness + 128 - 77 * r - 29 * b) / 150;
    return rgb(std::clamp(r, 0, 255), std::clamp(g, 0, 255), std::clamp(b, 0, 255));
}

/// Each of these converts a picture's opaque pixels, and clears the rest.
inline Picture toLumaChroma(Picture picture) {
    std::ranges::transform(picture.pixels, picture.pixels.begin(),
                           [](Colour colour) { return isOpaque(colour) ? toLumaChroma(colour) : 0; });
    return picture;
}
inline Picture fromLumaChroma(Picture picture) {
    std::ranges::transform(picture.pixels, picture.pixels.begin(),
                           [](Colour colour) { return isOpaque(colour) ? fromLumaChroma(colour) : 0; });
    return picture;
}

/// How far apart two colours are, over their three channels.
inline int gapBetween(Colour a, Colour b) {
    return std::abs(red(a) - red(b)) + std::abs(green(a) - green(b)) + std::abs(blue(a) - blue(b));
}

/// The mean of some colours.
class ColourSum {
public:
    void add(Colour colour) {
        red_ += red(colour);
        green_ += green(colour);
        blue_ += blue(colour);
        ++count_;
    }
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] Colour mean() const {
        const auto part = [this](int sum) { return (sum + count_ / 2) / std::max(1, count_); };
        return rgb(part(red_), part(green_), part(blue_));
    }

private:
    int red_ = 0;
    int green_ = 0;
    int blue_ = 0;
    int count_ = 0;
};

} // namespace triptych::games
