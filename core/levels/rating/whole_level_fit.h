#pragma once

#include "core/levels/rating/judgement.h"
#include "core/levels/rating/played_level.h"

namespace triptych::levels {

/// What the models saw in a level, beside what people did there.
struct Observed {
    Dangers dangers{};
    Appeals appeals{};
    std::optional<Evidence> evidence;
    HeadCount died;
    HeadCount won;

    static Observed of(const PlayedLevel& played, const Solution& solution, const Playtest& playtest,
                       const LevelRater& rater);
};

/// Solves and plays each level as the gauges do.
std::vector<Observed> observe(std::span<const PlayedLevel> levels, const LevelRater& rater, const PlayerPolicy& player,
                              const Job& job = {});

/// The likeliest model of those deaths and votes, with its weights drawn toward each other.
WholeLevelModel fitWholeLevelModel(std::span<const Observed> levels);

} // namespace triptych::levels
