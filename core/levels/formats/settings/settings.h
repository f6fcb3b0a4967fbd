#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

using Roles = std::map<std::string, std::string>;

/// What a designer says of their game, and a map's own format has no place for.
struct Settings {
    SharedDefinition game = standardGame();
    Movement movement;
    std::optional<Win> win;
    Roles roles;

    static Settings of(const Map& map) { return {map.game, map.movement, map.win, map.roles}; }
    bool operator==(const Settings&) const = default;
    void applyTo(Map& map) const;
    /// Takes over what differs between the two, and keeps the rest.
    Settings& change(const Settings& from, const Settings& to);
};

/// The nearest folder at or above the level's that has a project.triptych; or else an empty path.
std::filesystem::path projectFolderOf(const std::filesystem::path& level);

/// The level's project folder or, if it has none, where one had best begin: at the nearest Tiled project, at `game` if
/// the level is inside that folder, or else beside the level.
std::filesystem::path proposeProjectFolder(const std::filesystem::path& level, const std::filesystem::path& game = {});

/// The files that hold the level's settings, or would if they were there.
std::vector<std::filesystem::path> settingsFilesOf(const std::filesystem::path& level);

} // namespace triptych::levels
