#include "core/levels/rating/explanation.h"

#include <functional>

namespace triptych::levels {
namespace {

/// Two layers of 3 x 3 filters see this far.
constexpr int kPatchSize = 5;

/// Something that can be taken out of a window, and what takes its place.
struct Removal {
    Area area;
    Tile replacement = Tile::Air;
};

Area structureFrom(const TileGrid& window, Cell top, int width, bool (*belongs)(Tile)) {
    int height = 1;
    while (belongs(window.at({top.x, top.y + height}))) {
        ++height;
    }
    return {top.x, top.y, width, height};
}

std::optional<Removal> removalAt(const TileGrid& window, Cell cell) {
    const Tile tile = window[cell];
    const Tile above = window.at({cell.x, cell.y - 1});
    if (isPipe(tile)) {
        if (isPipe(above) || isRightHalfOfPipe(window, cell)) {
            return std::nullopt;
        }
        return Removal{structureFrom(window, cell, isPipe(window.at({cell.x + 1, cell.y})) ? 2 : 1, isPipe)};
    }
    if (isCannon(tile)) {
        return isCannon(above) ? std::nullopt : std::optional(Removal{structureFrom(window, cell, 1, isCannon)});
    }
    if (cell.y == window.height() - 1) {
        if (!isGap(window, cell.x) || (cell.x > 0 && isGap(window, cell.x - 1))) {
            return std::nullopt;
        }
        int width = 1;
        while (cell.x + width < window.width() && isGap(window, cell.x + width)) {
            ++width;
        }
        const int top = lowestFooting(window, cell.x - 1).value_or(Cell{0, cell.y - 1}).y + 1;
        return Removal{{cell.x, top, width, window.height() - top}, Tile::Ground};
    }
    // Of the ground, only corners and overhangs are features. Digging into a plain would make one.
    const auto ground = [&](int dx, int dy) { return window.at(cell + Cell{dx, dy}, Tile::Ground) == Tile::Ground; };
    const bool plain = tile == Tile::Ground && (ground(0, -1) || (ground(-1, 0) && ground(1, 0) && ground(0, 1)));
    return tile == Tile::Air || plain ? std::nullopt : std::optional(Removal{{cell.x, cell.y, 1, 1}});
}

void addContributions(const Window& window, const LevelRater& rater, Grid<Scores>& sums) {
    std::vector<Removal> removals;
    std::vector<TileGrid> variants{window.tiles};
    window.tiles.area().forEach([&](Cell cell) {
        if (const auto removal = removalAt(window.tiles, cell)) {
            removals.push_back(*removal);
            variants.push_back(window.tiles);
            variants.back().fill(removal->area, removal->replacement);
        }
    });
    const std::vector<Scores> scores = rater.predict(variants);
    for (std::size_t index = 0; index < removals.size(); ++index) {
        const Area area = removals[index].area;
        area.forEach([&](Cell cell) {
            if (const Cell target = cell + window.area.corner(); sums.contains(target)) {
                for (const Aspect aspect : kAspects) {
                    sums[target][aspect] +=
                        (scores[0][aspect] - scores[index + 1][aspect]) / static_cast<float>(area.width * area.height);
                }
            }
        });
    }
}

void keepIfAmongBest(std::vector<Patch>& best, Patch patch, std::size_t count) {
    if (patch.response > 0 && !std::ranges::contains(best, patch.tiles, &Patch::tiles)) {
        const auto place = std::ranges::upper_bound(best, patch.response, std::greater{}, &Patch::response);
        best.insert(place, std::move(patch));
        best.resize(std::min(best.size(), count));
    }
}

} // namespace

Grid<Scores> contributions(const Level& level, const LevelRater& rater, const Job& job) {
    Grid<Scores> sums(level.tiles.width(), level.tiles.height());
    Grid<int> coverage(sums.width(), sums.height());
    const std::vector<Window> windows = windowsOf(level, job);
    for (std::size_t index = 0; index < windows.size(); ++index) {
        // Windows overlap so much that every third one, with the last, still covers each cell.
        if (index % 3 == 0 || index + 1 == windows.size()) {
            job.throwIfCancelled();
            addContributions(windows[index], rater, sums);
            windows[index].area.intersected(sums.area()).forEach([&](Cell cell) { ++coverage[cell]; });
        }
    }
    sums.area().forEach([&](Cell cell) {
        for (float& value : sums[cell].values) {
            value /= static_cast<float>(std::max(1, coverage[cell]));
        }
    });
    return sums;
}

std::vector<std::vector<Patch>> excitingPatches(std::span<const Level> levels, const LevelRater& rater,
                                                std::size_t count, const Job& job) {
    std::vector<std::vector<Patch>> best;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const Window& window : windowsOf(levels[level], job)) {
            const std::vector<Grid<float>> responses = rater.filterResponses(window.tiles);
            best.resize(responses.size());
            for (std::size_t filter = 0; filter < responses.size(); ++filter) {
                const auto values = responses[filter].values();
                const auto peak = std::ranges::max_element(values);
                const auto offset = static_cast<int>(peak - values.begin());
                const Cell centre = window.area.corner() + Cell{offset % kWindowColumns, offset / kWindowColumns};
                const Area area{centre.x - (kPatchSize / 2), centre.y - (kPatchSize / 2), kPatchSize, kPatchSize};
                keepIfAmongBest(best[filter], {levels[level].roles().cropped(area), *peak, level, centre}, count);
            }
        }
    }
    return best;
}

} // namespace triptych::levels
