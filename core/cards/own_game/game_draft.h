#pragma once

#include "core/cards/record.h"
#include "core/io/table.h"

namespace triptych::cards {

/// A designer's own game while its fields are being named. A new field has no key.
struct GameDraft {
    std::string title;
    std::vector<Field> fields;
    /// The schema file that it began as. Whatever a draft does not say is kept from there.
    std::string source;

    /// A name, a type, rules text and a cost.
    static GameDraft blank();
    static GameDraft of(const Schema& schema);
    /// A field for each column, of a kind guessed from its values. Throws Error.
    static GameDraft of(const Table& table);

    /// The game with these fields, in the order in which a model had best fill them. Throws Error, naming the field.
    Schema finish(const std::filesystem::path& file) const;
};

/// The cards of a spreadsheet of finished ones, in which an empty cell means none wherever the game allows that.
Import finishedCards(const Table& table, std::shared_ptr<const Schema> schema);

} // namespace triptych::cards
