#pragma once

#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"

namespace triptych::test {

/// Sixteen rows, with ground in the last two from a start to an exit.
inline levels::Level flatLevel(int width = 60) {
    using levels::Tile;
    levels::Level level{.tiles = levels::TileGrid(width, 16)};
    level.tiles.fill({0, 14, width, 2}, Tile::Ground);
    level.tiles[{1, 13}] = Tile::Start;
    level.tiles[{width - 2, 13}] = Tile::Exit;
    return level;
}

inline levels::Level levelWith(levels::Area area, levels::Tile tile) {
    levels::Level level = flatLevel();
    level.tiles.fill(area, tile);
    return level;
}

inline levels::Level levelIn(const std::filesystem::path& file) {
    return flatten(levels::openMap(file).map);
}

inline bool mentions(const std::vector<std::string>& lines, std::string_view words) {
    return std::ranges::any_of(lines, [&](const std::string& line) { return line.contains(words); });
}

} // namespace triptych::test
