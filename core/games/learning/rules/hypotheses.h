#pragma once

#include "core/games/learning/rules/interactions.h"

#include <functional>

namespace triptych::games {

/// A number that the search may turn.
struct Knob {
    float value = 0;
    float step = 0; ///< a bold change
    float least = 0;
    float most = 0;
};

/// Something that might be true of how the player moves: a rule, or a few that mirror each other, with free numbers.
struct Hypothesis {
    enum class Standing : std::uint8_t {
        Evident, ///< the footage plainly shows it, so it is never removed
        Assumed, ///< tried from the start
        Possible,
    };
    Standing standing = Standing::Possible;
    std::vector<Knob> knobs;
    std::function<std::vector<Rule>(std::span<const float>)> rules;
};

/// The hypotheses worth testing on these episodes, with first guesses measured from them.
std::vector<Hypothesis> hypothesesFor(std::span<const Episode> episodes, float tileSize, float ticksPerSecond,
                                      bool hasLadders, const Interactions& seen);

} // namespace triptych::games
