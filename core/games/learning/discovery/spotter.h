#pragma once

#include "core/games/learning/discovery/figure.h"

namespace triptych::games {

/// Learns what moves in one take after another, and finds it in each frame.
class Spotter {
public:
    /// By frame. A detection's `sprite` is twice the number of a figure, and one more for its mirror image.
    std::vector<Detections> spot(const Take& take, std::vector<Surprise> surprises, const Job& job);

    /// Each is followed by its mirror image. Later takes only add to them.
    [[nodiscard]] std::span<const Figure> figures() const { return figures_; }

private:
    struct Find {
        int figure = -1;
        cv::Point corner;
        float misfit = 0;
        int gain = 0; ///< how much of the surprise it explains
    };

    void admit(std::vector<Figure> newcomers);
    [[nodiscard]] bool isKnown(const Figure& newcomer) const;
    [[nodiscard]] Find bestAt(const Picture& frame, const Surprise& surprise, const Blob& blob,
                              std::span<const int> likeliest) const;
    void explain(const Picture& frame, Surprise& surprise, std::span<const Blob> blobs, std::span<const int> likeliest,
                 Detections& found) const;
    void carryOver(const Take& take, int from, int to, std::vector<Detections>& found) const;

    std::vector<Figure> figures_;
};

} // namespace triptych::games
