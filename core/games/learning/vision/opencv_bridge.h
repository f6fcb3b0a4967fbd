#pragma once

#include "core/games/graph/picture.h"

#include <opencv2/core.hpp>

#include <span>

namespace triptych::games {

/// A BGRA matrix over a picture's own pixels, which it must not outlive.
inline cv::Mat viewOf(Picture& picture) {
    return {picture.height, picture.width, CV_8UC4, picture.pixels.data()};
}

/// The same, only to be read.
inline cv::Mat viewOf(const Picture& picture) {
    return {picture.height, picture.width, CV_8UC4, const_cast<Colour*>(picture.pixels.data())}; // NOLINT(*-const-cast)
}

inline cv::Rect rectOf(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}
inline Box boxOf(const cv::Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// OpenCV's own function for this is in another module in each of its versions.
inline cv::Rect boundsOf(std::span<const cv::Point> points) {
    cv::Rect bounds;
    for (const cv::Point point : points) {
        bounds |= cv::Rect(point, cv::Size(1, 1));
    }
    return bounds;
}

/// Converts a grey, BGR or BGRA matrix of 8 or 16 bits.
void copyInto(Picture& picture, const cv::Mat& image);

} // namespace triptych::games
