#pragma once

#include "core/levels/generate/assembly.h"

/// Where props go once the terrain stands.
namespace triptych::levels::generate {

/// A prop of an example, and by how many cells the slices that it stands in have moved.
struct Sighting {
    const Prop* prop = nullptr;
    int example = 0;
    Cell shift;

    Cell foot() const { return prop->foot + shift; }
};

/// The terrain that has been written, and where props may be put on it.
struct Stage {
    Map* map = nullptr;
    const Style* style = nullptr;
    std::span<const Stretch> stretches;
    TileGrid roles;

    bool isOpen(Cell cell) const;
};

/// The kinds of prop of which a level has at most one.
std::set<std::string> landmarkKindsOf(const Style& style);

/// Places one of each: the map's own from among `displaced`, or else a copy of an example's.
void placeLandmarks(Stage& stage, std::span<const Prop* const> displaced, std::span<const Sighting> sightings);

/// Keeps most of the enemies that came with the slices, and puts others where the examples have theirs.
void placeEnemies(Stage& stage, std::span<const Sighting> sightings, std::span<const float> crowding, Random& random);

} // namespace triptych::levels::generate
