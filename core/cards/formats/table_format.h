#pragma once

#include "core/cards/record.h"
#include "core/io/table.h"

namespace triptych::cards {

struct TableMapping {
    /// For each column, the key that it fills, or "" to carry it along under its own name.
    std::vector<std::string> keys;
    /// Whether "&quot;" and the like become the characters that they stand for.
    bool decodesEntities = false;
};

bool isSpreadsheet(const std::filesystem::path& file);
Table readSpreadsheet(const std::filesystem::path& file);

/// Maps columns by name. Of two that name one field, the first is taken.
TableMapping guessMapping(const Schema& schema, const Table& table);
bool hasEntities(const Table& table);

/// Throws Error if no column is mapped. Warns of columns that compete for a field.
void importTable(const Table& table, const TableMapping& mapping, Import& into);

std::string formatTable(const CardSet& set, char separator);

} // namespace triptych::cards
