#pragma once

#include "core/levels/tile.h"

#include <array>
#include <span>
#include <string_view>

namespace triptych::levels {

/// What can be counted in one window of a level.
struct Census {
    int enemies = 0;                    ///< Flowers included.
    std::array<int, 5> enemiesByKind{}; ///< Walkers, shell enemies, shell guards, spikies, flowers.
    int winged = 0;
    int enemiesOnGround = 0;
    int enemiesInAir = 0;
    int thickestCrowd = 0; ///< The most enemies within five columns.
    int enemyColumns = 0;
    float enemySpreadX = 0;
    float enemySpreadY = 0;
    int gaps = 0;
    int gapColumns = 0;

    int powerUps = 0;
    int cannons = 0;
    int bricks = 0;
    int boxes = 0;
    int coins = 0;
    int pipes = 0;
    int platforms = 0;
    int backdrop = 0;
    int floatingRock = 0;
    int outOfReach = 0; ///< Coins, bricks and boxes too high above any footing.
    int heightChange = 0;
    int steps = 0;
    int tallestStep = 0;
    int highestRow = 0; ///< Above the lowest ground.
    int busyColumns = 0;

    static Census of(const TileGrid& window);
};

/// Whether there is a footing from which to jump up to a cell.
bool isWithinReach(const TileGrid& tiles, Cell cell);

/// The five counts that the level-analysis paper calls traditional: enemies, gaps, power-ups, cannons and blocks.
std::array<float, 5> traditionalFeatures(const Census& census);

inline constexpr std::size_t kFeatureCount = 44;
using Features = std::array<float, kFeatureCount>;

/// The counts that the rating model reads beside the tiles.
Features featuresOf(const Census& census);
/// Their names, which a weights file records.
std::array<std::string_view, kFeatureCount> featureNames();

inline constexpr auto kChannelNames =
    std::to_array<std::string_view>({"ground", "platform", "backdrop", "brick", "power-up", "pipe", "cannon", "coin",
                                     "enemy", "winged", "spiky", "gap"});

/// Writes a window as one plane of ones and zeros for each channel. `planes` must be zeroed.
/// Only the surface of the ground is marked, so that its depth does not matter.
void encodePlanes(const TileGrid& window, std::span<std::uint8_t> planes);

} // namespace triptych::levels
