#pragma once

#include "core/games/graph/picture.h"

#include <optional>
#include <span>

namespace triptych::games {

enum class Axis : std::uint8_t { Across, Down };

/// Where the pixels of an enlarged picture lie along one axis, in video pixels.
struct Lattice {
    double pitch = 1;
    double seam = 0;   ///< a place where one ends and the next begins
    float clarity = 0; ///< from 0, where nothing speaks for it, to 1

    [[nodiscard]] double seamNear(double place) const;
};

struct Lattices {
    Lattice across;
    Lattice down;

    [[nodiscard]] const Lattice& along(Axis axis) const { return axis == Axis::Across ? across : down; }
    [[nodiscard]] bool isEnlarged() const { return across.pitch > 1 || down.pitch > 1; }
};

/// Enlarging mirrors a picture's spectrum about half the rate of its pixels, however it smooths them. This looks for
/// that symmetry, as a modem finds its clock. With a `scale` above 0, only pitches near it are tried.
Lattices findLattices(std::span<const Picture> frames, const Box& area, float scale = 0);

/// How well an area's detail keeps to a lattice, from -1 to 1. Nothing, if it has no detail.
std::optional<float> keepsTo(const Lattice& lattice, Axis axis, std::span<const Picture> frames, const Box& area);

} // namespace triptych::games
