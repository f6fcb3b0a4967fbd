#pragma once

#include "core/common/job.h"
#include "core/common/random.h"
#include "core/play/player/player_policy.h"
#include "core/play/simulation.h"

#include <cstdint>
#include <optional>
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
float timingErrorOf(Skill skill);

enum class Fate : std::uint8_t { Cleared, Died, Stuck };

struct Run {
    Fate fate = Fate::Stuck;
    Position end;
    std::vector<Buttons> inputs; ///< They replay the run, tick by tick.
    int scriptedTicks = 0;       ///< How many of those the script played, and not the network.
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
    /// The share of all the time played in which the script held the controller.
    double scriptedShare() const;
};

/// Who holds the controller.
enum class Pilot : std::uint8_t {
    Both,    ///< The network runs and jumps. The script makes other moves, and helps where the network gets no further.
    Learned, ///< The network alone.
    Scripted ///< The script alone (see route_follower.h).
};

inline constexpr std::array kPilots{Pilot::Both, Pilot::Learned, Pilot::Scripted};

constexpr std::string_view keyOf(Pilot pilot) {
    constexpr std::array<std::string_view, 3> kKeys{"both", "learned", "scripted"};
    return kKeys[std::to_underlying(pilot)];
}

struct PlaytestOptions {
    Skill skill = Skill::Average;
    int runs = 50;
    std::uint64_t seed = 0;
    Pilot pilot = Pilot::Both;
    std::optional<float> timingError; ///< In place of the skill's.
    /// The solver's buttons, which the script follows. Without them, it asks the solver when it is first needed.
    std::optional<std::vector<Buttons>> route;

    float error() const { return timingError.value_or(timingErrorOf(skill)); }
};

/// Lets the policy play a level.
Playtest playtest(const Arena& arena, const PlayerPolicy& policy, const PlaytestOptions& options, const Job& job = {});

/// How far one run has got.
struct Journey {
    std::unique_ptr<Simulation> world;
    std::vector<Buttons> inputs; ///< They replay to `world`.
    int leg = 0;                 ///< Of the route's itinerary.
    Random random;               ///< Its own, so that an edit changes no run that ends before it.
};

/// A run after a hesitation. People do not all set off on the same tick, and so do not all meet the enemies in the
/// same places.
Journey setOff(const Arena& arena, Random random);

} // namespace triptych::play
