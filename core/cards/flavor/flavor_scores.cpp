#include "core/cards/flavor/flavor_scores.h"

#include "core/cards/flavor/flavor_writer.h"
#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

class TrigramModel {
public:
    TrigramModel(const Vocabulary& vocabulary, std::span<const FlavorLine> lines) : vocabulary_(&vocabulary) {
        for (const FlavorLine& line : lines) {
            const Tokens tokens = padded(line);
            for (auto word = tokens.begin() + kContext; word != tokens.end(); ++word) {
                // A shorter context counts each word once for each different word before that context.
                for (int length = kContext; length >= 0; --length) {
                    Followers& followers = contexts_[Tokens(word - length, word)];
                    ++followers.total;
                    if (followers.counts[*word]++ > 0) {
                        break;
                    }
                }
            }
        }
    }

    double lossOf(const FlavorLine& line) const {
        constexpr double kDiscount = 0.85;
        const Tokens tokens = padded(line);
        double loss = 0;
        for (auto word = tokens.begin() + kContext; word != tokens.end(); ++word) {
            double chance = 1.0 / vocabulary_->nameStart();
            for (int length = 0; length <= kContext; ++length) {
                if (const auto found = contexts_.find(Tokens(word - length, word)); found != contexts_.end()) {
                    const auto& [counts, total] = found->second;
                    const double own = counts.contains(*word) ? counts.at(*word) - kDiscount : 0;
                    chance = (own + (kDiscount * static_cast<double>(counts.size()) * chance)) / total;
                }
            }
            loss -= std::log(chance);
        }
        return loss;
    }

private:
    static constexpr int kContext = 2;

    struct Followers {
        std::map<TokenId, int> counts;
        int total = 0;
    };

    Tokens padded(const FlavorLine& line) const {
        Tokens tokens(kContext, lineStart(*vocabulary_));
        tokens.append_range(mapped(line.words, [this](const std::string& word) { return vocabulary_->find(word); }));
        tokens.push_back(Vocabulary::kEnd);
        return tokens;
    }

    const Vocabulary* vocabulary_;
    std::map<Tokens, Followers> contexts_;
};

} // namespace

FlavorScores scoreFlavor(const FlavorModel& model, const FlavorCorpus& corpus, std::span<const FlavorLine> lines,
                         std::uint64_t seed, const Job& job) {
    constexpr std::size_t kCards = 100;
    constexpr int kDrafts = 20;
    const Vocabulary& vocabulary = model.network->language().vocabulary;
    const auto perplexityOf = [&](const std::vector<double>& losses) {
        return std::exp(std::ranges::fold_left(losses, 0.0, std::plus()) / tokensIn(lines));
    };
    const auto withoutCards =
        mapped(lines, [](const FlavorLine& line) { return FlavorLine{{}, line.words, line.style}; });
    const TrigramModel trigrams(corpus.vocabulary, corpus.training);
    FlavorScores scores{perplexityOf(model.network->losses(scoredFlavorExamples(vocabulary, lines))),
                        perplexityOf(model.network->losses(scoredFlavorExamples(vocabulary, withoutCards))),
                        perplexityOf(mapped(lines, [&](const FlavorLine& line) { return trigrams.lossOf(line); }))};

    const auto isCopy = [&](const Words& words) {
        return std::ranges::any_of(copyMarksOf(words),
                                   [&](std::uint64_t mark) { return corpus.copyMarks.contains(mark); });
    };
    Random random(seed);
    const auto cards = lines.first(std::min(lines.size(), kCards));
    for (const FlavorLine& line : cards) {
        job.progress(static_cast<double>(&line - cards.data()) / static_cast<double>(cards.size()), "writing lines");
        const FlavorRequest request{.face = line.face, .seed = random.next()};
        for (const FlavorDraft& draft : draftFlavor(model, request, kDrafts, random)) {
            scores.copiedDrafts.count(isCopy(draft.words));
        }
        for (const FlavorOffer& offer : writeFlavor(model, plainRules(), request)) {
            scores.copiedOffers.count(isCopy(offer.words));
        }
    }
    return scores;
}

} // namespace triptych::cards
