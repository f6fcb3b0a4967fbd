#include "core/games/learning/vision/template_matcher.h"

#include "core/common/mapped.h"

#include <map>

namespace triptych::games {
namespace {

constexpr float kPlainShare = 0.9F;
constexpr std::size_t kFewestPixels = 10;

bool alike(Colour a, Colour b, int blur) {
    return blur == 0 ? a == b : std::abs(luma(a) - luma(b)) <= blur;
}

Colour commonestColour(const Picture& picture) {
    std::map<Colour, int> counts;
    for (const Colour colour : picture.pixels) {
        counts[colour] += isOpaque(colour);
    }
    return std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second)->first;
}

/// True if the sprite still matches itself when moved one pixel, as stripes do.
bool slides(const Picture& picture, int dx, int dy, int blur) {
    int same = 0;
    int total = 0;
    for (int y = 0; y + dy < picture.height; ++y) {
        for (int x = 0; x + dx < picture.width; ++x) {
            if (!isOpaque(picture.at(x, y))) {
                continue;
            }
            ++total;
            same += isOpaque(picture.at(x + dx, y + dy)) && alike(picture.at(x, y), picture.at(x + dx, y + dy), blur);
        }
    }
    return static_cast<float>(same) >= kPlainShare * static_cast<float>(total);
}

Template makeTemplate(const Picture& picture, bool tileSized, int blur, Colour (*convert)(Colour)) {
    Template pattern{picture.width, picture.height};
    const Colour commonest = commonestColour(picture);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (const Colour colour = picture.at(x, y); isOpaque(colour)) {
                pattern.pixels.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                                          convert(colour | rgb(0, 0, 0)), !alike(colour, commonest, blur)});
            }
        }
    }
    std::ranges::sort(pattern.pixels, {}, [&](const Template::Pixel& pixel) {
        return static_cast<std::uint32_t>(picture.index(pixel.x, pixel.y) + 1) * 0x9E3779B1U; // a golden-ratio scatter
    });
    const auto telling = static_cast<float>(std::ranges::count(pattern.pixels, true, &Template::Pixel::telling));
    pattern.plain = pattern.pixels.size() < kFewestPixels ||
                    telling <= (1 - kPlainShare) * static_cast<float>(pattern.pixels.size()) ||
                    (tileSized && (slides(picture, 1, 0, blur) || slides(picture, 0, 1, blur)));
    return pattern;
}

} // namespace

std::vector<Template> makeTemplates(const SpriteSet& sprites, int blur, Colour (*convert)(Colour)) {
    return mapped(std::views::iota(0, sprites.size()), [&](int sprite) {
        return makeTemplate(sprites.picture(sprite), sprites.isTileSized(sprite), blur, convert);
    });
}

} // namespace triptych::games
