#pragma once

#include "core/levels/generate/axis.h"

#include <span>
#include <variant>

namespace triptych::levels {

/// A whole level. If the first example has locked columns, it has those too.
struct NewLevel {
    int columns = 0; ///< Zero for as many as the first example has.
};

/// Carries the first example on to a new ending, in place of whatever follows.
struct Continuation {
    std::optional<Cell> from; ///< Without one, from the end of what has been built.
    int length = 0;           ///< In columns, or in rows if the level runs up or down. Zero for about two screens.
};

/// Builds an area of the first example anew, to join up with what is round it.
struct Refill {
    Area area;
};

using Task = std::variant<NewLevel, Continuation, Refill>;

namespace generate {

/// The map that a task is carried out on.
struct Site {
    Map canvas;
    Axis axis;
    std::vector<Area> areas; ///< Those to write, along the axis and in its order. None has a locked column.
    Cell offset;             ///< Where the first example lies in it.
    bool isBlank = false;    ///< It has nothing of the first example's.
};

/// Throws Error if the task makes no sense for the first of the examples.
Site siteFor(const Task& task, std::span<const Map> examples);

} // namespace generate
} // namespace triptych::levels
