#include "core/cards/themes/set_completion.h"

#include "core/cards/themes/themed_completion.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

/// Without a theme, each result has one by chance. Themes are for the front.
std::vector<Card> completeFaces(const CardModel& model, const SetThemes& themes, const CardTheme* theme,
                                const Card& card, CompletionRequest request, const Job& job) {
    std::vector<std::vector<Completion>> byFace;
    std::size_t most = 0;
    for (const Face& face : card.faces) {
        request.given = face;
        if (!byFace.empty()) {
            byFace.push_back(completeCard(model, request, job));
        } else {
            byFace.push_back(theme != nullptr ? themes.complete(request, *theme, job) : themes.complete(request, job));
        }
        most = std::max(most, byFace.back().size());
        request.keywords.clear(); // They are for the front.
        ++request.seed;
    }
    std::vector<Card> cards(most, card);
    for (std::size_t rank = 0; rank < most; ++rank) {
        for (std::size_t face = 0; face < byFace.size(); ++face) {
            cards[rank].faces[face] = byFace[face][rank % byFace[face].size()].face;
            if (Face& made = cards[rank].faces[face]; made.generated.contains(key::kRarity)) {
                made.fields[key::kRarity] = cards[rank].front()[key::kRarity];
            }
        }
    }
    return cards;
}

} // namespace

std::vector<Card> completeFaces(const CardModel& model, const Card& card, const CompletionRequest& request,
                                const Job& job) {
    return completeFaces(model, SetThemes(model, request), nullptr, card, request, job);
}

std::vector<FilledCard> completeSet(const CardModel& model, const CardSet& set, CompletionRequest request,
                                    const Job& job) {
    const auto context = std::make_shared<SetContext>(SetContext::of(set));
    request.set = context;
    request.count = 1;
    Random seeds(request.seed);
    const SetThemes themes(model, request);
    Random allotment(~request.seed);
    const std::vector<CardTheme> allotted = themes.allot(set, allotment);
    std::vector<FilledCard> filled;
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        const Card& card = set.cards[index];
        job.progress(static_cast<double>(index) / static_cast<double>(set.cards.size()),
                     fmt::format("card {} of {}", index + 1, set.cards.size()));
        if (!hasBlanks(*set.schema, card)) {
            continue;
        }
        request.seed = seeds.next();
        FilledCard& result = filled.emplace_back(index, card);
        try {
            result.card = completeFaces(model, themes, &allotted[index], card, request, job).front();
        } catch (const Error& error) {
            result.refusal = error.cause();
        }
        // Only names and texts are noted: leaning toward what it made itself would narrow the model card by card.
        for (const Face& face : result.card.faces) {
            context->avoid(*set.schema->rules, face);
        }
    }
    return filled;
}

std::vector<std::string> findShortfalls(const CardModel& model, CardSet set, std::span<const FilledCard> filled) {
    const SetThemes themes(model, {.set = std::make_shared<SetContext>(SetContext::of(set))});
    for (const FilledCard& result : filled) {
        set.cards.at(result.index) = result.card;
    }
    return themes.findShortfalls(set);
}

} // namespace triptych::cards
