#include "core/cards/completion/leaning.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triptych::cards {

std::map<TokenId, double> subtypeBoosts(const Language& language, const SetContext& set) {
    const auto& real = language.facts.subtypes;
    const double ownTotal = std::ranges::fold_left(set.subtypeCounts | std::views::values, 0, std::plus());
    const double realTotal =
        std::ranges::fold_left(real | std::views::values | std::views::transform(&WordUsage::cards), 0, std::plus());
    std::map<TokenId, double> boosts;
    for (const auto& [subtype, count] : set.subtypeCounts) {
        if (const auto usage = real.find(subtype); usage != real.end()) {
            boosts[language.vocabulary.find(subtype)] =
                std::log1p(2 * (count / ownTotal) / (usage->second.cards / realTotal));
        }
    }
    return boosts;
}

std::vector<std::string> keywordsForDraft(const Language& language, const CompletionRequest& request, Random& random) {
    if (!request.keywords.empty() || !request.leansOnSet || !request.set || !random.chance(0.4)) {
        return request.keywords;
    }
    std::vector<std::string> keywords;
    std::vector<double> weights;
    for (const auto& [keyword, count] : request.set->keywordCounts) {
        if (const auto usage = language.facts.keywords.find(keyword);
            count > 1 && usage != language.facts.keywords.end()) {
            keywords.push_back(keyword);
            weights.push_back(count / std::sqrt(usage->second.cards));
        }
    }
    return keywords.empty() ? keywords : std::vector{keywords[random.weighted(weights)]};
}

} // namespace triptych::cards
