#pragma once

#include "core/common/random.h"
#include "core/levels/suggest/props.h"

#include <bitset>

namespace triptych::levels {

/// The kinds of thing that a suggestion may add to a map: those of its own game.
class Repertoire {
public:
    explicit Repertoire(const Map& map);

    /// Whether the game is the Mario-like one, with all its pipes, boxes and wings.
    bool isClassic() const { return isClassic_; }
    bool has(Tile kind) const { return kinds_[std::to_underlying(kind)]; }
    /// Those that play a standard role; with `Walker`, all its enemies.
    std::vector<Tile> kindsFor(Tile role) const;
    /// Whether ground can be added and taken away by its role alone, and still look right.
    bool canReshape() const { return canReshape_; }

    /// Changes the map so that it flattens to `tiles`, with copies of its own things where it has some. Returns the
    /// name of each enemy, hazard and pickup that it added.
    std::vector<std::string> apply(Map& map, const TileGrid& tiles, Random& random) const;

private:
    SharedDefinition game_;
    bool isClassic_ = false;
    bool canReshape_ = true;
    std::bitset<kMostKinds> kinds_;
    std::map<Tile, std::vector<Prop>> models_;
};

} // namespace triptych::levels
