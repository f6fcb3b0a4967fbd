#pragma once

#include "core/cards/card_set.h"
#include "core/common/job.h"
#include <triptych/error.h>

#include <string>
#include <utility>
#include <vector>

namespace triptych::cards {

/// The key that a file's name for a column stands for, or "" if the game has no such field.
std::string keyForColumn(const Schema& schema, std::string_view name);

/// Throws Error beyond the limit. A reader that can count its cards asks before it spends time on them.
void requireRoomForCards(std::size_t count, const std::filesystem::path& file);

/// A card file, read.
struct Import {
    /// A card with a value that could not be understood. It is in the set all the same, with that value as written.
    struct BadCard {
        std::size_t index = 0;
        Error error;
    };

    CardSet set;
    std::vector<BadCard> badCards;
    std::vector<std::string> warnings;
    /// Once it is cancelled, adding a card throws Cancelled.
    Job job;

    /// Adds a card and returns its front. The game may find several faces in the record.
    /// Unknown names are kept as extra fields. `place` is for messages.
    Face& addCard(const Record& record, const Place& place);
    /// Adds another face to the card at `index`.
    Face& addFace(std::size_t index, const Record& record, const Place& place);

    bool isBad(std::size_t index) const;
};

} // namespace triptych::cards
