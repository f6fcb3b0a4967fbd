#pragma once

#include "core/io/json.h"

namespace triptych::levels {

/// Indents like a pretty printer, but keeps a row of tiles on one line, as map editors do.
std::string prettyJson(const Json& json);

/// Valid JSON text, with the changes that turn `before` into `after` made in it. All else stays letter for letter,
/// and what is new is laid out like its neighbours.
std::string patchedJson(std::string_view text, const Json& before, const Json& after);

} // namespace triptych::levels
