#pragma once

#include "core/levels/level.h"
#include "core/levels/rating/level_rater.h"

#include <optional>

class QWidget;

namespace triptych::levels {

/// Each of these returns nothing if the designer backs out.

/// The new extent of a level, in its present cells.
std::optional<Area> askNewBounds(QWidget* parent, Area present);
std::optional<Scores> askRatings(QWidget* parent);

} // namespace triptych::levels
