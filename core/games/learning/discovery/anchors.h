#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// The transparent margins that put a figure on the canvas that all poses of its thing share.
struct Margins {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// A cut-out's middle swings with its arms, whereas a game draws every pose from one anchor. This finds the anchors
/// under which things move most smoothly. The result is by given sprite; a mirror image has left and right swapped.
std::vector<Margins> alignPoses(const Footage& footage);

} // namespace triptych::games
