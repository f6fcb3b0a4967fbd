#pragma once

#include "core/levels/map/map.h"

#include <filesystem>

namespace triptych::levels {

/// What a level's own format has no place for is remembered in LEVEL.triptych beside it: corrected roles, the
/// movement profile, locked columns, and for LDtk the pieces that its project does not define.
std::filesystem::path settingsFileFor(const std::filesystem::path& level);

/// Does nothing if there is no such file. Throws Error if it is damaged.
void readSettings(Map& map, const std::filesystem::path& level);
/// Writes the file only if there is something to remember, or something to forget. Without `pieces`, those
/// that it holds stay.
void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces = {});

/// The bounds of a movement profile, in tiles.
inline constexpr Movement kLeastMovement{
    .playerWidth = 0.25, .playerHeight = 0.25, .jumpHeight = 0.5, .jumpDistance = 1};
inline constexpr Movement kMostMovement{.playerWidth = 6, .playerHeight = 8, .jumpHeight = 16, .jumpDistance = 30};

} // namespace triptych::levels
