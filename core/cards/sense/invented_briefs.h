#pragma once

#include "core/cards/sense/word_sense.h"
#include "core/common/random.h"

namespace triptych::cards {

/// Some words, and what they stand for.
struct Lesson {
    std::string text;
    std::vector<Trait> traits;
};

/// No card comes with a brief, so briefs to learn from are put together from the cues of the game's effects.
/// `nouns` are what cards are called. `otherWords` go into clauses that ask for nothing.
std::vector<Lesson> inventBriefs(const Schema& schema, std::span<const std::string> nouns,
                                 std::span<const std::string> otherWords, std::size_t count, Random& random);

} // namespace triptych::cards
