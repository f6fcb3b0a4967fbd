#pragma once

#include "tests/core/games/toy_film.h"

namespace triptych::games::toy {

/// game() and play(), in art as fine as a real game's. Theirs is in blocks of two, which would pass for a larger scale.
GameGraph fineGame();
std::vector<Shot> playFine(int ticks, std::uint64_t seed);

/// Where screenRecording() puts the game.
inline constexpr float kZoom = 2.25F;
inline constexpr Box kWindow{50, 22, 432, 360};

/// Enlarged with smoothing, set in a dark border, and compressed.
Picture asRecorded(Picture frame);
/// A video of that, with no button log.
std::filesystem::path screenRecording(std::vector<Shot> shots, const std::filesystem::path& video);

} // namespace triptych::games::toy
