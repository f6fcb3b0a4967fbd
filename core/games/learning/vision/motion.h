#pragma once

#include "core/games/learning/vision/camera.h"

namespace triptych::games {

/// How the things of one frame got to where a later one shows them.
class Motion {
public:
    /// `expected` is a guess at the camera's step, which settles what a plain floor leaves open.
    Motion(const Film& film, const SpriteSet& sprites, int from, int to, Point expected);

    [[nodiscard]] Point cameraStep() const { return camera_; }
    /// The furthest that the camera or any sprite went, in pixels.
    [[nodiscard]] int stride() const;
    /// What a frame would have shown that lay `share` of the way between the two.
    [[nodiscard]] Detections at(float share) const;

private:
    Point camera_;
    std::vector<std::pair<Detection, Point>> moves_; ///< each sprite as it was, and its step in the world
};

} // namespace triptych::games
