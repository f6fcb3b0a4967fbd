#pragma once

#include "core/cards/card.h"
#include "core/cards/magic/judge/gains.h"

namespace triptych::cards {

/// How an ability comes to happen, broadly.
enum class Occasion { Repeat, Once, Enter, Combat, Narrow, Paid, Always };
inline constexpr int kOccasions = static_cast<int>(Occasion::Always) + 1;

struct Timing {
    Occasion occasion = Occasion::Always;
    /// A Pattern for how the ability begins.
    std::string_view pattern;
    /// A first guess of how often it happens in a game.
    float times = 1;
    /// How much rarer each mana of its cost makes it.
    float byMana = 0.35F;
};

std::span<const Timing> timings();

/// A line of rules text, in lower case. One that is not understood is read by its reminder text, if it has any.
struct Ability {
    const Timing* timing = nullptr;
    /// The cost or the trigger.
    std::string head;
    std::string effect;
    /// How often it happens, with its cost and its rival modes allowed for.
    float times = 1;
    /// For each of gains(), once.
    std::vector<float> gains;
    bool isMode = false;
    bool isFromReminder = false;

    float worth() const;
};

std::vector<Ability> abilitiesOf(const Face& face);

/// The mana in a cost such as "{2}{b}, {t}".
int manaIn(std::string_view cost);

} // namespace triptych::cards
