#pragma once

#include "core/levels/edit/objects.h"

/// What a map holds besides its terrain, in a form that can be put down again elsewhere.
namespace triptych::levels {

/// Something that is only ever moved whole: an object with those that it names, a marker, or an enemy's tile.
struct Prop {
    struct Object {
        std::size_t layer = 0;
        MapObject object;
        std::optional<Guess> guess; ///< What was guessed of this one alone.
        std::string correction;     ///< And what the designer said.
    };
    struct Painted {
        std::size_t layer = 0;
        Cell cell;
        TileId id = 0;
    };

    std::vector<Object> objects;
    std::vector<Painted> tiles;
    Tile role = Tile::Air; ///< A kind of the map's game.
    std::string kind;      ///< Shared with its like.
    std::string label;     ///< What a designer would call it.
    Area cells;            ///< With all that it names, and all its way if it moves.
    Cell foot;             ///< The cell that it stands in.
    bool moves = false;
};

/// A plain rectangle of ground, water or the like, which can be cut and joined anywhere.
struct Slab {
    std::size_t layer = 0;
    MapObject object;
    MapBox box;
    std::string kind; ///< Those with the same can be joined.
};

struct Contents {
    std::vector<Prop> props;
    std::vector<Slab> slabs;
};

Contents contentsOf(const Map& map);

void takeOut(Map& map, const Prop& prop);
/// Puts back one that was taken out, so many cells from where it was.
void putBack(Map& map, const Prop& prop, Cell shift);
/// The copies of its objects name one another, as the originals do.
void putCopy(Map& map, const Prop& prop, Cell shift);

/// Takes an area out of the map's slabs, and lays others in it. Those of a kind that meet become one.
void replaceSlabs(Map& map, const MapBox& area, const std::vector<Slab>& slabs);

} // namespace triptych::levels
