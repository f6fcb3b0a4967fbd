#include "core/cards/language/corpus.h"

#include "core/cards/language/tokenizer.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <set>

namespace triptych::cards {

std::vector<Face> Corpus::all() const {
    std::vector<Face> faces = training;
    faces.append_range(validation);
    faces.append_range(test);
    return faces;
}

void requireEnoughCards(const Corpus& corpus, const std::filesystem::path& file) {
    if (corpus.training.size() < kFewestCards) {
        throw Error({file},
                    fmt::format("{} cards are too few to learn from: it takes {} to run at all, and a hundred or "
                                "more to write new cards",
                                corpus.training.size(), kFewestCards));
    }
}

Corpus splitCorpus(const GameRules& rules, std::span<const Card> cards) {
    Corpus corpus;
    std::set<std::pair<std::uint64_t, std::uint64_t>> seen;
    for (const Card& card : cards) {
        for (const Face& face : card.faces) {
            const std::uint64_t text = textFingerprint(rules, face);
            const std::uint64_t name = nameFingerprint(face[key::kName]);
            if (seen.emplace(text, name).second || face[key::kName].empty()) {
                const std::uint64_t percentile = (text == 0 ? name : text) % 100;
                auto& part = percentile < 5 ? corpus.test : (percentile < 8 ? corpus.validation : corpus.training);
                rules.derive(part.emplace_back(face)); // Few files state what follows from the cost.
            }
        }
    }
    return corpus;
}

} // namespace triptych::cards
