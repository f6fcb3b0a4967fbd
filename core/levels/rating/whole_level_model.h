#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace triptych::levels {

/// What costs lives.
enum class Danger : std::uint8_t { Enemies, Gap, Landing, Climb };
inline constexpr auto kDangerNames = std::to_array<std::string_view>({"enemies", "gap", "landing", "climb"});
using Dangers = std::array<float, kDangerNames.size()>;

/// What wins or loses votes.
enum class Appeal : std::uint8_t { Variety, Enemies, Rewards, Junk, Gaps, Clutter };
inline constexpr auto kAppealNames =
    std::to_array<std::string_view>({"variety", "enemies", "rewards", "junk", "gaps", "clutter"});
using Appeals = std::array<float, kAppealNames.size()>;

/// How people fare in a whole level and how they vote on it, learned from their plays of long levels.
struct WholeLevelModel {
    /// What one unit of each danger adds to the odds of failing.
    Dangers odds{};
    /// After simulated play, the odds are so many times those, and so many times the simulated player's hazard.
    float quickFactor = 1;
    float playedFactor = 0;

    /// The log-odds of winning a vote are the sum of `votes` × each appeal in standard deviations from the usual.
    Appeals usual{};
    Appeals spread{};
    Appeals votes{};
    /// What the solver's answer adds to them.
    float ifBeaten = 0;
    float ifNotBeaten = 0;

    /// How far it overrules the mean of the windows. Less than 1 where a team's own ratings have said otherwise.
    float difficultyTrust = 1;
    float funTrust = 1;

    float oddsOfFailing(const Dangers& dangers) const;
    /// Each appeal's part of the log-odds.
    Appeals partsOfVote(const Appeals& appeals) const;
    float vote(const Appeals& appeals) const;
};

} // namespace triptych::levels
