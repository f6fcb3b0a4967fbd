#pragma once

#include "core/cards/card_set.h"

namespace triptych::cards {

/// What a format can hold besides the game's own fields.
struct Capacity {
    bool art = false;
    bool keywords = false;
    bool title = false;
    bool extraColumns = false;
    /// Starts the names of what this format's reader preserves.
    std::string_view ownData;
    /// Flavour text, artist and notes.
    bool notes = false;
    /// A mana value that is given without a cost.
    bool loneManaValues = true;
    std::size_t faces = 26;
};

/// "This format leaves out …", naming only what the set really has; "" if nothing is lost.
std::string describeOmissions(const CardSet& set, const Capacity& capacity);

} // namespace triptych::cards
