#pragma once

#include "core/games/learning/discovery/take.h"

#include <opencv2/core.hpp>

namespace triptych::games {

/// A take's world, stitched together without the things that move in it.
struct Mosaic {
    Point origin;    ///< the world position of its top left
    Picture colours; ///< in luma and chroma; transparent where the camera never looked
    /// In how many frames of a hundred a pixel had its colour. A backdrop that lags behind the world has few.
    cv::Mat1b steadiness;
    int scene = 0;                       ///< mosaics of one scene share their world positions
    static constexpr int kUnproven = 80; ///< the most, where the camera never moved far enough for one to lag
};

/// `hidden` marks the pixels of the screen that never show the world.
Mosaic stitch(const Take& take, const cv::Mat1b& hidden);

} // namespace triptych::games
