#pragma once

#include "core/games/learning/learn.h"
#include "core/games/runtime/world.h"

/// A small game with known rules, and films of it, so that learning can be checked against the truth.
namespace triptych::games::toy {

enum : NodeId { Hero, Walker, Coin, Ground, Ledge };
/// Those that only richGame() has.
enum : NodeId { Thorn = Ledge + 1, Brute, Star, Spring, Lift, Flag, Upslope, Downslope, Ladder, Dart };
inline constexpr int kWidth = 192;
inline constexpr int kHeight = 160;
inline constexpr Colour kSky = rgb(120, 170, 230);

GameGraph game();
/// The same with hit points, a power-up, shots, slopes, a ladder, a spring, a lift, a score and a flag.
GameGraph richGame();
/// M is the start, X ground, = a ledge, o a coin and w a walker; then ^ a thorn, B a brute, * a star, S a spring, L a
/// lift, F a flag, / and \ slopes and H a ladder. The goal is two columns from the right.
GameLevel level(const std::vector<std::string>& rows);
GameLevel longLevel();
std::vector<Sprite> sprites(const GameGraph& graph = game());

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
