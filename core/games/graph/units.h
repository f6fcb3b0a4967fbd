#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

inline constexpr int kStandardTileSize = 16;
inline constexpr float kStandardTicksPerSecond = 60;
/// Bounds hit points and forms.
inline constexpr float kMostHits = 99;

/// A number for a game whose tiles are `zoom` times as large, and whose ticks are `pace` times as long.
float converted(float value, Unit unit, float zoom, float pace);

/// The same game on 16-pixel tiles at 60 ticks a second. Games are compared and blended in these units.
GameGraph inStandardUnits(GameGraph graph);

/// The size of an ordinary number of this unit in a standard game, by which differences are judged.
float typicalSize(Unit unit);

/// The nearest value that means something: a factor or chance within 0 to 1, a time or length not below 0, a count
/// that is whole.
float withinBounds(float value, Unit unit);

} // namespace triptych::games
