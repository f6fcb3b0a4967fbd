#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/editing.h"

namespace triptych::cards {

/// Completes each face of the card by `request`, whose `given` is ignored. The best first.
std::vector<Card> completeFaces(const CardModel& model, const Card& card, const CompletionRequest& request,
                                const Job& job = {});

/// What became of one unfinished card of a set.
struct FilledCard {
    std::size_t index = 0;
    Card card;
    /// If this says why the card could not be completed, `card` is as it was.
    std::string refusal;
};

/// Completes every unfinished card, so that no two cards of the set share a name or nearly the same text, and
/// each of its mechanics has its share.
std::vector<FilledCard> completeSet(const CardModel& model, const CardSet& set, CompletionRequest request,
                                    const Job& job = {});

/// A sentence for each mechanic that those cards leave short of its share.
std::vector<std::string> findShortfalls(const CardModel& model, CardSet set, std::span<const FilledCard> filled);

} // namespace triptych::cards
