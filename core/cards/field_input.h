#pragma once

#include "core/cards/schema.h"

#include <string>
#include <string_view>

namespace triptych::cards {

/// A cell or a box that says so means "none". A blank one is to be filled.
inline const std::string kNoneMark = "(none)";

/// A field's stored form, from the ways that people and programs write it: "2uu" gives "{2}{U}{U}", "R" gives "rare".
/// Names and rules text are never changed. Throws Error if the value cannot be meant for this field.
std::string normalizeField(const Schema& schema, const Field& field, std::string_view typed);

/// "NA", "None" and "-", which spreadsheets and card databases put where they have nothing to say.
bool isPlaceholder(std::string_view typed);

} // namespace triptych::cards
