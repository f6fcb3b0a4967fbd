#pragma once

#include "core/games/learning/discovery/mosaic.h"

namespace triptych::games {

/// A pixel that kept its colour in fewer frames of a hundred belongs to a backdrop or an animation.
inline constexpr int kSteady = 65;

/// How strongly a world's detail repeats at each distance, across and down.
class Repetition {
public:
    /// `weight` is how much this picture counts beside the others. Transparent and unsteady pixels are passed over.
    void add(const Mosaic& mosaic, float weight);
    /// The size of its tiles; nothing if it has none. `figureHeight`, if above 0, settles what repetition leaves open.
    [[nodiscard]] std::optional<int> tileSize(int figureHeight = 0) const;

    [[nodiscard]] float shareAt(int distance) const { return shares_.at(distance) / weight_; }

private:
    std::array<float, WatchOptions::kLargestTile + 3> shares_{};
    float weight_ = 1e-6F;
};

/// The commonest colour of the mosaics' plain parts.
Colour backdropOf(std::span<const Mosaic> mosaics);

/// The pixels that are surely the world's own.
cv::Mat1b inkOf(const Mosaic& mosaic, Colour backdrop);

/// Where the grid's first lines fall in a mosaic: where the most cells are empty or just like a neighbour.
/// It keeps near to `known`, the world position of a corner that an earlier part of the scene showed.
cv::Point gridPhase(const Mosaic& mosaic, const cv::Mat1b& ink, int tileSize, std::optional<Point> known);

} // namespace triptych::games
