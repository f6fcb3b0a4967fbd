#pragma once

#include "core/cards/card_set.h"
#include "core/common/job.h"

#include <filesystem>

namespace triptych::cards {

struct AssignedArt {
    /// Those that got art, by their places in the set.
    std::map<std::size_t, Card> cards;
    /// How many did, and which pictures fit no card or could not be read.
    std::string summary;
};

/// Gives each face the picture that is named after it or its collector number, whatever the case, accents and
/// punctuation. Subfolders count too. Throws Error if the folder has no picture.
AssignedArt assignArt(const std::vector<Card>& cards, const std::filesystem::path& folder, const Job& job = {});

} // namespace triptych::cards
