#pragma once

#include "core/games/learning/vision/footage.h"
#include "core/games/level_model/level_model.h"

namespace triptych::games {

/// A scene's stitched map, with each creature where it was first seen. `nodeOf` is indexed by entity.
GameLevel filmedLevel(const GameGraph& game, const Footage& footage, const Clip& clip, const Scene& scene,
                      std::span<const NodeId> nodeOf);

/// The distinct chunks that the camera showed.
std::vector<Chunk> filmedChunks(const GameGraph& game, const Footage& footage, std::span<const NodeId> nodeOf);

/// Gives a game its level model, its levels' height and direction, and its tiles' faces. Returns how many chunks it
/// saw.
int learnLevels(GameGraph& game, const Footage& footage, std::span<const NodeId> nodeOf);

} // namespace triptych::games
