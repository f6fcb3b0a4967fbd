#pragma once

#include "core/games/graph/picture.h"

#include <span>

namespace triptych::games {

/// Where the game's own pixels lie in a video that was enlarged or letterboxed.
struct Framing {
    Box area;      ///< in video pixels
    int width = 0; ///< in game pixels
    int height = 0;

    [[nodiscard]] float scale() const { return static_cast<float>(area.width) / static_cast<float>(width); }
    /// The game's picture, one sample from the middle of each enlarged pixel.
    [[nodiscard]] Picture apply(const Picture& frame) const;
    [[nodiscard]] int videoX(int x) const;
    [[nodiscard]] int videoY(int y) const;
    bool operator==(const Framing&) const = default;
};

/// The framings worth trying for these frames, likeliest first. With a `scale` above 0, only those of that scale.
std::vector<Framing> candidateFramings(std::span<const Picture> frames, float scale);

} // namespace triptych::games
