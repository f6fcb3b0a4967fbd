#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

struct AskedEffects {
    /// Sorted.
    std::vector<const Effect*> effects;
    /// For each word, whether it is part of an effect's cue.
    std::vector<bool> isCued;
};

/// The effects whose cues a brief has, and those that the word sense finds in what the cues leave over. The first
/// `subjectLength` words say what the card is.
AskedEffects findAskedEffects(const Language& language, const std::vector<std::string>& words,
                              std::size_t subjectLength);

} // namespace triptych::cards
