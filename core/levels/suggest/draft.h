#pragma once

#include "core/levels/solver/solver.h"
#include "core/levels/suggest/moves.h"
#include "core/levels/suggest/suggestions.h"

namespace triptych::levels {

class Bounds;

/// A level on its way to becoming a suggestion.
struct Draft {
    Level level;
    std::vector<std::string> moves;

    std::string summary() const;
    /// Lets `move` change the level's standard roles, and keeps the result if it returns true and is within bounds.
    bool tryMove(std::string_view name, const Bounds& bounds, const std::function<bool(TileGrid&)>& move);
};

/// What a suggestion may do to a map: where it may change it, and with which roles.
class Bounds {
public:
    Bounds(const Map& map, const Request& request);

    const Repertoire& repertoire() const { return repertoire_; }
    bool allows(Cell cell) const { return area_.contains(cell) && !locked_.contains(cell.x); }
    bool allows(const TileGrid& before, const TileGrid& after) const;

private:
    Area area_;
    std::set<int> locked_;
    Grid<std::uint8_t> objects_; ///< Where the designer's objects are. None is ever replaced by something else.
    bool mayDelete_;             ///< Whether the goal is one for which an object may have to go.
    Repertoire repertoire_;
};

std::vector<Cell> differences(const TileGrid& before, const TileGrid& after);

/// Such as "Deletes bat ×2": the objects that a map has lost. Empty if it has them all.
std::string deletionsBetween(const Map& before, const Map& after);

/// Repairs one place after another where the player gets stuck. Returns nothing if it cannot get them through.
std::optional<Draft> madeBeatable(Draft draft, const Bounds& bounds, Random& random, const Job& job);

} // namespace triptych::levels
