#pragma once

#include "core/cards/language/vocabulary.h"

namespace triptych::cards {

/// For each token of a new game, the one that is most like it in a model of other games: the same word, another form of
/// it, the marker of a field of the same kind, or else the unknown word.
Tokens nearestTokens(const Schema& schema, const Vocabulary& vocabulary, const Schema& knownSchema,
                     const Vocabulary& known);

} // namespace triptych::cards
