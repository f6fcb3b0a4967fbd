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

/// For a map in which nothing says what is solid: takes the unexplained tile layers to be, except those so full
/// that they must be backgrounds. Says in `warnings` what it did.
void assumeSolidLayers(Map& map, std::vector<std::string>& warnings);

} // namespace triptych::levels
