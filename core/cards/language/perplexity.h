#pragma once

#include "core/cards/language/corruption.h"

namespace triptych::cards {

/// Examples whose summed loss, divided by `tokens`, is the logarithm of a perplexity.
struct ScoredExamples {
    std::vector<Example> examples;
    double tokens = 0;
};

/// Whole cards without their names, with every field blank. A card counts as its values' tokens, eight field markers
/// and an end. The loss of predicting colours, mana value and layout counts too, though they add no tokens.
ScoredExamples wholeCards(const Schema& schema, const Vocabulary& vocabulary, std::span<const Face> faces,
                          Recipe recipe);

/// The paper's protocol: a third of the fields are corrupted, and the whole card is scored, copied tokens included.
ScoredExamples corruptedCards(const Schema& schema, const Vocabulary& vocabulary, std::span<const Face> faces,
                              Recipe recipe, Random& random);

} // namespace triptych::cards
