#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"

namespace triptych::games {

/// The paper's genetic baseline. Its ten members start as the sources and mutants of them. In each of 100 generations
/// it makes ten mutants, each with one edge value replaced by another from the same graph, and ten children, each with
/// half the nodes of two parents, and keeps the ten nearest to the goal. Edges' targets are not kept consistent, so
/// the result is fit for measuring but not for playing.
GameGraph evolve(std::span<const SharedGraph> sources, const GameGraph& goal, Half half, Sides sides, Random& random,
                 const Job& job);

} // namespace triptych::games
