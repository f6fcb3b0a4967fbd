#pragma once

#include "core/levels/generate/chain.h"

/// From slices to a map.
namespace triptych::levels::generate {

/// The slices that were drawn for one area of the map, which lies along the style's axis.
struct Stretch {
    Area area;
    std::vector<Step> steps;
};

/// Writes the stretches over their areas of the map, with their tiles, slabs and props. It keeps one start, one exit,
/// and one of whatever else no example has two of. `crowding` says for each place along the level how many times as
/// many enemies it is to have as the examples.
Map assemble(Map canvas, const Style& style, std::span<const Stretch> stretches, std::span<const float> crowding,
             Random& random);

/// How many pairs of tiles that do not go together the seams of a stretch make.
int tearsIn(const Style& style, const Stretch& stretch);

/// Closes the scenery that the seams have torn, by carrying it on or leaving it out. It changes nothing that is firm.
void mendScenery(Map& map, const Style& style, const Stretch& stretch, const Job& job);

} // namespace triptych::levels::generate
