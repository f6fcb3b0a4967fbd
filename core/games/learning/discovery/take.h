#pragma once

#include "core/games/learning/vision/film.h"

namespace triptych::games {

/// Frames that follow one another without a cut, each unlike the one before. They are in luma and chroma.
struct Take {
    std::vector<Picture> frames;
    std::vector<Point> cameras;
    float framesPerSecond = 30;

    [[nodiscard]] int size() const { return static_cast<int>(frames.size()); }
    [[nodiscard]] int width() const { return frames.front().width; }
    [[nodiscard]] int height() const { return frames.front().height; }
    [[nodiscard]] bool scrollsAt(int frame) const { return frame > 0 && cameras[frame] != cameras[frame - 1]; }
};

} // namespace triptych::games
