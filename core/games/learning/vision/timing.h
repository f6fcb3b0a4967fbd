#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// Gives a clip one frame, and its log one row, for each tick of the game. Frames that the recorder repeated go, and
/// those that it lost are filled in. The film's warnings say what was done. A clip that is so already stays as it is.
void keepGameTime(Clip& clip, const SpriteSet& sprites);

/// Thins a clip out, or fills it in, to another rate, with a warning that ends in `reason`.
void resample(Clip& clip, const SpriteSet& sprites, float rate, std::string_view reason);

/// Brings clips to the rate that most of their footage has.
void shareOneRate(std::span<Clip> clips, const SpriteSet& sprites);

} // namespace triptych::games
