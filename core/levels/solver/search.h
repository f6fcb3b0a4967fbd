#pragma once

#include "core/levels/solver/route_guide.h"

#include <vector>

namespace triptych::levels {

/// How finely a search tells moments of play apart, and how long it keeps trying.
struct SearchGrain {
    int ticksPerMove = 3;
    float pixels = 8;         ///< Positions closer than this count as the same.
    float speed = 3;          ///< And so do speeds.
    bool everyMove = false;   ///< Also walk and duck, besides running and standing.
    bool watchActors = false; ///< The same place counts as new when what is near it has moved, which allows waiting.
    bool guided = true;       ///< Otherwise only the distance to the exit steers it, as a baseline for benchmarks.
    int patience = 0;         ///< States to expand without getting any nearer before giving up.
};

/// What a search did, as the level-analysis paper counts it.
struct SearchEffort {
    int expanded = 0;
    int gapDeaths = 0;
    int enemyDeaths = 0;
};

enum class SearchEnd : std::uint8_t { Won, Exhausted, GaveUp };

struct SearchResult {
    SearchEnd end = SearchEnd::GaveUp;
    /// One entry a tick: to the exit if it won, and otherwise to the foothold nearest the exit.
    std::vector<Buttons> inputs;
};

/// Weighted A* over copies of the world. Adds what it did to `effort`.
SearchResult search(const Course& course, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort,
                    const Job& job);

} // namespace triptych::levels
