#pragma once

#include "core/cards/flavor/real_lines.h"
#include "core/common/random.h"

#include <set>
#include <unordered_set>

namespace triptych::cards {

struct FlavorLine {
    /// The card that it is on.
    Face face;
    Words words;
    LineStyle style;
};

/// Real flavour text, without its attributions and with stand-ins for proper nouns and rare words.
struct FlavorCorpus {
    Vocabulary vocabulary;
    std::vector<FlavorLine> training;
    std::vector<FlavorLine> validation;
    std::vector<FlavorLine> test;
    RealLines realLines;
    /// What that filter holds of copies, exactly.
    std::unordered_set<std::uint64_t> copyMarks;
};

/// Takes the flavour text of each of `lines`, and the other fields from the one of `cards` that has its name. The
/// split is 92 : 3 : 5 by name. Only words that `dictionary` has in lower case are kept. Throws Error if there are
/// too few lines.
FlavorCorpus makeFlavorCorpus(const GameRules& rules, std::span<const Card> lines, std::span<const Card> cards,
                              const std::set<std::string>& dictionary);

/// One epoch's examples. Half are told one of their words, and a few nothing of their card.
std::vector<Example> drawFlavorExamples(const FlavorCorpus& corpus, Random& random);
/// Each is told its card, its length and whether it is spoken.
std::vector<Example> scoredFlavorExamples(const Vocabulary& vocabulary, std::span<const FlavorLine> lines);
/// How many tokens those score.
double tokensIn(std::span<const FlavorLine> lines);

} // namespace triptych::cards
