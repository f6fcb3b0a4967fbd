#pragma once

#include "core/play/search.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::play {

enum class Beatable : std::uint8_t { Yes, No, Unknown };

/// "yes", "no" or "unknown".
std::string_view keyOf(Beatable beatable);

struct Solution {
    Beatable beatable = Beatable::Unknown;
    /// Why it is not `Yes`, in plain words.
    std::string reason;
    /// One entry a tick. They replay to a win, or else to `stuckAt`.
    std::vector<Buttons> inputs;
    /// Where the player's feet are at the start and after each of the inputs.
    std::vector<Position> path;
    /// The foothold nearest the exit, when the exit was not reached.
    std::optional<Cell> stuckAt;
    SearchEffort effort;
    int kills = 0;
    float ticksPerSecond = kBeatsPerSecond;
    /// Where play began and was to end; empty if that could not be told.
    std::optional<Ends> ends;
    /// What of the level the game could not play as it was meant.
    std::vector<std::string> caveats;

    /// The reason if there is one, the defaults that were assumed and the caveats, in plain words.
    std::vector<std::string> notes() const;
};

enum class Thoroughness : std::uint8_t {
    Quick, ///< Gives up early with `Unknown`; for sifting many candidates.
    Full,
};

/// Looks for a way through. Budgets count states and bodies moved, so the answer does not depend on the machine.
Solution solve(const Arena& arena, Thoroughness thoroughness = Thoroughness::Full, const Job& job = {});

} // namespace triptych::play
