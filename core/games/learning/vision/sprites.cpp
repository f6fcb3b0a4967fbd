#include "core/games/learning/vision/sprites.h"

#include "core/games/learning/vision/opencv_bridge.h"
#include "core/games/learning/vision/picture_file.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

constexpr int kUsualTile = 16;
constexpr int kFewestPixels = 4;
constexpr std::size_t kMostSprites = 8000;

int opaqueCount(const Picture& picture) {
    return static_cast<int>(std::ranges::count_if(picture.pixels, isOpaque));
}

/// The commonest colour on the picture's border, and its share of the border.
Swatch borderColour(const Picture& picture) {
    std::map<Colour, float> counts;
    float total = 0;
    for (int y = 0; y < picture.height; ++y) {
        const int step = y == 0 || y == picture.height - 1 ? 1 : std::max(1, picture.width - 1);
        for (int x = 0; x < picture.width; x += step, ++total) {
            ++counts[picture.at(x, y)];
        }
    }
    const auto commonest = std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second);
    return {commonest->first, commonest->second / total};
}

Box united(const Box& a, const Box& b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// The boxes of the sheet's opaque islands. Islands whose boxes overlap are parts of one sprite.
std::vector<Box> islandsOf(const Picture& sheet) {
    cv::Mat mask(sheet.height, sheet.width, CV_8U);
    std::ranges::transform(sheet.pixels, mask.ptr<uchar>(), [](Colour c) { return static_cast<uchar>(isOpaque(c)); });
    cv::Mat labels;
    cv::Mat stats;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(mask, labels, stats, centres);
    std::vector<Box> boxes;
    for (int label = 1; label < count; ++label) {
        const auto stat = [&](int which) { return stats.at<int>(label, which); };
        Box box{stat(cv::CC_STAT_LEFT), stat(cv::CC_STAT_TOP), stat(cv::CC_STAT_WIDTH), stat(cv::CC_STAT_HEIGHT)};
        const auto touching = [&box](const Box& other) { return box.meets(other); };
        for (auto other = std::ranges::find_if(boxes, touching); other != boxes.end();
             other = std::ranges::find_if(boxes, touching)) {
            box = united(box, *other);
            boxes.erase(other);
        }
        boxes.push_back(box);
    }
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::pair(box.y, box.x); });
    return boxes;
}

std::vector<Box> slices(const Box& box) {
    const bool isBlock = box.width % kUsualTile == 0 && box.height % kUsualTile == 0 &&
                         box.width * box.height > 6 * kUsualTile * kUsualTile;
    if (!isBlock) {
        return {box};
    }
    std::vector<Box> pieces;
    for (int y = box.y; y < box.bottom(); y += kUsualTile) {
        for (int x = box.x; x < box.right(); x += kUsualTile) {
            pieces.push_back({x, y, kUsualTile, kUsualTile});
        }
    }
    return pieces;
}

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

std::vector<Sprite> cutSheet(Picture sheet, const std::string& stem) {
    if (std::ranges::all_of(sheet.pixels, isOpaque)) {
        if (const Swatch border = borderColour(sheet); border.share > 0.4F) {
            std::ranges::replace(sheet.pixels, border.colour, Colour{0});
        }
    }
    std::vector<Sprite> sprites;
    for (const Box& island : islandsOf(sheet)) {
        for (const Box& box : slices(island)) {
            Picture picture = cropped(sheet, box);
            if (opaqueCount(picture) >= kFewestPixels) {
                sprites.push_back({fmt::format("{}_{}_{}", stem, box.x, box.y), std::move(picture)});
            }
        }
    }
    return sprites;
}

Picture cutFromFrame(const Picture& frame, const Box& box) {
    Picture picture = cropped(frame, box);
    const Swatch border = borderColour(picture);
    if (border.share < 0.4F) {
        return picture;
    }
    std::ranges::replace(picture.pixels, border.colour, Colour{0});
    return cropped(picture, opaqueBounds(picture));
}

std::vector<Sprite> proposeTiles(const Picture& frame) {
    std::pair<int, std::vector<Picture>> best;
    for (int top = 0; top < kUsualTile; ++top) {
        for (int left = 0; left < kUsualTile; ++left) {
            if (auto repeats = repeatsOnGrid(frame, left, top); repeats.first > best.first) {
                best = std::move(repeats);
            }
        }
    }
    std::vector<Sprite> tiles;
    tiles.reserve(best.second.size());
    for (Picture& picture : best.second) {
        tiles.push_back({fmt::format("tile_{:04x}", fingerprint(picture) >> 48U), std::move(picture)});
    }
    return tiles;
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
    std::erase_if(sprites, [](const Sprite& sprite) { return opaqueCount(sprite.picture) < kFewestPixels; });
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
