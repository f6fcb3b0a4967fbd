#pragma once

#include "core/levels/formats/common/opened_map.h"

namespace triptych::levels {

/// How a picture is cut into tiles, in pixels.
struct SheetLayout {
    Cell picture;
    Cell tile{16, 16};
    int margin = 0;
    int spacing = 0;

    bool operator==(const SheetLayout&) const = default;
    /// Its columns and rows.
    Cell count() const {
        return {(picture.x - margin + spacing) / (tile.x + spacing),
                (picture.y - margin + spacing) / (tile.y + spacing)};
    }
};

bool isTiledTileset(const std::filesystem::path& file);

/// The size of the tiles in one of Tiled's tileset files. Throws Error if it is none.
Cell tileSizeOf(const std::filesystem::path& tileset);

/// An empty Tiled map in the designer's own tiles, with layers for scenery, ground and objects, a start and an exit.
/// `tileset` is a picture or one of Tiled's tileset files; for the latter, only `layout.tile` counts. Throws Error.
OpenedMap mapWithTileset(const std::filesystem::path& tileset, const SheetLayout& layout, int columns, int rows);

} // namespace triptych::levels
