#pragma once

#include "core/cards/schema.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace triptych::cards {

/// A keyword of the set's own.
struct Keyword {
    std::string name;
    /// "{param1}" and so on stand for what the card gives it.
    std::string reminder;
    /// How cards write it, with those placeholders, if not as its name and then its parameters.
    std::string match;

    bool operator==(const Keyword&) const = default;
};

/// One face as a file gives it: values under the file's own names. An empty value means "none".
using Record = std::vector<std::pair<std::string, std::string>>;

struct SetLook {
    /// The bytes of an image file, whose silhouette is coloured by rarity. Empty for the standard one.
    std::string symbol;
    /// Null for the game's.
    std::shared_ptr<const FrameTemplate> frame;

    bool operator==(const SetLook&) const = default;
};

/// How many cards each group, such as a colour, has of each measure, such as "rare" or "removal".
using SetPlan = std::map<std::string, std::map<std::string, int>>;

struct CardSet {
    std::shared_ptr<const Schema> schema;
    std::string title;
    std::string code;
    std::vector<Keyword> keywords;
    std::vector<Card> cards;
    /// What an imported file held besides, by the name of its format, to be written back on export.
    std::map<std::string, std::string> preserved;
    SetLook look;
    /// What the designer means the set to have. Empty if they have not said.
    SetPlan plan;
};

/// What a file calls one side of a card, even if it has no name yet.
std::string nameOfSide(const CardSet& set, std::size_t card, std::size_t side);

} // namespace triptych::cards
