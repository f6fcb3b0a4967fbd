#pragma once

#include "core/games/learning/vision/film.h"

namespace triptych::games {

struct Point {
    int x = 0;
    int y = 0;
    auto operator<=>(const Point&) const = default;
};

/// Where the screen's top left was in the world, frame by frame.
struct CameraPath {
    std::vector<Point> positions;
    std::vector<bool> cuts; ///< the frame does not continue from the one before it

    [[nodiscard]] bool movedAt(int frame) const {
        return frame > 0 && !cuts[frame] && positions[frame] != positions[frame - 1];
    }
};

/// Follows the camera by the displacement that most sprites share.
CameraPath followCamera(const Film& film, const SpriteSet& sprites);

/// Drops what stays put near the edge of the screen while the world scrolls. Returns how many places that was.
int removeStatusBar(Film& film, const CameraPath& camera);

} // namespace triptych::games
