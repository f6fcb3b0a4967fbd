#include "core/games/learning/vision/sprites.h"

#include "core/common/mapped.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/sheet.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

constexpr std::size_t kMostSprites = 8000;

/// The textured cells that occur at least three times on one grid, with how many cells they cover.
std::pair<int, std::vector<Picture>> repeatsOnGrid(const Picture& frame, int left, int top) {
    std::map<std::uint64_t, std::pair<int, Picture>> seen;
    for (int y = top; y + kUsualTile <= frame.height; y += kUsualTile) {
        for (int x = left; x + kUsualTile <= frame.width; x += kUsualTile) {
            Picture cell = cropped(frame, {x, y, kUsualTile, kUsualTile});
            auto& entry = seen[fingerprint(cell)];
            entry = {entry.first + 1, std::move(cell)};
        }
    }
    std::pair<int, std::vector<Picture>> repeats;
    for (auto& [hash, entry] : seen) {
        if (entry.first < 3) {
            continue;
        }
        // On the true grid, no tile takes in a band of the backdrop, so its commonest colour is at its rarest.
        const float plain = paletteOf(entry.second).front().share;
        if (plain < 0.8F) {
            repeats.first += static_cast<int>(100 * (1 - plain)) * entry.first;
            repeats.second.push_back(std::move(entry.second));
        }
    }
    return repeats;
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

std::vector<Sprite> proposeTiles(const Picture& frame) {
    std::pair<int, std::vector<Picture>> best;
    for (int top = 0; top < kUsualTile; ++top) {
        for (int left = 0; left < kUsualTile; ++left) {
            if (auto repeats = repeatsOnGrid(frame, left, top); repeats.first > best.first) {
                best = std::move(repeats);
            }
        }
    }
    return mapped(best.second, [](Picture& picture) {
        return Sprite{fmt::format("tile_{:04x}", fingerprint(picture) >> 48U), std::move(picture)};
    });
}

std::vector<Sprite> readSprites(const std::filesystem::path& folderOrSheet) {
    std::vector<Sprite> sprites;
    if (std::filesystem::is_directory(folderOrSheet)) {
        for (const auto& file : picturesIn(folderOrSheet)) {
            sprites.push_back({file.stem().string(), readPicture(file)});
        }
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
