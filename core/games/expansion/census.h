#pragma once

#include "core/common/job.h"
#include "core/games/graph/blend.h"

#include <span>

namespace triptych::games {

/// How many of some blends have each quality. Their levels come from a seed that no search used.
struct Headcount {
    int blends = 0;
    int firstLevel = 0; ///< the first level that was sampled is playable
    int anyLevel = 0;   ///< one of the up to 16 that the program samples is
    int harmful = 0;    ///< by its rules, something can hurt the player
    int inherits = 0;   ///< it has, of each parent, a mechanic that the other lacks
    // Only playable blends count from here on.
    int dangerous = 0; ///< its level holds something that hurts
    int usesBoth = 0;  ///< such a mechanic of each parent comes into play in its level
    int needsMove = 0; ///< its level needs a move that is no kind of running or jumping
    int trivial = 0;   ///< holding the way on and jumping at random wins more often than not
    int hopeless = 0;  ///< the simulated player dies more than twice in a run

    Headcount& operator+=(const Headcount& other);
};

/// One way of making blends.
struct CensusRow {
    std::string_view stage;
    Headcount all;
    std::vector<std::pair<std::string, Headcount>> pairs; ///< by the parents' names
};

/// Blends each pair of games from each seed: as first mapped, searched with no regard for play, and searched as usual.
/// Then two baselines: all of both parents with their players mixed evenly, and the usual blends in levels that are
/// only the level model's chunks.
std::vector<CensusRow> takeCensus(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                  const Job& job);

} // namespace triptych::games
