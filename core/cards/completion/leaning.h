#pragma once

#include "core/cards/completion/completer.h"

namespace triptych::cards {

/// Each of the set's subtypes is made likelier by how much commoner it is there than on real cards.
std::map<TokenId, double> subtypeBoosts(const Language& language, const SetContext& set);

/// The request's keywords or, now and then if it leans on its set, one of the game's that the set uses more than once.
std::vector<std::string> keywordsForDraft(const Language& language, const CompletionRequest& request, Random& random);

} // namespace triptych::cards
