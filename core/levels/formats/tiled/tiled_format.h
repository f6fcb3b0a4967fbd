#pragma once

#include "core/levels/formats/common/opened_map.h"

namespace triptych::levels {

/// The picture of Triptych's own tiles, which is saved beside every Tiled map that uses them.
inline constexpr std::string_view kOwnTilesetImage = "triptych-tiles.png";

/// Reads a Tiled map, as TMX or as JSON.
OpenedMap readTiledMap(MapSource source);

/// Gives an object whose class, name or properties have changed the role that reading it would give.
void guessRoleAgain(const Map& map, MapObject& object);

struct TiledFile {
    std::string content;
    bool usesOwnTileset = false;
    /// Images that the map held in itself, by the names under which it now expects them beside it. JSON holds none.
    std::map<std::string, std::string> images;
};

/// The map's source with the edits patched in, as `format`, for a file at `target`.
TiledFile writeTiledMap(const Map& map, MapFormat format, const std::filesystem::path& target);

/// A TMX file with one empty layer and Triptych's own tileset.
std::string blankTiledMap(int width, int height);

} // namespace triptych::levels
