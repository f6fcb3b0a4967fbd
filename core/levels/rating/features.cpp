#include "core/levels/rating/features.h"

#include "core/levels/rating/windows.h"

#include <cmath>
#include <vector>

namespace triptych::levels {
namespace {

constexpr int kCrowdColumns = 5;
constexpr int kReachRows = 5;
constexpr int kReachColumns = 3;

bool isExposed(const TileGrid& window, Cell cell) {
    return window.at({cell.x, cell.y - 1}) != Tile::Ground;
}

/// The top row of the solid ground that stands on the bottom of the window.
int groundRow(const TileGrid& window, int column) {
    int row = window.height();
    while (window.at({column, row - 1}) == Tile::Ground) {
        --row;
    }
    return row;
}

float spreadOf(const std::vector<Cell>& cells, int Cell::* axis) {
    float sum = 0;
    float squares = 0;
    for (const Cell& cell : cells) {
        sum += static_cast<float>(cell.*axis);
        squares += static_cast<float>(cell.*axis * cell.*axis);
    }
    const float count = std::max(1.0F, static_cast<float>(cells.size()));
    return std::sqrt(std::max(0.0F, (squares * count) - (sum * sum))) / count;
}

void countEnemies(const TileGrid& window, Census& census) {
    std::vector<Cell> enemies;
    window.area().forEach([&](Cell cell) {
        const Tile tile = window[cell];
        if (isEnemy(tile)) {
            ++census.enemiesByKind[std::to_underlying(withoutWings(tile)) - std::to_underlying(Tile::Walker)];
            census.winged += isWinged(tile) ? 1 : 0;
            const Tile below = window.at({cell.x, cell.y + 1});
            census.enemiesOnGround += below == Tile::Ground ? 1 : 0;
            census.enemiesInAir += isFloor(below) ? 0 : 1;
            enemies.push_back(cell);
        } else if (growsFlower(window, cell)) {
            ++census.enemiesByKind.back();
            enemies.push_back(cell);
        }
    });
    std::ranges::sort(enemies);
    for (auto first = enemies.begin(); first != enemies.end(); ++first) {
        const auto beyond = std::ranges::lower_bound(enemies, first->x + kCrowdColumns, {}, &Cell::x);
        census.thickestCrowd = std::max(census.thickestCrowd, static_cast<int>(beyond - first));
        census.enemyColumns += first == enemies.begin() || std::prev(first)->x != first->x ? 1 : 0;
    }
    census.enemies = static_cast<int>(enemies.size());
    census.enemySpreadX = spreadOf(enemies, &Cell::x);
    census.enemySpreadY = spreadOf(enemies, &Cell::y);
}

/// Counts what stands in one column, above its ground.
void countColumn(const TileGrid& window, int column, Census& census) {
    bool busy = false;
    for (int row = groundRow(window, column) - 1; row >= 0; --row) {
        const Cell cell{column, row};
        const Tile tile = window[cell];
        if (tile == Tile::Air || isEnemy(tile)) {
            continue;
        }
        busy = true;
        const bool box = tile == Tile::CoinBox || tile == Tile::PowerBox;
        census.highestRow = std::max(census.highestRow, window.height() - 1 - row);
        census.powerUps += static_cast<int>(holdsPowerUp(tile));
        census.cannons += static_cast<int>(tile == Tile::CannonHead);
        census.boxes += static_cast<int>(box);
        census.bricks += static_cast<int>(isBrickOrBox(tile) && !box);
        census.coins += static_cast<int>(tile == Tile::Coin);
        census.platforms += static_cast<int>(tile == Tile::Platform);
        census.backdrop += static_cast<int>(tile == Tile::Backdrop);
        census.floatingRock += static_cast<int>(tile == Tile::Ground && isExposed(window, cell));
        census.pipes +=
            static_cast<int>(isPipe(tile) && !isPipe(window.at({column, row - 1})) && !isRightHalfOfPipe(window, cell));
        census.outOfReach +=
            static_cast<int>((isBrickOrBox(tile) || tile == Tile::Coin) && !isWithinReach(window, cell));
    }
    census.busyColumns += static_cast<int>(busy);
}

void measureGround(const TileGrid& window, Census& census) {
    std::optional<int> previous;
    int gap = 0;
    for (int column = 0; column < window.width(); ++column) {
        gap = isGap(window, column) ? gap + 1 : 0;
        census.gaps += static_cast<int>(gap == 1);
        census.gapColumns += static_cast<int>(gap > 0);

        if (const int row = groundRow(window, column); row < window.height()) {
            const int step = std::abs(row - previous.value_or(row));
            census.heightChange += step;
            census.steps += static_cast<int>(step > 0);
            census.tallestStep = std::max(census.tallestStep, step);
            previous = row;
        }
    }
}

struct NamedFeature {
    std::string_view name;
    float value;
};

std::array<NamedFeature, kFeatureCount> describe(const Census& c) {
    const auto count = [](auto value) { return static_cast<float>(value); };
    const auto root = [](int value) { return std::sqrt(static_cast<float>(value)); };
    const auto any = [](int value) { return value > 0 ? 1.0F : 0.0F; };
    const auto enemyKinds = std::ranges::count_if(c.enemiesByKind, [](int number) { return number > 0; });
    const float variety = any(c.enemies) + any(c.gaps) + any(c.powerUps) + any(c.cannons) + any(c.bricks + c.boxes) +
                          any(c.coins) + any(c.pipes) + any(c.platforms);
    return std::to_array<NamedFeature>({
        {"enemies", count(c.enemies)},
        {"sqrt enemies", root(c.enemies)},
        {"any enemy", any(c.enemies)},
        {"walkers", count(c.enemiesByKind[0])},
        {"shell enemies", count(c.enemiesByKind[1])},
        {"shell guards", count(c.enemiesByKind[2])},
        {"spikies", count(c.enemiesByKind[3])},
        {"flowers", count(c.enemiesByKind[4])},
        {"enemy kinds", count(enemyKinds)},
        {"winged", count(c.winged)},
        {"sqrt winged", root(c.winged)},
        {"enemies on ground", count(c.enemiesOnGround)},
        {"enemies in air", count(c.enemiesInAir)},
        {"thickest crowd", count(c.thickestCrowd)},
        {"enemy columns", count(c.enemyColumns)},
        {"enemy spread x", c.enemySpreadX},
        {"enemy spread y", c.enemySpreadY},
        {"gaps", count(c.gaps)},
        {"gap columns", count(c.gapColumns)},
        {"power-ups", count(c.powerUps)},
        {"any power-up", any(c.powerUps)},
        {"cannons", count(c.cannons)},
        {"any cannon", any(c.cannons)},
        {"sqrt bricks", root(c.bricks)},
        {"sqrt boxes", root(c.boxes)},
        {"any box", any(c.boxes)},
        {"sqrt coins", root(c.coins)},
        {"any coin", any(c.coins)},
        {"pipes", count(c.pipes)},
        {"any pipe", any(c.pipes)},
        {"platforms", count(c.platforms)},
        {"any platform", any(c.platforms)},
        {"sqrt backdrop", root(c.backdrop)},
        {"floating rock", count(c.floatingRock)},
        {"any floating rock", any(c.floatingRock)},
        {"sqrt out of reach", root(c.outOfReach)},
        {"height change", count(c.heightChange)},
        {"steps", count(c.steps)},
        {"tallest step", count(c.tallestStep)},
        {"highest row", count(c.highestRow)},
        {"busy columns", count(c.busyColumns)},
        {"variety", variety},
        {"sqrt variety", std::sqrt(variety)},
        {"sqrt threats", root(c.enemies + c.cannons + c.gaps)},
    });
}

} // namespace

bool isWithinReach(const TileGrid& tiles, Cell cell) {
    for (int y = cell.y + kReachRows; y > cell.y; --y) {
        for (int x = cell.x - kReachColumns; x <= cell.x + kReachColumns; ++x) {
            if (isStandable(tiles, {x, y})) {
                return true;
            }
        }
    }
    return false;
}

Census Census::of(const TileGrid& window) {
    Census census;
    countEnemies(window, census);
    measureGround(window, census);
    for (int column = 0; column < window.width(); ++column) {
        countColumn(window, column, census);
    }
    return census;
}

std::array<float, 5> traditionalFeatures(const Census& census) {
    return {static_cast<float>(census.enemies), static_cast<float>(census.gaps), static_cast<float>(census.powerUps),
            static_cast<float>(census.cannons), static_cast<float>(census.bricks + census.boxes)};
}

Features featuresOf(const Census& census) {
    Features features{};
    std::ranges::transform(describe(census), features.begin(), &NamedFeature::value);
    return features;
}

std::array<std::string_view, kFeatureCount> featureNames() {
    std::array<std::string_view, kFeatureCount> names;
    std::ranges::transform(describe({}), names.begin(), &NamedFeature::name);
    return names;
}

void encodePlanes(const TileGrid& window, std::span<std::uint8_t> planes) {
    const std::size_t planeSize = window.values().size();
    window.area().forEach([&](Cell cell) {
        const Tile tile = window[cell];
        const bool gap = cell.y == window.height() - 1 && isGap(window, cell.x);
        if (tile == Tile::Air && !gap) {
            return;
        }
        const bool flower = growsFlower(window, cell);
        const std::array<bool, kChannelNames.size()> marks{tile == Tile::Ground && isExposed(window, cell),
                                                           tile == Tile::Platform,
                                                           tile == Tile::Backdrop,
                                                           isBrickOrBox(tile),
                                                           holdsPowerUp(tile),
                                                           isPipe(tile),
                                                           tile == Tile::CannonHead,
                                                           tile == Tile::Coin,
                                                           isEnemy(tile) || flower,
                                                           isWinged(tile),
                                                           withoutWings(tile) == Tile::Spiky || flower,
                                                           gap};
        const int offset = (cell.y * window.width()) + cell.x;
        for (std::size_t channel = 0; channel < marks.size(); ++channel) {
            planes[(channel * planeSize) + static_cast<std::size_t>(offset)] = marks[channel] ? 1 : 0;
        }
    });
}

} // namespace triptych::levels
