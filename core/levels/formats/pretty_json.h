#pragma once

#include "core/io/json.h"

namespace triptych::levels {

/// Indents like a pretty printer, but keeps each list of numbers on one line, as map editors do.
std::string prettyJson(const Json& json);

} // namespace triptych::levels
