#pragma once

#include "core/common/job.h"
#include "core/play/player/player_policy.h"
#include "core/play/simulation.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::play {

enum class Skill : std::uint8_t { Novice, Average, Expert };

inline constexpr std::array kSkills{Skill::Novice, Skill::Average, Skill::Expert};

constexpr std::string_view keyOf(Skill skill) {
    constexpr std::array<std::string_view, 3> kKeys{"novice", "average", "expert"};
    return kKeys[std::to_underlying(skill)];
}

/// The standard deviation, in beats, with which a player's presses and releases miss their moment.
constexpr float timingErrorOf(Skill skill) {
    constexpr std::array kErrors{3.5F, 2.5F, 0.4F};
    return kErrors[std::to_underlying(skill)];
}

enum class Fate : std::uint8_t { Cleared, Died, Stuck };

struct Run {
    Fate fate = Fate::Stuck;
    Position end;
    std::vector<Buttons> inputs; ///< They replay the run, tick by tick.
};

/// How a simulated player fared over many runs.
struct Playtest {
    std::vector<Run> runs;
    /// For each column, the share of the time spent there that the player chose to focus.
    std::vector<float> tension;
    /// For each column, how many runs ended in death there.
    std::vector<int> deaths;
    std::vector<std::string> warnings;

    double rateOf(Fate fate) const;
};

struct PlaytestOptions {
    Skill skill = Skill::Average;
    int runs = 50;
    std::uint64_t seed = 0;
};

/// Lets the policy play a level.
Playtest playtest(const Arena& arena, const PlayerPolicy& policy, const PlaytestOptions& options, const Job& job = {});

/// The arena after a hesitation. People do not all set off on the same tick, and so do not all meet the enemies in
/// the same places.
std::unique_ptr<Simulation> setOff(const Arena& arena, int beats);

} // namespace triptych::play
