#pragma once

#include "core/games/learning/discovery/mosaic.h"

namespace triptych::games {

/// Above this, a pixel belongs to something that moves.
inline constexpr int kSurprising = 26;

/// By pixel, how far a frame is from what the world and its backdrops would show there.
using Surprise = cv::Mat1b;

/// A connected patch of surprise.
struct Blob {
    cv::Rect box;
    cv::Mat1b mask; ///< of the box
    int area = 0;
};
std::vector<Blob> blobsIn(const Surprise& surprise);

/// Each frame's surprise. What stood still for long and then went, such as a coin, is first taken out of the mosaic.
std::vector<Surprise> surprisesIn(const Take& take, Mosaic& mosaic, const cv::Mat1b& hidden, const Job& job);

} // namespace triptych::games
