#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace triptych::games {

/// A colour as 0xAARRGGBB, the layout of QImage::Format_ARGB32.
using Colour = std::uint32_t;

constexpr int red(Colour colour) {
    return static_cast<int>((colour >> 16U) & 0xFFU);
}
constexpr int green(Colour colour) {
    return static_cast<int>((colour >> 8U) & 0xFFU);
}
constexpr int blue(Colour colour) {
    return static_cast<int>(colour & 0xFFU);
}
constexpr int luma(Colour colour) {
    return (77 * red(colour) + 150 * green(colour) + 29 * blue(colour)) / 256;
}
constexpr bool isOpaque(Colour colour) {
    return (colour >> 24U) >= 250;
}
constexpr Colour rgb(int r, int g, int b) {
    return 0xFF000000U | static_cast<Colour>(r) << 16U | static_cast<Colour>(g) << 8U | static_cast<Colour>(b);
}
/// The colour that lies `share` of the way from one to the other.
Colour mix(Colour from, Colour to, float share);

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] bool contains(int px, int py) const { return px >= x && px < right() && py >= y && py < bottom(); }
    [[nodiscard]] bool meets(const Box& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    bool operator==(const Box&) const = default;
};

/// A sprite or a video frame.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels;

    static Picture blank(int width, int height, Colour fill = 0);
    [[nodiscard]] Colour at(int x, int y) const { return pixels[index(x, y)]; }
    Colour& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
    [[nodiscard]] bool empty() const { return pixels.empty(); }
    bool operator==(const Picture&) const = default;
};

struct Sprite {
    std::string name;
    Picture picture;
};

Picture mirrored(const Picture& picture);
Picture cropped(const Picture& picture, const Box& box);
/// Nearest-neighbour scaling, which keeps pixel art crisp.
Picture resized(const Picture& picture, int width, int height);
/// Draws the opaque pixels of `sprite` with its top left at (x, y), clipped to the canvas.
void stamp(Picture& canvas, const Picture& sprite, int x, int y);
/// The smallest box that holds every opaque pixel.
Box opaqueBounds(const Picture& picture);
/// A hash of the opaque pixels alone, so that a sprite is recognised whatever its name or margins.
std::uint64_t fingerprint(const Picture& picture);

struct Swatch {
    Colour colour = 0;
    float share = 0;
};
/// The opaque colours of a picture, near ones merged, commonest first.
using Palette = std::vector<Swatch>;
Palette paletteOf(const Picture& picture);
/// How much two palettes have in common, from 0 to 1.
float likeness(const Palette& first, const Palette& second);

} // namespace triptych::games
