#include "core/games/learning/vision/sprites.h"

#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/sheet.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr std::size_t kMostSprites = 8000;

bool isGarish(Colour colour) {
    return std::ranges::contains(std::array{rgb(255, 0, 255), rgb(0, 255, 0), rgb(0, 255, 255)}, colour);
}

/// Clears the background of figures that were saved on one. Among sprites that have transparency, a filled square is a
/// tile.
void clearBackgrounds(std::vector<Sprite>& sprites) {
    const auto isFilled = [](const Sprite& sprite) { return std::ranges::all_of(sprite.picture.pixels, isOpaque); };
    const bool knowsTransparency = !std::ranges::all_of(sprites, isFilled);
    for (Sprite& sprite : sprites | std::views::filter(isFilled)) {
        Picture& picture = sprite.picture;
        const int right = picture.width - 1;
        const int foot = picture.height - 1;
        const Colour key = picture.at(0, 0);
        const auto corners =
            std::ranges::count(std::array{picture.at(right, 0), picture.at(0, foot), picture.at(right, foot)}, key);
        if (isGarish(key)) {
            std::ranges::replace(picture.pixels, key, Colour{0});
        } else if (picture.at(right, 0) == key && (knowsTransparency ? corners == 3 && right != foot : corners >= 1)) {
            Picture figure = picture;
            std::ranges::replace(figure.pixels, key, Colour{0});
            const int kept = 100 * opaqueCount(figure) / static_cast<int>(picture.pixels.size());
            // A tile's outline is all one colour too, but leaves a filled box.
            const Box body = opaqueBounds(figure);
            const bool isOutlined = 10 * opaqueCount(figure) >= 9 * body.width * body.height &&
                                    (right == foot || body.width + 2 >= picture.width);
            picture = kept > 8 && !isOutlined ? figure : picture;
        }
    }
}

int commonestSquare(const std::vector<Sprite>& sprites) {
    std::map<int, float> votes;
    for (const Sprite& sprite : sprites) {
        const Picture& picture = sprite.picture;
        if (picture.width != picture.height || picture.width < 8) {
            continue;
        }
        // Filled squares are far more often tiles than sparse ones are.
        const float fill = static_cast<float>(opaqueCount(picture)) / static_cast<float>(picture.pixels.size());
        votes[picture.width] += fill > 0.95F ? 1 : 0.02F;
    }
    return votes.empty() ? kUsualTile
                         : std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
}

bool lookAlike(const Picture& a, const Picture& b) {
    return a.width == b.width && std::ranges::equal(a.pixels, b.pixels, [](Colour p, Colour q) {
               return p == q || (!isOpaque(p) && !isOpaque(q));
           });
}

} // namespace

std::vector<Sprite> readSprites(const std::filesystem::path& folderOrSheet) {
    std::vector<Sprite> sprites;
    if (std::filesystem::is_directory(folderOrSheet)) {
        for (const auto& file : picturesIn(folderOrSheet)) {
            sprites.push_back({file.stem().string(), readPicture(file)});
        }
        clearBackgrounds(sprites);
    } else {
        sprites = cutSheet(readPicture(folderOrSheet), folderOrSheet.stem().string());
    }
    std::erase_if(sprites, [](const Sprite& sprite) { return opaqueCount(sprite.picture) < kFewestSpritePixels; });
    if (sprites.empty()) {
        throw Error(Place{.file = folderOrSheet}, "holds no sprites: give a folder of PNG files, or a sprite sheet");
    }
    if (sprites.size() > kMostSprites) {
        throw Error(Place{.file = folderOrSheet},
                    fmt::format("holds {} sprites; the limit is {}", sprites.size(), kMostSprites));
    }
    return sprites;
}

SpriteSet::SpriteSet(std::vector<Sprite> given) : tileSize(commonestSquare(given)) {
    std::multimap<std::uint64_t, int> index;
    const auto intern = [&](Sprite sprite) {
        const std::uint64_t hash = fingerprint(sprite.picture);
        for (auto [known, end] = index.equal_range(hash); known != end; ++known) {
            if (lookAlike(picture(known->second), sprite.picture)) {
                return known->second;
            }
        }
        index.emplace(hash, size());
        sprites.push_back(std::move(sprite));
        return size() - 1;
    };
    for (Sprite& sprite : given) {
        intern(std::move(sprite));
    }
    givenCount = size();
    for (int sprite = 0; sprite < size(); ++sprite) {
        mirrorOf.push_back(intern({sprites[sprite].name, mirrored(picture(sprite))}));
    }
}

} // namespace triptych::games
