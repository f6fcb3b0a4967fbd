#pragma once

#include "core/cards/completion/evaluation.h"
#include "core/cards/flavor/flavor_corpus.h"
#include "core/cards/flavor/flavor_model.h"

namespace triptych::cards {

struct FlavorScores {
    /// For each word, mark and end of a line, with rare words and proper nouns as their stand-ins.
    double perplexity = 0;
    /// With the style given, and nothing of the card.
    double perplexityWithoutCard = 0;
    /// The baseline: interpolated Kneser-Ney, of the same tokens.
    double trigramPerplexity = 0;
    /// Near copies of a real line, checked against the lines themselves: of all drafts, and of the lines offered.
    Share copiedDrafts;
    Share copiedOffers;
};

/// `lines` are held-out ones of the corpus that the model was trained on. Lines are written for the first 100.
FlavorScores scoreFlavor(const FlavorModel& model, const FlavorCorpus& corpus, std::span<const FlavorLine> lines,
                         std::uint64_t seed, const Job& job);

} // namespace triptych::cards
