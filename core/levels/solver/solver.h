#pragma once

#include "core/levels/level.h"
#include "core/play/player/playtest.h"
#include "core/play/solver.h"

namespace triptych::levels {

using play::Beatable;
using play::Fate;
using play::kSkills;
using play::PlayerPolicy;
using play::Playtest;
using play::PlaytestOptions;
using play::Skill;
using play::Solution;
using play::Thoroughness;

/// The level made ready for play under its game. The error says in plain words what it lacks.
std::expected<std::unique_ptr<play::Arena>, std::string> prepare(const Level& level);

/// Looks for a way through.
Solution solve(const Level& level, Thoroughness thoroughness = Thoroughness::Full, const Job& job = {});

/// Lets the simulated player try the level. The error says why it cannot be played.
std::expected<Playtest, std::string> simulate(const Level& level, const PlayerPolicy& policy,
                                              const PlaytestOptions& options, const Job& job = {});

} // namespace triptych::levels
