#include "core/levels/rating/profile.h"

#include "core/levels/rating/features.h"
#include "core/levels/rating/windows.h"

#include <cmath>
#include <ranges>

namespace triptych::levels {
namespace {

/// What is beyond the hero's jump must have a way round it, or is for the solver to tell.
constexpr float kMostStrain = 1.2F;
/// Counts are scaled to a level of this length.
constexpr float kUsualColumns = 200;
/// A column is a repeat if there was one like it within so many.
constexpr int kRememberedColumns = 100;
/// A step down, or a turn, is this share of a step up.
constexpr float kDropShare = 0.5F;

float strainOf(int tiles, float reach) {
    return std::min(static_cast<float>(tiles) / reach, kMostStrain);
}

/// Walks the trail from foothold to foothold.
void addTerrain(const Layout& layout, std::vector<Obstacle>& obstacles) {
    const auto add = [&](Danger danger, Cell from, Cell to, float amount) {
        const auto [first, last] = std::minmax(from.x, to.x);
        obstacles.push_back({danger, first + layout.firstColumn, last + layout.firstColumn, amount});
    };
    std::optional<TrailStep> foothold;
    std::optional<Cell> landing;
    Cell previous;
    int width = 0;
    for (const TrailStep& step : layout.trail) {
        width += step.under == Under::Death && step.cell.x != previous.x ? 1 : 0;
        previous = step.cell;
        if (step.under == Under::Death || step.under == Under::Air) {
            continue;
        }
        const TrailStep from = std::exchange(foothold, step).value_or(step);
        const int rise = from.cell.y - step.cell.y;
        if (width > 0) {
            const float strain = strainOf(std::exchange(width, 0) + std::max(0, rise), layout.jumpLength);
            add(Danger::Gap, from.cell, step.cell, strain * strain);
            if (const auto began = std::exchange(landing, step.cell)) {
                const Cell across = from.cell - *began;
                add(Danger::Landing, *began, from.cell,
                    1 / static_cast<float>(1 + std::abs(across.x) + std::abs(across.y)));
            }
        } else if (step.under == Under::Ladder && from.under != Under::Ladder) {
            add(Danger::Climb, from.cell, step.cell, kDropShare);
        } else if (rise != 0 && step.under != Under::Ladder) {
            add(Danger::Climb, from.cell, step.cell,
                (rise > 0 ? 1 : kDropShare) * strainOf(std::abs(rise), layout.jumpHeight));
        }
    }
}

/// The windows know how hard their enemies are, and the tiles know where they stand.
void addEnemies(const Layout& layout, std::span<const Section> sections, std::span<const int> columns,
                std::vector<Obstacle>& obstacles) {
    const auto excess = [](float score) { return score - kLowestScore; };
    float total = 0;
    int length = kWindowColumns;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        const Cell moved = sections[index].area.corner() - sections[index == 0 ? 0 : index - 1].area.corner();
        length += std::min(kWindowColumns, std::max(std::abs(moved.x), 2 * std::abs(moved.y)));
        total += excess(sections[index].scores[Aspect::Difficulty]);
    }
    total *= static_cast<float>(length) / static_cast<float>(kWindowColumns * sections.size());
    if (columns.empty()) {
        obstacles.push_back({Danger::Enemies, layout.firstColumn + layout.content.x,
                             layout.firstColumn + layout.content.right() - 1, total});
        return;
    }
    const std::vector<float> curve =
        curveThrough(sections, Aspect::Difficulty, layout.firstColumn + layout.tiles.width());
    // In a crowd, each counts for less.
    const auto weightAt = [&](int column) { return std::sqrt(0.1F + excess(curve[column])); };
    const float weights = std::ranges::fold_left(columns | std::views::transform(weightAt), 0.0F, std::plus());
    for (const int column : columns) {
        obstacles.push_back({Danger::Enemies, column, column, total * weightAt(column) / weights});
    }
}

struct Stock {
    std::vector<int> threats;          ///< The columns of enemies, flowers and cannons.
    std::vector<std::uint32_t> prints; ///< A hash of each column.
    int enemies = 0;
    int rewards = 0;
    int junk = 0;
    int loneTiles = 0;

    explicit Stock(const Layout& layout) : prints(layout.tiles.width()) {
        const TileGrid& tiles = layout.tiles;
        layout.content.intersected(tiles.area()).forEach([&](Cell cell) {
            if (const Tile tile = tiles[cell]; tile != Tile::Air && tile != Tile::Backdrop) {
                const auto print = static_cast<std::uint32_t>((cell.y * kRoleCount) + std::to_underlying(tile) + 1);
                prints[cell.x] += count(layout, cell, tile) ? (print * print * 0x9E37'79B1U) >> 7U : 0;
            }
        });
    }

    /// Returns whether the tile has a part in play. Junk adds no variety.
    bool count(const Layout& layout, Cell cell, Tile tile) {
        const TileGrid& tiles = layout.tiles;
        const int junkBefore = junk;
        if (isEnemy(tile) || tile == Tile::CannonHead || (tile == Tile::FlowerPipe && growsFlower(tiles, cell))) {
            const auto& footing = layout.footings[cell.x];
            const bool fallsAway = isEnemy(tile) && (!footing || footing->y < cell.y);
            ++(fallsAway ? junk : enemies);
            threats.insert(threats.end(), fallsAway ? 0 : 1, cell.x + layout.firstColumn);
        } else if (tile == Tile::Coin || isBrickOrBox(tile)) {
            const bool isReached = isWithinReach(tiles, cell);
            junk += isReached ? 0 : 1;
            rewards += isReached && tile != Tile::Brick ? 1 : 0;
        }
        const auto adjoins = [&](int side) { return isFloor(tiles.at(cell + Cell{side, 0}, tile)); };
        loneTiles += isFloor(tile) && !adjoins(-1) && !adjoins(1) ? 1 : 0;
        return junk == junkBefore;
    }

    /// The share of some columns that are unlike those shortly before them.
    float variety(int first, int end) const {
        int fresh = 0;
        for (int x = first; x < end; ++x) {
            const auto before = std::span(prints).subspan(0, x).last(std::min(x - first, kRememberedColumns));
            fresh += std::ranges::contains(before | std::views::reverse, prints[x]) ? 0 : 1;
        }
        return static_cast<float>(fresh) / static_cast<float>(end - first);
    }
};

} // namespace

Profile Profile::of(const Layout& layout, std::span<const Section> sections) {
    const Stock stock(layout);
    Profile profile{.columns = layout.content.width,
                    .isPlain = !layout.isGuided && layout.content.height <= kWindowRows,
                    .enemies = stock.enemies,
                    .rewards = stock.rewards,
                    .junk = stock.junk};
    addTerrain(layout, profile.obstacles);
    addEnemies(layout, sections, stock.threats, profile.obstacles);
    for (const TrailStep& step : layout.trail) {
        profile.trail.push_back(step.cell + Cell{layout.firstColumn, 0});
    }
    const auto plenty = [&](auto count) {
        return std::log1p(static_cast<float>(count) * kUsualColumns / static_cast<float>(profile.columns));
    };
    profile.appeals = {stock.variety(layout.content.x, layout.content.right()),
                       plenty(stock.enemies),
                       plenty(stock.rewards),
                       plenty(stock.junk),
                       plenty(profile.dangers()[std::to_underlying(Danger::Gap)]),
                       plenty(stock.loneTiles)};
    return profile;
}

Dangers Profile::dangers() const {
    Dangers sums{};
    for (const Obstacle& obstacle : obstacles) {
        sums[std::to_underlying(obstacle.danger)] += obstacle.amount;
    }
    return sums;
}

float Profile::longness() const {
    constexpr float kShort = 60;
    constexpr float kLong = 140;
    return std::clamp((static_cast<float>(columns) - kShort) / (kLong - kShort), 0.0F, 1.0F);
}

std::vector<float> curveThrough(std::span<const Section> sections, Aspect aspect, int columns) {
    std::vector<float> sums(static_cast<std::size_t>(columns));
    std::vector<float> weights(sums.size());
    for (const auto& [area, scores] : sections) {
        for (int column = std::max(0, area.x); column < std::min(columns, area.right()); ++column) {
            const auto depth = static_cast<float>(std::min(column - area.x + 1, area.right() - column));
            sums[static_cast<std::size_t>(column)] += depth * depth * scores[aspect];
            weights[static_cast<std::size_t>(column)] += depth * depth;
        }
    }
    // Columns that no section covers take the score of the last covered one, or of the first.
    const auto first = std::ranges::find_if(weights, [](float weight) { return weight > 0; });
    float score =
        first == weights.end() ? kLowestScore : sums[static_cast<std::size_t>(first - weights.begin())] / *first;
    for (std::size_t column = 0; column < sums.size(); ++column) {
        score = weights[column] > 0 ? sums[column] / weights[column] : score;
        sums[column] = score;
    }
    return sums;
}

} // namespace triptych::levels
