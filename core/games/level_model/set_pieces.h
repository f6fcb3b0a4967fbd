#pragma once

#include "core/common/random.h"
#include "core/games/level_model/plot.h"

/// Short sections that are built to the measure of a game's player, from its own tiles and things. They are not
/// learned.
namespace triptych::games {

Section flatOf(const Kit& kit, const Site& site, int columns);
/// Something that cannot be passed without a jump.
Section hurdleOf(const Kit& kit, const Site& site, Random& random);
/// Ledges that lead up to a higher floor.
Section ascentOf(const Kit& kit, const Site& site, Random& random);
/// Steps that lead down to a lower one.
Section descentOf(const Kit& kit, const Site& site, Random& random);
/// A thing on the way, where the player has room to deal with it.
Section encounterWith(const Kit& kit, NodeId thing, const Site& site, Random& random);

bool hasSetPiece(const Mechanic& mechanic);
/// Sections that call for a mechanic, the likeliest to first: a wall with a ladder, a tunnel with an enemy to shoot,
/// a pit with a lift. None if there is no such piece, or it does not fit the site.
std::vector<Section> setPiecesFor(const Kit& kit, const Mechanic& mechanic, const Site& site, Random& random);

/// Ways through the ceiling at the right end of a storey, the most telling first. Their row 0 is the floor above.
std::vector<Section> waysUp(const Kit& kit, const Site& site, Random& random);

} // namespace triptych::games
