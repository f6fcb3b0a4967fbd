#pragma once

#include "core/levels/level.h"

namespace triptych::levels {

/// A room in which to get the feel of a hero: ever higher steps, ever wider gaps, ladders and a shaft.
Level tryOutRoom(const SharedDefinition& game, const Movement& movement);

/// A jump from flat ground at top speed.
struct Arc {
    enum class Kind : std::uint8_t { Held, Tapped, Doubled, Dashed };

    Kind kind = Kind::Held;
    /// The hero's feet in each tick from take-off to landing, in tiles onward and upward.
    std::vector<Position> points;
    float seconds = 0;

    float height() const { return std::ranges::max(points, {}, &Position::y).y; }
    float length() const { return points.back().x; }
};

/// Steps the simulation through the held jump, and then through each other kind that goes differently.
std::vector<Arc> traceArcs(const SharedDefinition& game, const Movement& movement);

} // namespace triptych::levels
