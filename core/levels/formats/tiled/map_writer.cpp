#include "core/levels/formats/tiled/layer_data.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/formats/tiled/tilesets.h"
#include "core/levels/map/looks.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels {
namespace {

using tiled::Document;
using tiled::setAttribute;

/// Adds an element on a line of its own, in a tree that keeps its own white space.
pugi::xml_node appendLine(pugi::xml_node parent, const char* name, bool indents) {
    if (!indents) {
        return parent.append_child(name);
    }
    const std::string closing = parent.parent() == parent.root() ? "\n" : "\n ";
    if (parent.last_child().type() == pugi::node_pcdata) {
        parent.remove_child(parent.last_child());
    }
    parent.append_child(pugi::node_pcdata).set_value((closing + " ").c_str());
    const pugi::xml_node child = parent.append_child(name);
    parent.append_child(pugi::node_pcdata).set_value(closing.c_str());
    return child;
}

class MapWriter {
public:
    MapWriter(const Map& map, Document& document)
        : map_(&map), document_(&document), root_(document.root()), infinite_(root_.attribute("infinite").as_bool()),
          ownTileset_(root_.find_child(tiled::isOwnTileset)) {}

    void patch() {
        std::vector<pugi::xml_node> nodes;
        const std::vector<pugi::xml_node> existing = document_->layers();
        for (const Layer& layer : map_->layers) {
            const pugi::xml_node node =
                nodes.emplace_back(layer.key >= 0 ? existing.at(layer.key) : addObjectLayer(layer));
            if (layer.kind == Layer::Kind::Tiles) {
                patchCells(layer, node);
            }
            patchObjects(layer, node);
            for (pugi::xml_node outer = node; layer.visible && !tiled::isShown(outer); outer = outer.parent()) {
                setAttribute(outer, "visible", 1);
            }
        }
        // Hiding comes last, because showing one layer may have revealed the others of its group.
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (!map_->layers[index].visible && tiled::isShown(nodes[index])) {
                setAttribute(nodes[index], "visible", 0);
            }
        }
        if (!infinite_) {
            setAttribute(root_, "width", map_->width);
            setAttribute(root_, "height", map_->height);
        }
    }

    /// Keeps references to other files pointing at them from the folder of `target`.
    void rebase(const std::filesystem::path& target) const {
        const auto folder = weakly_canonical(absolute(target).parent_path());
        if (map_->source->path.empty() || folder == weakly_canonical(map_->source->path.parent_path())) {
            return;
        }
        tiled::forEachElement(root_, [&](const pugi::xml_node& node) {
            const std::string_view name = node.name();
            const bool isFile = name == "property" && std::string_view(node.attribute("type").value()) == "file";
            const char* const key =
                name == "object" ? "template" : (name == "image" || name == "tileset" ? "source" : "");
            pugi::xml_attribute path = node.attribute(isFile ? "value" : key);
            if (*path.value() != '\0' && *path.value() != ':' && std::filesystem::path(path.value()).is_relative() &&
                node.parent() != ownTileset_) {
                path = weakly_canonical(document_->resolve(path)).lexically_proximate(folder).generic_string().c_str();
            }
        });
    }

    bool usesOwnTileset() const { return !ownTileset_.empty(); }

private:
    bool keepsWhiteSpace() const { return map_->source->format == MapFormat::Tmx; }

    /// Takes the next free number from one of the map's counters.
    int takeNumber(const char* counter, const char* users) {
        int next = root_.attribute(counter).as_int(1);
        for (const pugi::xpath_node& user : root_.select_nodes(users)) {
            next = std::max(next, user.node().attribute("id").as_int() + 1);
        }
        setAttribute(root_, counter, next + 1);
        return next;
    }

    pugi::xml_node addObjectLayer(const Layer& layer) {
        const int id = takeNumber("nextlayerid", ".//layer|.//objectgroup|.//imagelayer|.//group");
        const pugi::xml_node node = appendLine(root_, "objectgroup", keepsWhiteSpace());
        setAttribute(node, "id", id);
        setAttribute(node, "name", layer.name.c_str());
        return node;
    }

    void patchCells(const Layer& layer, const pugi::xml_node& node) const {
        Grid<TileId> cells = layer.cells.cropped(map_->area());
        const Area area{map_->origin.x, map_->origin.y, map_->width, map_->height};
        const bool resized = !infinite_ && (document_->integer(root_, "width") != area.width ||
                                            document_->integer(root_, "height") != area.height);
        const auto cropsChunks = std::ranges::any_of(tiled::chunkAreas(*document_, node),
                                                     [&](Area chunk) { return chunk.intersected(area) != chunk; });
        if (resized || cropsChunks || tiled::readCells(*document_, node, area) != cells) {
            joinOwnTiles(cells);
            tiled::writeCells(node, cells, map_->origin, infinite_);
        }
    }

    /// Tiled draws each number as it is, so Triptych's tiles are saved in the forms that join up.
    void joinOwnTiles(Grid<TileId>& cells) const {
        if (ownTileset_.empty()) {
            return;
        }
        const std::span<const Look> looks = tilesetLooks();
        const TileId first = ownTileset_.attribute("firstgid").as_uint(1);
        TileGrid tiles(cells.width(), cells.height());
        cells.area().forEach([&](Cell cell) {
            if (cells[cell] >= first && cells[cell] - first < looks.size()) {
                tiles[cell] = looks[cells[cell] - first].tile;
            }
        });
        cells.area().forEach([&](Cell cell) {
            if (tiles[cell] != Tile::Air) {
                cells[cell] =
                    first + static_cast<TileId>(std::ranges::find(looks, lookAt(tiles, cell)) - looks.begin());
            }
        });
    }

    void patchObjects(const Layer& layer, pugi::xml_node group) {
        const auto children = group.children("object");
        const std::vector<pugi::xml_node> nodes(children.begin(), children.end());
        for (const MapObject& object : layer.objects) {
            const pugi::xml_node node = object.id > 0 ? nodes.at(object.id - 1) : addObject(object, group);
            const MapPoint position = positionInFile(object);
            patchNumber(node, "x", position.x + (static_cast<double>(map_->origin.x) * map_->tileWidth));
            patchNumber(node, "y", position.y + (static_cast<double>(map_->origin.y) * map_->tileHeight));
        }
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (!std::ranges::contains(layer.objects, static_cast<int>(index) + 1, &MapObject::id)) {
                if (nodes[index].previous_sibling().type() == pugi::node_pcdata) {
                    group.remove_child(nodes[index].previous_sibling());
                }
                group.remove_child(nodes[index]);
            }
        }
    }

    /// A new tile object is placed by its bottom left corner, and its tileset may place objects by another point.
    MapPoint positionInFile(const MapObject& object) const {
        if (object.id > 0 || object.tile == 0) {
            return object.position;
        }
        std::vector<std::string> warnings;
        const MapPoint anchor = tiled::Tilesets(*document_, warnings).anchorOf(object.tile);
        return {object.position.x + ((anchor.x - object.anchor.x) * object.size.x),
                object.position.y + ((anchor.y - object.anchor.y) * object.size.y)};
    }

    pugi::xml_node addObject(const MapObject& object, const pugi::xml_node& group) {
        const int id = takeNumber("nextobjectid", ".//object[not(ancestor::tileset)]");
        const pugi::xml_node node = appendLine(group, "object", keepsWhiteSpace());
        setAttribute(node, "id", id);
        if (!object.type.empty()) {
            setAttribute(node, "type", object.type.c_str());
        }
        if (object.tile != 0) {
            setAttribute(node, "gid", object.tile);
        }
        setAttribute(node, "x", 0);
        setAttribute(node, "y", 0);
        patchNumber(node, "width", object.size.x);
        patchNumber(node, "height", object.size.y);
        return node;
    }

    void patchNumber(const pugi::xml_node& node, const char* name, double value) const {
        if (std::abs(document_->number(node, name) - value) > 1e-6) {
            setAttribute(node, name, fmt::format("{}", std::round(value * 1e4) / 1e4).c_str());
        }
    }

    const Map* map_;
    Document* document_;
    pugi::xml_node root_;
    bool infinite_;
    pugi::xml_node ownTileset_;
};

} // namespace

TiledFile writeTiledMap(const Map& map, MapFormat format, const std::filesystem::path& target) {
    Document document(map.source->path, map.source->content);
    MapWriter writer(map, document);
    writer.patch();
    writer.rebase(target);
    return {.content = format == MapFormat::Tmx ? document.toXml() : document.toJson(),
            .usesOwnTileset = writer.usesOwnTileset()};
}

std::string blankTiledMap(int width, int height) {
    const auto count = static_cast<int>(tilesetLooks().size());
    std::string tiles;
    for (int index = 0; index < count; ++index) {
        tiles += fmt::format("  <tile id=\"{}\" type=\"{}\"/>\n", index, factsOf(tilesetLooks()[index].tile).key);
    }
    std::string zeros = "0";
    for (int index = 1; index < width * height; ++index) {
        zeros += ",0";
    }
    return fmt::format(
        R"(<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
        R"(tilewidth="{2}" tileheight="{2}" infinite="0" backgroundcolor="#cfe9f7" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="Triptych" tilewidth="{2}" tileheight="{2}" tilecount="{3}" columns="{4}">
  <image source="{5}" width="{6}" height="{7}"/>
{8} </tileset>
 <layer id="1" name="Level" width="{0}" height="{1}">
  <data encoding="csv">{9}</data>
 </layer>
</map>)",
        width, height, kTilesetTilePixels, count, kTilesetColumns, kOwnTilesetImage,
        kTilesetColumns * kTilesetTilePixels, (count + kTilesetColumns - 1) / kTilesetColumns * kTilesetTilePixels,
        tiles, zeros);
}

} // namespace triptych::levels
