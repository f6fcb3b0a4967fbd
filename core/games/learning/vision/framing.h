#pragma once

#include "core/games/graph/picture.h"

#include <cmath>
#include <span>

namespace triptych::games {

enum class Sampling : std::uint8_t {
    Nearest, ///< keeps exact colours
    Middle,  ///< undoes smoothing
    Mean,    ///< for art that has no pixels to count
};

/// Where the game's own pixels lie in a video that was enlarged, stretched or letterboxed.
struct Framing {
    Box area;      ///< in video pixels
    int width = 0; ///< in game pixels
    int height = 0;
    Sampling sampling = Sampling::Nearest;

    [[nodiscard]] float scale() const { return static_cast<float>(area.width) / static_cast<float>(width); }
    [[nodiscard]] float scaleDown() const { return static_cast<float>(area.height) / static_cast<float>(height); }
    [[nodiscard]] bool isStretched() const { return std::abs(scale() / scaleDown() - 1) > 0.01F; }
    /// The game's picture, with one sample for each of its pixels.
    [[nodiscard]] Picture apply(const Picture& frame) const;
    [[nodiscard]] int videoX(int x) const;
    [[nodiscard]] int videoY(int y) const;
    bool operator==(const Framing&) const = default;
};

/// The framings worth trying for these frames, likeliest first. With a `scale` above 0, only those of that scale.
std::vector<Framing> candidateFramings(std::span<const Picture> frames, float scale);
/// Further framings, for a picture that was smoothed, or stretched up to twice as far one way as the other.
std::vector<Framing> unevenFramings(std::span<const Picture> frames, float scale);

} // namespace triptych::games
