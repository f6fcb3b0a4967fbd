#pragma once

#include "core/cards/language/corpus.h"
#include "core/common/job.h"

#include <filesystem>

namespace triptych::cards {

struct WordSources {
    /// Its faces may have flavour text.
    Corpus corpus;
    /// A text file with a word and its vector on each line, as GloVe's are.
    std::filesystem::path vectors;
    /// Only its words are taken from that file.
    std::set<std::string> dictionary;
};

/// How often a reader's likeliest value of a field is the card's own, on validation cards.
struct WordScore {
    std::string prose;
    std::string key;
    double right = 0;
    /// The same for the commonest value.
    double baseline = 0;
};

/// Trains a game's WordSense and writes it to `output`.
std::vector<WordScore> trainWordSense(const Schema& schema, const WordSources& sources, std::uint64_t seed,
                                      const std::filesystem::path& output, const Job& job);

} // namespace triptych::cards
