#pragma once

#include "core/cards/game_rules.h"

namespace triptych::cards {

/// One box of a card's form. Most stand for one field; a type line stands for several.
struct Entry {
    std::string key;
    std::string label;
    FieldKind kind = FieldKind::Note;
    std::vector<std::string> choices;
    /// The fields of a type line. Empty for any other entry.
    std::vector<std::string> parts;

    bool isModelled() const { return kind != FieldKind::Note; }
};

/// Who decided what an entry holds.
enum class Author { Nobody, Designer, Model };

/// In the order in which a card is read: name, cost, rarity, types, text, numbers, notes.
std::vector<Entry> entriesOf(const Schema& schema);

/// The entry that shows a field.
std::string entryKeyOf(const Schema& schema, const std::string& fieldKey);

Author authorOf(const Face& face, const Entry& entry);

/// False for the power of a sorcery, unless it has one to be removed.
bool isRelevant(const Schema& schema, const Face& face, const Entry& entry);

/// Whether the designer's cost settles this entry, as it does mana value and colours.
bool isDerived(const Schema& schema, const Face& face, const Entry& entry);

/// What the entry's box shows: "" for a blank, and "(none)" for none.
std::string typedValue(const Schema& schema, const Face& face, const Entry& entry);

/// What a completion would change the entry to, as typedValue() gives it, or "" if it changes nothing.
std::string proposedValue(const Schema& schema, const Face& face, const Entry& entry, const Face& completion);

/// Stores what the designer typed as their own. "" blanks the entry, and "-" means none. A value that cannot be
/// understood is kept as typed, for the checker to report.
void typeInto(const Schema& schema, Face& face, const Entry& entry, std::string_view typed);

/// Hands a filled entry to the designer, which locks it, or to the model.
void setAuthor(const Schema& schema, Face& face, const Entry& entry, Author author);

/// Copies one entry from a completion.
void takeEntry(const Schema& schema, Face& face, const Entry& entry, const Face& completion);

/// The card with every modelled field of a completion. Its art and notes stay.
Card withCompletion(const Schema& schema, Card card, const Card& completion);

/// What a model is shown of a card in the editor: all of an unfinished one, so that only its blanks are filled, and
/// the designer's fields of a finished one, so that the rest gets alternatives.
Card promptFor(const Schema& schema, Card card);

/// Whether a model has anything to fill: a blank field that belongs on the face, or text to continue.
bool isUnfinished(const Schema& schema, const Face& face);
/// The same, for any of its faces.
bool hasBlanks(const Schema& schema, const Card& card);

} // namespace triptych::cards
