#include "core/games/learning/discovery/tileset.h"

#include "core/games/learning/discovery/grid.h"
#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

constexpr std::size_t kMostKinds = 1500;
constexpr std::size_t kMostTiles = 180;
constexpr int kWorstGap = 48;

/// One square of a mosaic.
struct Square {
    int mosaic = 0;
    Point corner;
    std::vector<Colour> colours; ///< transparent where it was never seen
    std::vector<std::uint8_t> ink;
    int inked = 0;
    int seen = 0;
    int detail = 0;              ///< the mean gap between neighbouring pixels, across
    int bold = 0;                ///< pixels that are far from the backdrop's colour
    int proven = 0;              ///< pixels of ink that kept still while the camera moved
    bool isBeforeLayers = false; ///< its mosaic has a backdrop that lags
    int kind = -1;
};

std::vector<Square> squaresOf(const Mosaic& mosaic, int index, Colour backdrop, int size, std::optional<Point> known) {
    const cv::Mat1b ink = inkOf(mosaic, backdrop);
    const cv::Point phase = gridPhase(mosaic, ink, size, known);
    const cv::Rect whole({}, ink.size());
    const bool hasLayers = 14 * cv::countNonZero((mosaic.steadiness > 0) & (mosaic.steadiness < kSteady)) >
                           cv::countNonZero(mosaic.steadiness);
    std::vector<Square> squares;
    for (int y = phase.y - size; y < whole.height; y += size) {
        for (int x = phase.x - size; x < whole.width; x += size) {
            Square square{index, {mosaic.origin.x + x, mosaic.origin.y + y}};
            for (int pixel = 0; pixel < size * size; ++pixel) {
                const cv::Point at(x + pixel % size, y + pixel / size);
                const Colour colour = whole.contains(at) ? mosaic.colours.at(at.x, at.y) : 0;
                square.detail += pixel % size > 0 && isOpaque(colour & square.colours.back())
                                     ? gapBetween(colour, square.colours.back())
                                     : 0;
                square.colours.push_back(colour);
                square.ink.push_back(isOpaque(colour) && ink(at) != 0);
                square.inked += square.ink.back();
                square.bold += square.ink.back() != 0 && gapBetween(colour, backdrop) > 60;
                square.proven += square.ink.back() != 0 && mosaic.steadiness(at) > Mosaic::kUnproven;
                square.seen += isOpaque(colour);
            }
            square.isBeforeLayers = hasLayers;
            square.detail /= std::max(1, square.seen);
            if (4 * square.seen >= size * size && 7 * square.inked >= square.seen) {
                squares.push_back(std::move(square));
            }
        }
    }
    return squares;
}

/// The squares that look alike, laid over one another.
class Kind {
public:
    explicit Kind(const Square& square) : sums_(square.colours.size()), mean_(square.colours.size()) {
        add(square);
        name_ = fmt::format("t{:06}", fingerprint({static_cast<int>(mean_.size()), 1, mean_}) % 1'000'000);
    }

    /// It comes from the first square alone, and so stays as more are added.
    [[nodiscard]] const std::string& name() const { return name_; }

    void add(const Square& square) {
        ++count_;
        for (std::size_t pixel = 0; pixel < sums_.size(); ++pixel) {
            if (square.ink[pixel] != 0) {
                sums_[pixel].add(square.colours[pixel]);
            }
            mean_[pixel] = 2 * sums_[pixel].count() >= count_ ? sums_[pixel].mean() : 0;
        }
    }
    [[nodiscard]] int count() const { return count_; }

    /// The mean gap over the pixels that either has, or nothing once it passes `limit`. `strayCharge` is for ink that
    /// only the square has, which may be a backdrop that happened to keep still.
    [[nodiscard]] std::optional<float> misfit(const Square& square, float limit, int strayCharge) const {
        const auto most = static_cast<int>(limit * static_cast<float>(square.seen));
        int sum = 0;
        int compared = 0;
        for (std::size_t pixel = 0; pixel < mean_.size() && sum <= most; ++pixel) {
            if (isOpaque(mean_[pixel] & square.colours[pixel])) {
                sum += std::min(kWorstGap, gapBetween(mean_[pixel], square.colours[pixel]));
                ++compared;
            } else if (square.ink[pixel] != 0) {
                sum += strayCharge;
            }
        }
        const float mean = static_cast<float>(sum) / static_cast<float>(std::max(1, compared));
        return sum <= most && 8 * compared >= square.seen && mean < limit ? std::optional(mean) : std::nullopt;
    }

    [[nodiscard]] Picture picture(int size, Colour backdrop) const {
        Picture picture{size, size, mean_};
        // Outlines and shadows of the backdrop's own colour are no holes.
        cv::Mat1b solid;
        cv::extractChannel(viewOf(picture), solid, 3);
        cv::morphologyEx(solid, solid, cv::MORPH_CLOSE, cv::Mat1b(5, 5, 1));
        std::ranges::transform(mean_, solid, picture.pixels.begin(), [&](Colour colour, std::uint8_t isSolid) {
            return isSolid != 0 ? fromLumaChroma(isOpaque(colour) ? colour : backdrop) : 0;
        });
        return picture;
    }

private:
    std::vector<ColourSum> sums_;
    std::vector<Colour> mean_;
    std::string name_;
    int count_ = 0;
};

int nearestOf(const std::vector<Kind>& kinds, std::span<const int> choices, const Square& square, float limit,
              int strayCharge) {
    int nearest = -1;
    for (const int choice : choices) {
        if (const auto gap = kinds[choice].misfit(square, limit, strayCharge)) {
            limit = *gap;
            nearest = choice;
        }
    }
    return nearest;
}

bool isFaint(const Square& square) {
    return 16 * square.bold < square.seen;
}

/// A square that is like no other is kept only if it is plainly a thing of the world.
bool standsAlone(const Square& square) {
    const bool isProven = 3 * square.proven > 2 * square.inked && square.detail > 4;
    return 3 * square.inked > square.seen && !isFaint(square) && (isProven || !square.isBeforeLayers);
}

/// Plain parts of a backdrop keep their colour however it slides. The plain inside of a hill has the hill above it.
void dropSky(std::vector<Square>& squares, int kindCount, int size) {
    std::vector<int> balance(kindCount);
    std::set<std::pair<int, Point>> covered;
    for (const Square& square : squares) { // they come row by row
        const bool isSuspect = square.detail <= 3 && (square.isBeforeLayers || isFaint(square));
        const bool isCovered = !isSuspect || (!isFaint(square) && covered.contains({square.mosaic, square.corner}));
        if (square.kind >= 0) {
            balance[square.kind] += isCovered ? 1 : -2;
            if (isCovered) {
                covered.insert({square.mosaic, {square.corner.x, square.corner.y + size}});
            }
        }
    }
    std::erase_if(squares, [&](const Square& square) { return square.kind < 0 || balance[square.kind] <= 0; });
}

/// Whole squares found the kinds. Returns them commonest first.
std::vector<int> foundKinds(std::vector<Kind>& kinds, std::vector<Square>& squares, const Job& job) {
    std::vector<int> all;
    for (Square& square : squares) {
        job.throwIfCancelled();
        if (10 * square.seen < 7 * std::ssize(square.colours)) {
            continue;
        }
        square.kind = nearestOf(kinds, all, square, 8 + 0.2F * static_cast<float>(square.detail), 30);
        if (square.kind >= 0) {
            kinds[square.kind].add(square);
        } else if (kinds.size() < kMostKinds) {
            square.kind = all.emplace_back(static_cast<int>(kinds.size()));
            kinds.emplace_back(square);
        }
    }
    std::ranges::stable_sort(all, std::greater{}, [&](int kind) { return kinds[kind].count(); });
    return all;
}

} // namespace

Tileset cutTiles(std::span<const Mosaic> mosaics, int tileSize, const Job& job) {
    const Colour backdrop = backdropOf(mosaics);
    std::vector<Square> squares;
    for (int index = 0; index < std::ssize(mosaics); ++index) {
        const bool goesOn = !squares.empty() && mosaics[squares.back().mosaic].scene == mosaics[index].scene;
        squares.append_range(squaresOf(mosaics[index], index, backdrop, tileSize,
                                       goesOn ? std::optional(squares.back().corner) : std::nullopt));
    }
    std::vector<Kind> kinds;
    std::vector<int> ranked = foundKinds(kinds, squares, job);

    // What is rare, or was only partly seen, is more likely a common tile with something before or behind it.
    const auto isCommon = [&](int kind) { return kind >= 0 && kinds[kind].count() >= 3; };
    const auto common =
        ranked | std::views::take_while(isCommon) | std::views::take(kMostTiles) | std::ranges::to<std::vector>();
    std::vector<int> uses(kinds.size());
    for (Square& square : squares) {
        if (!std::ranges::contains(common, square.kind)) {
            const int like = nearestOf(kinds, common, square, 12 + 0.25F * static_cast<float>(square.detail), 6);
            square.kind = like >= 0 ? like : (standsAlone(square) ? square.kind : -1);
        }
    }
    dropSky(squares, static_cast<int>(kinds.size()), tileSize);
    for (const Square& square : squares) {
        ++uses[square.kind];
    }
    std::erase_if(ranked, [&](int kind) { return uses[kind] == 0; });
    ranked.resize(std::min(ranked.size(), kMostTiles));

    Tileset tileset{.maps = std::vector<std::vector<Tileset::Placed>>(mosaics.size()),
                    .backdrop = fromLumaChroma(backdrop)};
    for (const int kind : ranked) {
        tileset.tiles.push_back({kinds[kind].name(), kinds[kind].picture(tileSize, backdrop)});
    }
    for (const Square& square : squares) {
        if (const auto place = std::ranges::find(ranked, square.kind); place != ranked.end()) {
            tileset.maps[square.mosaic].push_back({static_cast<int>(place - ranked.begin()), square.corner});
        }
    }
    return tileset;
}

} // namespace triptych::games
