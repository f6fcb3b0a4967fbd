#pragma once

#include "core/levels/rating/layout.h"

#include <vector>

namespace triptych::levels {

inline constexpr int kWindowColumns = 40;
inline constexpr int kWindowRows = 16;

/// A piece of a level in the form that the rating model reads: about the size of the levels that people rated,
/// with its lowest ground on the bottom row, and without markers or anything else that has no bearing on play.
struct Window {
    Area area; ///< Where it lies in the level; it may overhang the edges.
    TileGrid tiles;
};

/// The windows that cover a level, in the order of play; never none.
///
/// Sky, buried rock and flat ground at either end are left out, so padding a level does not change them. A long
/// level gets overlapping windows from left to right, and a tall one gets windows along its route.
std::vector<Window> windowsOf(const Layout& layout, const Job& job = {});
inline std::vector<Window> windowsOf(const Level& level, const Job& job = {}) {
    return windowsOf(Layout::of(level, job), job);
}

/// The one window of a level that has been rated as a whole: the first, if it should have several.
TileGrid soleWindowOf(const Level& level);

/// Whether a player would fall to their death in this column of a window.
bool isGap(const TileGrid& window, int column);

} // namespace triptych::levels
