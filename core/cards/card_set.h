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
    /// How many cards in a hundred are to have it. At 0, completion uses it only when asked to.
    int share = 0;
    /// The cards that it is for: types or subtypes, and the letters of colours. Either is inferred if it is empty.
    std::vector<std::string> types;
    std::string colors;

    bool operator==(const Keyword&) const = default;
};

/// What the cards of a pair of colours are about.
struct Archetype {
    /// In the designer's words.
    std::string brief;
    /// One of the set's keywords, or of the game's.
    std::string keyword;

    bool operator==(const Archetype&) const = default;
};
/// By the pair's letters in the order WUBRG.
using Archetypes = std::map<std::string, Archetype>;

/// The set's own proper nouns, for names and flavour text.
struct World {
    std::vector<std::string> places;
    std::vector<std::string> factions;
    std::vector<std::string> people;

    bool operator==(const World&) const = default;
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
    Archetypes archetypes;
    World world;
};

/// What a file calls one side of a card, even if it has no name yet.
std::string nameOfSide(const CardSet& set, std::size_t card, std::size_t side);

} // namespace triptych::cards
