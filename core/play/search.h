#pragma once

#include "core/play/route_guide.h"

#include <functional>
#include <limits>

namespace triptych::play {

/// How finely a search tells moments of play apart, what it may do, and how long it keeps trying.
struct SearchGrain {
    int beatsPerMove = 3;
    float pixels = 8;         ///< Positions closer than this count as the same.
    float speed = 3;          ///< And so do speeds.
    bool everyMove = false;   ///< Also walk, besides running and standing.
    bool watchThings = false; ///< The same place counts as new when what is near it has moved, which allows waiting.
    bool guided = true;       ///< Otherwise only the distance to the exit steers it, as a baseline for benchmarks.
    bool staysInside = false; ///< Leaving the level over its top or its sides is no way through.
    bool keysFirst = false;   ///< Fetch every key, even where the guide sees a way without it.
    /// Tiles added for each earlier visit to a cell, so that the search leaves a hopeless place instead of sifting it.
    float boredom = 0.25F;
    Buttons allowed = kAllButtons;
    int patience = 0; ///< States to expand without getting any nearer before giving up.
    std::int64_t mostWork = std::numeric_limits<std::int64_t>::max(); ///< See Simulation::work().
};

/// What a search did, as the level-analysis paper counts it.
struct SearchEffort {
    int expanded = 0;
    int gapDeaths = 0;
    int enemyDeaths = 0;
    std::int64_t work = 0;
};

enum class SearchEnd : std::uint8_t { Won, Exhausted, GaveUp };

struct SearchResult {
    SearchEnd end = SearchEnd::GaveUp;
    /// One entry a tick: to the exit if it won, and otherwise to the foothold nearest the exit.
    std::vector<Buttons> inputs;
};

/// Whether a moment short of the exit is as good as winning.
using Goal = std::function<bool(const Simulation&)>;

/// Weighted A* over copies of `start`. Adds what it did to `effort`. Without a `goal`, it runs the level's errands too.
SearchResult search(const Simulation& start, const RouteGuide& guide, const SearchGrain& grain, SearchEffort& effort,
                    const Job& job, const Goal& goal = {});

} // namespace triptych::play
