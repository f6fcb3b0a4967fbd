#pragma once

#include "core/io/table.h"

#include <string>

namespace triptych::cards {

/// The text of a schema file for the game in a designer's spreadsheet, guessed from its columns and their values.
/// Throws Error if no columns could be the name and the rules text.
std::string inferSchema(const Table& table, const std::string& id);

} // namespace triptych::cards
