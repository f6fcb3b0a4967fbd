#pragma once

#include "tests/core/games/toy_game.h"

namespace triptych::games::toy {

/// Where screenRecording() puts the game.
inline constexpr float kZoom = 2.25F;
inline constexpr Box kWindow{50, 22, 432, 360};

/// Enlarged with smoothing, set in a dark border, and compressed.
Picture asRecorded(Picture frame);
/// A video of that, with no button log.
std::filesystem::path screenRecording(std::vector<Shot> shots, const std::filesystem::path& video);

} // namespace triptych::games::toy
