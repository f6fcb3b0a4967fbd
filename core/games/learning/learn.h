#pragma once

#include "core/games/learning/vision/footage.h"
#include "core/games/runtime/game_level.h"

namespace triptych::games {

struct LearnedGame {
    GameGraph graph;
    std::vector<GameLevel> filmedLevels; ///< the stitched map of each scene
};

/// Watches each video, with its button log if it has one.
std::vector<Clip> loadClips(std::span<const std::filesystem::path> videos, const SpriteSet& sprites,
                            const WatchOptions& options, const Job& job);

/// Learns rules and a level model from analysed footage, and reports what it could not learn.
LearnedGame learnGame(const Footage& footage, const std::string& name, std::uint64_t seed, const Job& job);

} // namespace triptych::games
