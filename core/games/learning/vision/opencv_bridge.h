#pragma once

#include "core/games/graph/picture.h"

#include <opencv2/core.hpp>

namespace triptych::games {

/// A BGRA matrix over a picture's own pixels, which it must not outlive.
inline cv::Mat viewOf(Picture& picture) {
    return {picture.height, picture.width, CV_8UC4, picture.pixels.data()};
}

/// Converts a grey, BGR or BGRA matrix of 8 or 16 bits.
void copyInto(Picture& picture, const cv::Mat& image);

} // namespace triptych::games
