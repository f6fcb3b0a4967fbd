#pragma once

#include "core/levels/map/map.h"

#include <span>
#include <unordered_set>

/// How like its examples a level is, and whether it is too like them.
namespace triptych::levels::generate {

inline constexpr int kCopyColumns = 24;

/// The tiles without enemies and pickups, which are easily moved.
TileGrid terrainOf(const Level& level);

/// Knows every run of columns in some levels. Markers do not count, and neither does empty sky.
class CopyFinder {
public:
    explicit CopyFinder(std::span<const TileGrid> examples, int columns = kCopyColumns);

    /// The share of a level's runs that one of them has too. Zero if it is too short to have any.
    double copiedShare(const TileGrid& level) const;

private:
    std::vector<std::uint64_t> runsOf(const TileGrid& level) const;

    int columns_;
    std::unordered_set<std::uint64_t> runs_;
};

/// How often each pattern of 2 by 2 tiles occurs in some levels.
class Patterns {
public:
    explicit Patterns(std::span<const TileGrid> levels);

    /// The Kullback-Leibler divergence, averaged over both directions, as Lucas and Volz smooth it.
    double divergenceFrom(const Patterns& other) const;

private:
    std::map<std::uint32_t, double> counts_;
    double total_ = 0;
};

/// Knows which tiles the examples only ever show as parts of something larger.
class BreakFinder {
public:
    explicit BreakFinder(std::span<const Map> examples);

    struct Breaks {
        int pipes = 0;   ///< Cells of pipes that lack their other half, in Triptych's art.
        int slopes = 0;  ///< Slopes beside a tile that no example has there.
        int objects = 0; ///< Tiles without the neighbour that they have in every example.

        bool any() const { return pipes + slopes + objects > 0; }
    };
    Breaks breaksIn(const Map& map) const;

private:
    /// By layer, tile and side: how often each tile lies there.
    std::map<std::string, std::map<std::string, int>> neighbours_;
};

} // namespace triptych::levels::generate
