#pragma once

#include "core/games/learning/vision/film.h"

namespace triptych::games {

/// Where the screen's top left was in the world, frame by frame.
struct CameraPath {
    std::vector<Point> positions;
    std::vector<bool> cuts; ///< the frame does not continue from the one before it

    [[nodiscard]] bool movedAt(int frame) const {
        return frame > 0 && !cuts[frame] && positions[frame] != positions[frame - 1];
    }
};

/// Sprites that belong to the world, by index. Only they tell of the camera.
using Landmarks = std::vector<bool>;

/// True if an earlier frame had this sprite in the same place, given the camera's step since.
bool wasAt(const Detections& before, const Detection& now, Point step);
/// The camera's step between two frames: the one that most landmarks agree on, and of those the nearest to `last`.
Point likeliestStep(const Detections& before, const Detections& now, const Landmarks& landmarks, int reach, Point last);

/// Follows the camera by the displacement that most sprites share.
CameraPath followCamera(const Film& film, const SpriteSet& sprites);

/// Drops what stays put near the edge of the screen while the world scrolls.
void removeStatusBar(Film& film, const CameraPath& camera);

} // namespace triptych::games
