#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/themes/mechanic.h"

namespace triptych::cards {

/// A mechanic, with the parameters that the designer gave it, if any.
struct WantedKeyword {
    const Mechanic* mechanic = nullptr;
    std::vector<std::string> parameters;
};

/// Writes the keyword on a finished card and pays for it, as the judge prices the reminder: by a dearer cost or else a
/// smaller body, if the model chose those. Returns how ill the result fits, from 0; above 1 it is no card to offer.
double fitKeyword(const CardModel& model, const WantedKeyword& wanted, Completion& completion, Random& random);

/// Completions that all have the keywords. The request's rules text is blank or unfinished.
std::vector<Completion> completeWithKeywords(const CardModel& model, CompletionRequest request,
                                             std::span<const WantedKeyword> keywords, const Job& job);

/// Makes the completions' own whatever was put into their request on the way from `given`.
void restoreGiven(std::span<Completion> completions, const Face& given);

} // namespace triptych::cards
