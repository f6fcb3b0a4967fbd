#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"

namespace triptych::games {

enum class Method : std::uint8_t { Expansion, Blend, Knn, Genetic };
inline constexpr std::array kMethods{Method::Expansion, Method::Blend, Method::Knn, Method::Genetic};
std::string_view methodName(Method method);

/// What a method makes of the sources, given one half of a goal. All games are in standard units. Nothing of the goal
/// but that half's edges and its number of nodes is passed on: not even roles, which come from its rules.
GameGraph reconstruct(Method method, const std::vector<SharedGraph>& sources, const GameGraph& goal, Half given,
                      Random& random, const Job& job);

struct Spread {
    double mean = 0;
    double deviation = 0;
};

/// One cell of the paper's tables.
struct Score {
    std::string game;
    Half given = Half::Levels;
    Method method = Method::Expansion;
    Spread train;   ///< from the given half to the result
    Spread test;    ///< from the withheld half to the result
    Spread reverse; ///< from the result to the withheld half, which is where extra edges cost
    Spread nodes;
    Spread edges;
    Spread cpuMs;
};

/// Leaves each game out in turn, and has every method rebuild it from the rest, given its levels and given its rules.
std::vector<Score> evaluateMethods(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                   const Job& job);

/// How many blends were playable at one stage of inventing. Levels come from a seed that the search never used.
struct Playability {
    std::string stage;
    int blends = 0;
    int firstLevel = 0; ///< the first level that was sampled is playable
    int anyLevel = 0;   ///< one of the up to 16 that the program samples is
};

/// Blends each pair of games from each seed: as first mapped, searched with no regard for playability, and searched as
/// usual, which rejects every step that is not playable.
std::vector<Playability> evaluatePlayability(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                             const Job& job);

} // namespace triptych::games
