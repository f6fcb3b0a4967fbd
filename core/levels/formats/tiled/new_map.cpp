#include "core/levels/formats/tiled/new_map.h"

#include "core/io/files.h"
#include "core/levels/formats/tiled/layer_data.h"
#include "core/levels/formats/tiled/tiled_format.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

using tiled::setAttribute;

void describeSheet(const pugi::xml_node& tileset, const std::filesystem::path& picture, const SheetLayout& layout) {
    const Cell count = layout.count();
    if (count.x <= 0 || count.y <= 0) {
        throw Error({picture}, fmt::format("the picture is {} x {} pixels, which holds no tile of {} x {}",
                                           layout.picture.x, layout.picture.y, layout.tile.x, layout.tile.y));
    }
    setAttribute(tileset, "name", picture.stem().c_str());
    for (const auto& [name, value] : {std::pair("tilewidth", layout.tile.x),
                                      {"tileheight", layout.tile.y},
                                      {"spacing", layout.spacing},
                                      {"margin", layout.margin},
                                      {"tilecount", count.x * count.y},
                                      {"columns", count.x}}) {
        if (value != 0) {
            setAttribute(tileset, name, value);
        }
    }
    const pugi::xml_node image = tiled::addLine(tileset, "image");
    setAttribute(image, "source", picture.filename().c_str());
    setAttribute(image, "width", layout.picture.x);
    setAttribute(image, "height", layout.picture.y);
}

} // namespace

bool isTiledTileset(const std::filesystem::path& file) {
    return std::ranges::contains(std::array{".tsx", ".tsj", ".json", ".xml"}, suffixOf(file));
}

Cell tileSizeOf(const std::filesystem::path& tileset) {
    const tiled::Document document(tileset, readFile(tileset));
    const pugi::xml_node root = document.root();
    const Cell size{document.integer(root, "tilewidth"), document.integer(root, "tileheight")};
    if (std::string_view(root.name()) != "tileset" || size.x <= 0 || size.y <= 0) {
        throw document.errorAt(root, "this is not a Tiled tileset");
    }
    return size;
}

OpenedMap mapWithTileset(const std::filesystem::path& tileset, const SheetLayout& layout, int columns, int rows) {
    requireSaneSize(columns, rows, {});
    const Cell tile = layout.tile;
    // It lies beside the tileset until it is saved, and saving leads the reference there from wherever that is.
    const std::filesystem::path place = absolute(tileset).replace_filename("untitled.tmx");
    tiled::Document document(
        place, fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
                           R"(tilewidth="{2}" tileheight="{3}" infinite="0" nextlayerid="4" nextobjectid="3">
 <tileset firstgid="1"/>
 <layer id="1" name="Background" width="{0}" height="{1}">
  <data encoding="csv"/>
 </layer>
 <layer id="2" name="Ground" width="{0}" height="{1}">
  <data encoding="csv"/>
 </layer>
 <objectgroup id="3" name="Pieces">
  <object id="1" type="start" x="{4}" y="{6}" width="{2}" height="{3}"/>
  <object id="2" type="exit" x="{5}" y="{6}" width="{2}" height="{3}"/>
 </objectgroup>
</map>
)",
                           columns, rows, tile.x, tile.y, columns / 16 * tile.x,
                           (columns - 1 - (columns / 16)) * tile.x, std::max(0, rows - 3) * tile.y));
    if (isTiledTileset(tileset)) {
        setAttribute(document.root().child("tileset"), "source", tileset.filename().c_str());
    } else {
        describeSheet(document.root().child("tileset"), tileset, layout);
    }
    for (const pugi::xml_node& layer : document.root().children("layer")) {
        tiled::writeCells(document, layer, Grid<TileId>(columns, rows), {}, true);
    }
    return readTiledMap({.path = place, .content = document.toBytes(false)});
}

} // namespace triptych::levels
