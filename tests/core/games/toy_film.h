#pragma once

#include "core/games/learning/learn.h"
#include "tests/core/games/toy_game.h"

/// Films of the toy game, so that learning can be checked against the truth.
namespace triptych::games::toy {

struct Shot {
    Picture frame;
    Buttons buttons = 0;
    Point camera;
    Point hero; ///< the top left of its picture, on the screen
};
/// Random play on longLevel(), mostly rightwards.
std::vector<Shot> play(int ticks, std::uint64_t seed);

/// Plays lives on a level, each until it ends or its inputs do. The hero blinks while it is shielded.
std::vector<Shot> film(const GameGraph& graph, const GameLevel& map, std::span<const triptych::play::Life> lives);

/// Writes an .mkv, with a button log beside it unless `logged` is false.
std::filesystem::path save(std::span<const Shot> shots, const std::filesystem::path& video, bool logged = true);
Footage footageOf(const std::filesystem::path& video, const Corrections& corrections = {});

} // namespace triptych::games::toy
