#pragma once

#include "core/io/json.h"

#include <span>

namespace triptych {

/// Throws Error unless an `int` holds the value as it is. `get<int>()` would wrap it, or worse.
int wholeNumber(const Json& json);

/// For a file of sizes, places and counts, which a reader takes as `int` and adds up. Throws Error for a number too
/// large for that, unless it is the value, or in the list, of one of the `freeKeys`. `key` is that of `json` itself.
void requireModestNumbers(const Json& json, std::string_view key, const std::filesystem::path& file,
                          std::span<const std::string_view> freeKeys = {});

} // namespace triptych
