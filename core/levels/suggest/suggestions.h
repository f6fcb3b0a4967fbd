#pragma once

#include "core/levels/map/map.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"
#include "core/levels/suggest/taste.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace triptych::levels {

/// Move one overall score by so much.
struct ShiftScore {
    Aspect aspect = Aspect::Difficulty;
    float change = 0;
};

/// Bring the difficulty curve near a target, which has one entry for each column.
struct FollowCurve {
    std::vector<std::optional<float>> difficulty;
};

/// Furnish an area, and touch nothing outside it.
struct FillArea {
    Area area;
};

struct MakeBeatable {};

using Goal = std::variant<ShiftScore, FollowCurve, FillArea, MakeBeatable>;

struct Request {
    Goal goal;
    std::set<int> lockedColumns;
    int count = 1;
    std::uint64_t seed = 0;
    Taste taste;
    /// With one, no suggestion for a harder level is cleared more often than the level is now, in these runs.
    const PlayerPolicy* player = nullptr;
    PlaytestOptions playtest;
};

struct Suggestion {
    Map map;
    Rating rating;
    std::vector<Cell> changed;
    std::string summary; ///< Such as "+ enemy ×3, − gap". It first names any of the map's objects that it deletes.
    Mix impression;      ///< What a Taste learns from.
};

/// Different versions of a map that come nearer the goal, best first. Each has been solved. There are fewer than
/// asked for, or none, if the level leaves no room for more. Throws Error if the request makes no sense for it.
std::vector<Suggestion> suggest(const Map& map, const Request& request, const LevelRater& rater, const Job& job = {});

} // namespace triptych::levels
