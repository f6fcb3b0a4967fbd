#pragma once

#include "core/cards/card_set.h"
#include "core/cards/checker/checker.h"
#include "core/cards/completion/card_model.h"
#include "core/cards/completion/set_context.h"
#include "core/common/job.h"

namespace triptych::cards {

inline constexpr double kDefaultWildness = 0.4;

struct CompletionRequest {
    /// Its absent fields are filled, and rules text that ends in "…" is continued. All else is kept letter for letter.
    /// Its role, brief and name steer what is written.
    Face given;
    int count = 1;
    std::uint64_t seed = 0;
    /// From 0, conventional, to 1, wild.
    double wildness = kDefaultWildness;
    /// Keywords that the rules text must use: the game's, or the designer's own.
    std::vector<std::string> keywords;
    /// The set that the card is for, if any.
    std::shared_ptr<const SetContext> set;
    /// Whether to favour that set's creature types and mechanics.
    bool leansOnSet = false;
    /// Without the filter, the result is the first draft and name that are drawn, whatever their faults.
    bool isFiltered = true;
};

struct Completion {
    /// Its `generated` lists what the model filled.
    Face face;
    /// Empty, unless the given fields leave no way to pass the checker.
    Findings problems;
    /// Of the filled fields but the name, for each token.
    double meanLogProbability = 0;
};

/// The best first. There are fewer than asked for only where the given fields leave fewer different cards.
/// Throws Error, naming the fields, if they contradict each other, and listing the roles if the card's is unknown.
std::vector<Completion> completeCard(const CardModel& model, const CompletionRequest& request, const Job& job = {});

} // namespace triptych::cards
