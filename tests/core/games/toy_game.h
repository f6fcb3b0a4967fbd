#pragma once

#include "core/games/runtime/world.h"

/// A small game with known rules.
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

} // namespace triptych::games::toy
