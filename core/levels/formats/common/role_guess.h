#pragma once

#include "core/levels/map/map.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::levels {

/// The role that a class, tile or layer name suggests, such as "oneWayPlatform", "Spikes_02" or "bg".
/// `Air` means decoration.
std::optional<Tile> guessRole(std::string_view name);

/// The role that a custom property suggests, such as `collides = true` or `kind = ladder`.
std::optional<Tile> guessRole(std::string_view property, std::string_view value);

/// Whether a name in any style has one of some words, which are given with spaces between them.
bool mentions(std::string_view name, std::string_view words);

} // namespace triptych::levels
