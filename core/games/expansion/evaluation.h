#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"

namespace triptych::games {

enum class Method : std::uint8_t { Expansion, Blend, Knn, Genetic };
inline constexpr std::array kMethods{Method::Expansion, Method::Blend, Method::Knn, Method::Genetic};
std::string_view methodName(Method method);

/// How the experiment may depart from the paper's.
struct Variant {
    int patience = 1;              ///< of Expansion and Blend alike; see SearchOptions
    Sides sides = Sides::FromGoal; ///< of the distance by which every method chooses
};

/// What a method makes of the sources, given one half of a goal. All games are in standard units. Nothing of the goal
/// but that half's edges and its number of nodes is passed on: not even roles, which come from its rules.
GameGraph reconstruct(Method method, const std::vector<SharedGraph>& sources, const GameGraph& goal, Half given,
                      Random& random, const Job& job, const Variant& variant = {});

struct Spread {
    double mean = 0;
    double deviation = 0;
};

/// One cell of the paper's tables.
struct Score {
    std::string game;
    Half given = Half::Levels;
    Method method = Method::Expansion;
    Spread train;    ///< from the given half to the result
    Spread test;     ///< from the withheld half to the result
    Spread reverse;  ///< from the result to the withheld half, which is where extra edges cost
    Spread twoSided; ///< the mean of those two
    Spread nodes;
    Spread edges;
    Spread cpuMs;
};

/// Leaves each game out in turn, and has every method rebuild it from the rest, given its levels and given its rules.
std::vector<Score> evaluateMethods(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                   const Job& job, const Variant& variant = {});

} // namespace triptych::games
