#pragma once

#include "core/cards/effect.h"
#include "core/cards/language/vocabulary.h"

namespace triptych::cards {

/// How one draft is set going.
struct Prompt {
    /// The given fields, and some that were blank.
    Face face;
    /// The start of the rules text.
    std::string opening;
    /// Of a way to an effect: how its clause starts, after a trigger.
    std::string sequel;
    /// Words and pairs of words that the rules text is to have.
    std::vector<std::string> mentions;
    /// The text's style and effects, and words that it may have.
    Tokens tags;
};

/// The ways to set a model going toward the effect.
std::vector<Prompt> promptsOf(const Effect& effect);

/// What an effect is to a card: a field or a keyword, when something happens, or what happens.
enum class Part { Outline, Trigger, Result };
Part partOf(const Effect* effect);

/// Null if the game has none of that name.
const Effect* findEffect(const GameRules& rules, std::string_view name);

} // namespace triptych::cards
