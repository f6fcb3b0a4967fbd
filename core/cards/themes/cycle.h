#pragma once

#include "core/cards/completion/completer.h"

namespace triptych::cards {

/// The four cards that make a cycle with this one, each a step further round the colours. They keep its type, rarity,
/// size, the shape of its cost and the frame of its wording; the model writes an effect for each colour.
/// The request's `given` is ignored. Throws Error if the face is unfinished or has no colour.
std::vector<Face> writeCycle(const CardModel& model, const Face& original, CompletionRequest request,
                             const Job& job = {});

/// With each colour's symbols, name and basic land so many steps further round WUBRG.
std::string rotateColors(std::string_view text, int steps);

} // namespace triptych::cards
