#pragma once

#include "core/games/learning/vision/film.h"

#include <opencv2/core.hpp>

namespace triptych::games {

/// Follows the camera from pixels alone. Of the layers that slide over the screen, the world is the fastest that was
/// part of it a moment ago: backdrops lag behind it, and creatures never kept still in it.
class Scroller {
public:
    /// Frames are in luma and chroma.
    explicit Scroller(const Picture& first);

    /// The camera's step since the last frame that was followed. Nothing, if this one does not continue from that.
    std::optional<Point> follow(const Picture& frame);

private:
    struct Ballot;
    [[nodiscard]] std::optional<Point> worldStep(const Ballot& ballot) const;
    Point heldToLandmark(const Ballot& ballot, Point step);
    [[nodiscard]] int ageAt(Point at, Point step) const;

    cv::Mat1b last_;
    Point camera_;
    std::vector<std::pair<Point, cv::Mat1b>> landmarks_; ///< earlier frames, by where the camera was; oldest first
    int untilSearch_ = 0;                                ///< frames
    /// By patch: for how many frames it has kept its place in the world; below 0 if it slid with a backdrop.
    cv::Mat1i ages_;
    std::vector<Point> steps_{Point{}}; ///< of the last frame's layers, the world's first
    float usualLoss_ = 0.1F;            ///< the share of detail that no layer explains
    int framesAdrift_ = 0;              ///< in which only a backdrop was in sight
};

} // namespace triptych::games
