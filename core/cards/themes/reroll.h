#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/editing.h"

namespace triptych::cards {

/// The request's face with another value in one entry, chosen to suit the rest. Nothing if the model finds no other.
std::optional<Face> rerollEntry(const CardModel& model, CompletionRequest request, const Entry& entry,
                                const Job& job = {});

} // namespace triptych::cards
