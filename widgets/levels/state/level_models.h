#pragma once

#include "core/levels/rating/level_rater.h"
#include "core/play/player/player_policy.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace triptych::levels {

/// How the pane gets its models. Either may throw Error, which turns off that model's features and nothing else.
struct LevelModels {
    /// An empty path means the shipped weights.
    std::function<std::shared_ptr<const LevelRater>(const std::filesystem::path& weights)> loadRater;
    std::function<std::shared_ptr<const play::PlayerPolicy>()> loadPlayer;
};

} // namespace triptych::levels
