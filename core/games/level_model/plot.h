#pragma once

#include "core/games/level_model/kit.h"

namespace triptych::games {

using Spot = play::Cell;

/// A level, or part of one, while it is being built: a node or kNoNode for each cell of each layer.
struct Plot {
    using Layer = play::Grid<NodeId>;

    Plot(const Kit& of, int columns, int rows);

    [[nodiscard]] int columns() const { return terrain.width(); }
    [[nodiscard]] int rows() const { return terrain.height(); }
    [[nodiscard]] play::Area area() const { return terrain.area(); }
    [[nodiscard]] Contact contactAt(Spot spot) const;
    [[nodiscard]] bool isSolid(Spot spot) const { return (contactAt(spot) & kBlocks) != 0; }
    [[nodiscard]] bool carries(Spot spot) const { return (contactAt(spot) & (kBlocks | kCarries | kSloped)) != 0; }
    /// Whether the player can stand on this cell.
    [[nodiscard]] bool isFloor(Spot spot) const;

    /// Fills a column with a tile from `floor` down. A ledge is laid in that row alone.
    void raise(int column, int floor, NodeId tile);
    /// Copies what `other` holds, with its top left at `corner`.
    void paste(const Plot& other, Spot corner);
    /// The area may reach beyond the plot.
    [[nodiscard]] Plot cropped(play::Area part) const;
    /// Right becomes left, for slopes too.
    [[nodiscard]] Plot mirrored() const;
    /// With no start or goal.
    [[nodiscard]] GameLevel level() const;

    const Kit* kit;
    Layer wallpaper;
    Layer props; ///< scenery in front of the wallpaper
    Layer terrain;
    Layer things;
};

/// A stretch of level that is crossed from left to right, and ends on a floor.
struct Section {
    Plot plot;
    int exitFloor = 0;          ///< the row of the tile that the player stands on in its last column
    NodeId wallpaper = kNoNode; ///< what its room would be papered with
};

/// Where a section is to go.
struct Site {
    int rows = 0;
    int floor = 0;   ///< the row of the tile that the player comes in on
    int highest = 0; ///< floors on the way may lie from this row
    int lowest = 0;  ///< to this one
    NodeId ground = kNoNode;
    bool isIndoors = false; ///< a storey: row 0 will be its ceiling, and its last row is its floor
    bool isMirrored = false;
};

} // namespace triptych::games
