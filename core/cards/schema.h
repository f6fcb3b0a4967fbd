#pragma once

#include "core/cards/card.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace triptych::cards {

enum class FieldKind {
    Name,
    Choice,   ///< One value from a small set.
    Words,    ///< A list, such as creature types.
    Number,   ///< Usually a number, though "*" and "X" occur.
    Text,     ///< Rules text.
    ManaCost, ///< Symbols in braces.
    Note      ///< Never read or written by a model.
};

struct Field {
    std::string key;
    std::string label;
    FieldKind kind = FieldKind::Note;
    /// Other names that files give this field.
    std::vector<std::string> aliases;
    /// The values that are offered, and to which other letter cases are corrected.
    std::vector<std::string> choices;
    /// The field belongs only on cards that have one of these values in one of these fields. Empty means on all.
    std::map<std::string, std::vector<std::string>> appliesTo;
    /// Whether it may be empty on a card where it belongs.
    bool isOptional = false;
    /// Not shown in the form, and taken as "none" unless given.
    bool isHidden = false;
    /// The key of the field that settles this one, as the cost does the mana value.
    std::string followsFrom;
    /// Between the items of a Words field.
    std::string separator = " ";

    bool isModelled() const { return kind != FieldKind::Note; }
    bool belongsOn(const Face& face) const;
    std::vector<std::string> items(std::string_view value) const;
};

struct FrameTemplate;
class GameRules;
/// Those of a game that its schema describes in full.
const GameRules& plainRules();

/// A card game, as a schema file describes it.
struct Schema {
    std::string id;
    std::string title;
    /// Never null.
    const GameRules* rules = &plainRules();
    /// In the order in which a model fills them.
    std::vector<Field> fields;
    /// Text replaced on import, in order: markup, and the names of symbols.
    std::vector<std::pair<std::string, std::string>> textReplacements;
    /// Whether the game's data breaks lines in mid-sentence to fit its frame. Import joins them again.
    bool wrapsLines = false;
    /// The text of the file, which is stored with models and with sets of games that are not built in.
    std::string source;
    /// Empty if the schema did not come from a file of its own.
    std::filesystem::path file;
    /// How its cards are drawn. Null in the schema that a model carries, where frameOf() gives the default.
    std::shared_ptr<const FrameTemplate> frame;

    bool isBuiltIn() const;

    const Field* find(std::string_view key) const;
    /// By key, label or alias, whatever the case and punctuation.
    const Field* findByAnyName(std::string_view name) const;
    /// Null if the game has no costs.
    const Field* costField() const { return findByAnyName("cost"); }
    /// The cost as a number: the field that is worked out from it, or else the cost itself.
    const Field* amountField() const;
    /// The field that most likely tells the game's classes or factions apart. Null if it has no choices.
    const Field* sideField() const;
};

} // namespace triptych::cards
