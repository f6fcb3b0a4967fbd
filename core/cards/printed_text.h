#pragma once

#include "core/cards/card_set.h"

namespace triptych::cards {

/// What goes where on the picture of a card, for any game.
struct PrintedText {
    std::string name;
    /// Symbols, without braces.
    std::vector<std::string> cost;
    std::string typeLine;
    /// With the name in place of "~", and the reminder text of the set's own keywords. Emphasis is in tags.
    std::string rules;
    /// "2/3" or "4" for Magic, and "Attack 2" for other games.
    std::vector<std::string> stats;
    /// What else the game offers a frame, such as the layout that suits the face. Every face has the same keys.
    std::map<std::string, std::string> facts;
};

PrintedText printedTextOf(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords);

} // namespace triptych::cards
