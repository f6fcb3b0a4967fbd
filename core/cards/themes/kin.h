#pragma once

#include "core/cards/completion/completer.h"

namespace triptych::cards {

/// New cards of the face's type, colours and rarity that do something like it, and repeat neither it nor each other.
/// The request's `given` is ignored. The most alike first.
std::vector<Face> writeMoreLike(const CardModel& model, const Face& original, CompletionRequest request,
                                const Job& job = {});

/// From 0 to 1, by the wording and the effects that two faces share.
double likeness(const GameRules& rules, const Face& first, const Face& second);

/// The trigger or the cost that a line starts with, or the words that say whom it changes. "" if it has none.
std::string openingOf(std::string_view line);

/// A request's set, or an empty one, that also keeps clear of this face.
std::shared_ptr<SetContext> contextAvoiding(const CompletionRequest& request, const GameRules& rules, const Face& face);

} // namespace triptych::cards
