#pragma once

#include "core/cards/game_rules.h"

#include <span>
#include <vector>

namespace triptych::cards {

/// Finished cards, face by face, split for training.
struct Corpus {
    std::vector<Face> training;
    /// Watched while training, and used to choose settings.
    std::vector<Face> validation;
    /// Only ever scored.
    std::vector<Face> test;

    std::vector<Face> all() const;
};

inline constexpr std::size_t kFewestCards = 20;
/// Throws Error, naming the file, if there are fewer to train on.
void requireEnoughCards(const Corpus& corpus, const std::filesystem::path& file);

/// Splits 92 : 3 : 5 by a hash of the rules text, so that cards which say the same stay on one side and a card keeps
/// its side as the corpus grows. Exact reprints are dropped.
Corpus splitCorpus(const GameRules& rules, std::span<const Card> cards);

} // namespace triptych::cards
