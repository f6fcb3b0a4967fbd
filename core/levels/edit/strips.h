#pragma once

#include "core/levels/map/map.h"

/// Whole columns and rows, put into a map or taken out. Shapes that reach across them grow and shrink.
namespace triptych::levels {

enum class Strip : std::uint8_t { Columns, Rows };

/// Inserts them before the one at `place`. They continue the ground, scenery and ladders there, and hold nothing else.
void insertStrips(Map& map, Strip strip, int place, int count);
void deleteStrips(Map& map, Strip strip, int place, int count);

/// Crops or extends the map to `area`, which is given in its present cells.
void resize(Map& map, Area area);

} // namespace triptych::levels
