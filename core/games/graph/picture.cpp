#include "core/games/graph/picture.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace triptych::games {
namespace {

bool areNear(Colour a, Colour b) {
    return std::abs(red(a) - red(b)) + std::abs(green(a) - green(b)) + std::abs(blue(a) - blue(b)) <= 36;
}

} // namespace

Colour mix(Colour from, Colour to, float share) {
    const auto channel = [share](int a, int b) { return a + static_cast<int>(static_cast<float>(b - a) * share); };
    return rgb(channel(red(from), red(to)), channel(green(from), green(to)), channel(blue(from), blue(to)));
}

Picture Picture::blank(int width, int height, Colour fill) {
    return {width, height, std::vector<Colour>(static_cast<std::size_t>(width) * height, fill)};
}

Picture mirrored(const Picture& picture) {
    Picture result = picture;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            result.at(x, y) = picture.at(picture.width - 1 - x, y);
        }
    }
    return result;
}

Picture cropped(const Picture& picture, const Box& box) {
    Picture result = Picture::blank(box.width, box.height);
    stamp(result, picture, -box.x, -box.y);
    return result;
}

Picture resized(const Picture& picture, int width, int height) {
    Picture result = Picture::blank(width, height);
    if (picture.empty()) {
        return result;
    }
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            result.at(x, y) =
                picture.at((2 * x + 1) * picture.width / (2 * width), (2 * y + 1) * picture.height / (2 * height));
        }
    }
    return result;
}

void stamp(Picture& canvas, const Picture& sprite, int x, int y) {
    for (int row = std::max(0, -y); row < std::min(sprite.height, canvas.height - y); ++row) {
        for (int column = std::max(0, -x); column < std::min(sprite.width, canvas.width - x); ++column) {
            if (const Colour colour = sprite.at(column, row); isOpaque(colour)) {
                canvas.at(x + column, y + row) = colour;
            }
        }
    }
}

Box opaqueBounds(const Picture& picture) {
    int left = picture.width;
    int top = picture.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (!isOpaque(picture.at(x, y))) {
                continue;
            }
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = std::max(bottom, y + 1);
        }
    }
    return right > left ? Box{left, top, right - left, bottom - top} : Box{};
}

std::uint64_t fingerprint(const Picture& picture) {
    const Box box = opaqueBounds(picture);
    std::uint64_t hash = 0xCBF29CE484222325ULL + static_cast<std::uint64_t>(box.width); // FNV-1a, by the pixel
    for (int y = box.y; y < box.bottom(); ++y) {
        for (int x = box.x; x < box.right(); ++x) {
            hash = (hash ^ (isOpaque(picture.at(x, y)) ? picture.at(x, y) : 0)) * 0x100000001B3ULL;
        }
    }
    return hash;
}

Palette paletteOf(const Picture& picture) {
    std::map<Colour, float> counts;
    float total = 0;
    for (const Colour colour : picture.pixels) {
        if (isOpaque(colour)) {
            ++counts[colour];
            ++total;
        }
    }
    Palette exact = mapped(counts, [total](const auto& count) { return Swatch{count.first, count.second / total}; });
    std::ranges::stable_sort(exact, std::greater{}, &Swatch::share);

    Palette merged;
    for (const Swatch& swatch : exact) {
        const auto near =
            std::ranges::find_if(merged, [&](const Swatch& m) { return areNear(m.colour, swatch.colour); });
        if (near == merged.end()) {
            merged.push_back(swatch);
        } else {
            near->share += swatch.share;
        }
    }
    std::ranges::stable_sort(merged, std::greater{}, &Swatch::share);
    return merged;
}

float likeness(const Palette& first, const Palette& second) {
    Palette left = second;
    float shared = 0;
    for (Swatch swatch : first) {
        for (Swatch& other : left) {
            if (!areNear(swatch.colour, other.colour)) {
                continue;
            }
            const float common = std::min(swatch.share, other.share);
            shared += common;
            swatch.share -= common;
            other.share -= common;
        }
    }
    return shared;
}

} // namespace triptych::games
