#pragma once

#include "core/cards/card_finder.h"
#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// Gives the game's model, which may take a while.
using ModelSource = std::function<std::shared_ptr<const CardModel>()>;

/// The game's own charts, such as colours; each field with choices; the roles that cards have or are to have; and,
/// last, what the checker and the judge find.
std::vector<Facet> facetsOf(const std::shared_ptr<const Schema>& schema, const ModelSource& model);

} // namespace triptych::cards
