#include "core/io/text.h"
#include "core/levels/edit/geometry.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/tiled/layer_data.h"
#include "core/levels/formats/tiled/object_writer.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/formats/tiled/tilesets.h"
#include "core/levels/map/looks.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

using tiled::Document;
using tiled::setAttribute;

/// The attribute in which an element names another file, if it does.
pugi::xml_attribute referenceOf(const pugi::xml_node& node) {
    const std::string_view name = node.name();
    if (name == "property" || name == "item") {
        return node.attribute(std::string_view(node.attribute("type").value()) == "file" ? "value" : "");
    }
    if (name == "object" || name == "export") {
        return node.attribute(name == "object" ? "template" : "target");
    }
    return node.attribute(name == "image" || name == "tileset" ? "source" : "");
}

/// Puts the layers and groups under `parent` into the order of `wanted`, in the places that they now have between them.
/// Returns the first place in `wanted` of anything under it.
std::size_t arrange(pugi::xml_node parent, const std::vector<pugi::xml_node>& wanted) {
    std::map<std::size_t, pugi::xml_node> sorted;
    std::vector<pugi::xml_node> present;
    for (const pugi::xml_node& child : parent.children()) {
        const std::size_t place = std::string_view(child.name()) == "group"
                                      ? arrange(child, wanted)
                                      : static_cast<std::size_t>(std::ranges::find(wanted, child) - wanted.begin());
        if (place < wanted.size()) {
            present.push_back(sorted[place] = child);
        }
    }
    for (pugi::xml_node& node : present) {
        node = parent.insert_child_before(pugi::node_comment, node); // Holds the place.
    }
    for (auto place = present.begin(); const auto& [index, node] : sorted) {
        parent.insert_move_after(node, *place);
        parent.remove_child(*place++);
    }
    return sorted.empty() ? wanted.size() : sorted.begin()->first;
}

class MapWriter {
public:
    MapWriter(const Map& map, Document& document, bool converts)
        : map_(&map), document_(&document), converts_(converts), root_(document.root()),
          infinite_(root_.attribute("infinite").as_bool()), ownTileset_(root_.find_child(tiled::isOwnTileset)),
          untouched_(map.source->path, map.source->content), asRead_(readTiledMap(*map.source).map) {}

    void patch() {
        reserveNumbers();
        std::vector<pugi::xml_node> nodes;
        const std::vector<pugi::xml_node> existing = document_->layers();
        for (const Layer& layer : map_->layers) {
            const pugi::xml_node node = nodes.emplace_back(layer.key >= 0 ? existing.at(layer.key) : addLayer(layer));
            if (layer.name != node.attribute("name").value()) {
                setAttribute(node, "name", layer.name.c_str());
            }
            if (layer.kind == Layer::Kind::Tiles) {
                patchCells(layer, node);
            }
            patchObjects(layer, node);
            for (pugi::xml_node outer = node; layer.visible && !tiled::isShown(outer); outer = outer.parent()) {
                setAttribute(outer, "visible", 1);
            }
        }
        for (const pugi::xml_node& node : existing) {
            if (!std::ranges::contains(nodes, node)) {
                tiled::removeLine(node);
            }
        }
        arrange(root_, nodes);
        // Hiding comes last, because showing one layer may have revealed the others of its group.
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (!map_->layers[index].visible && tiled::isShown(nodes[index])) {
                setAttribute(nodes[index], "visible", 0);
            }
        }
        if (isResized()) {
            setAttribute(root_, "width", map_->width);
            setAttribute(root_, "height", map_->height);
        }
    }

    /// Keeps references to other files pointing at them from the folder of `target`.
    void rebase(const std::filesystem::path& target) const {
        if (map_->source->path.empty()) {
            return;
        }
        const auto from = folderOf(map_->source->path);
        const auto to = folderOf(target);
        tiled::forEachElement(root_, [&](const pugi::xml_node& node) {
            if (pugi::xml_attribute path = referenceOf(node); !path.empty() && !tiled::isOwnTileset(node.parent())) {
                path = rebaseReference(path.value(), from, to).c_str();
            }
        });
    }

    /// Makes each embedded image a reference to a file, and returns what those files hold.
    std::map<std::string, std::string> extractImages() const {
        std::map<std::string, std::string> images;
        for (const pugi::xpath_node& image : root_.select_nodes(".//image[data]")) {
            if (const Picture picture = tiled::pictureOf(*document_, image.node()); picture.embedded) {
                images[picture.file.string()] = *picture.embedded;
                setAttribute(image.node(), "source", picture.file.c_str());
            }
        }
        return images;
    }

    bool usesOwnTileset() const { return !ownTileset_.empty(); }

private:
    bool isResized() const {
        return !infinite_ && (document_->integer(root_, "width") != map_->width ||
                              document_->integer(root_, "height") != map_->height);
    }

    /// A new object has its number already if something names it. Otherwise this is zero.
    static int ownNumberOf(const MapObject& object) {
        return object.id == 0 ? parseInteger(object.uid).value_or(0) : 0;
    }

    /// A number so large that counting on from it would make the map unreadable is taken for none.
    static int countedTo(const pugi::xml_node& node, const char* attribute) {
        constexpr int kLargest = 900'000'000;
        const int number = node.attribute(attribute).as_int();
        return number < kLargest ? number : 0;
    }

    void reserveNumbers() {
        for (const Layer& layer : map_->layers) {
            for (const MapObject& object : layer.objects) {
                if (const int number = ownNumberOf(object); number >= std::max(countedTo(root_, "nextobjectid"), 1)) {
                    setAttribute(root_, "nextobjectid", number + 1);
                }
            }
        }
    }

    /// Takes the next free number from one of the map's counters.
    int takeNumber(const char* counter, const char* users) {
        int next = std::max(countedTo(root_, counter), 1);
        for (const pugi::xpath_node& user : root_.select_nodes(users)) {
            next = std::max(next, countedTo(user.node(), "id") + 1);
        }
        setAttribute(root_, counter, next + 1);
        return next;
    }

    pugi::xml_node addLayer(const Layer& layer) {
        const int id = takeNumber("nextlayerid", ".//layer|.//objectgroup|.//imagelayer|.//group");
        const pugi::xml_node node = tiled::addLine(root_, layer.kind == Layer::Kind::Tiles ? "layer" : "objectgroup");
        setAttribute(node, "id", id);
        setAttribute(node, "name", layer.name.c_str());
        if (layer.kind == Layer::Kind::Tiles) {
            const pugi::xml_node model = root_.select_node(".//layer/data").node();
            setAttribute(node, "width", map_->width);
            setAttribute(node, "height", map_->height);
            pugi::xml_node data = tiled::addLine(node, "data");
            setAttribute(data, "encoding", model.attribute("encoding").as_string("csv"));
            data.append_copy(model.attribute("compression"));
        }
        return node;
    }

    void patchCells(const Layer& layer, const pugi::xml_node& node) const {
        Grid<TileId> cells = layer.cells.cropped(map_->area());
        const Area area{map_->origin.x, map_->origin.y, map_->width, map_->height};
        const Grid<TileId> stored = tiled::readCells(*document_, node, area);
        // Tiles that were cropped off must go, and only JSON can keep an infinite layer in one piece.
        const bool afresh = isResized() || layer.key < 0 ||
                            std::ranges::any_of(
                                tiled::blocksOf(*document_, node),
                                [&](const tiled::Block& block) {
                                    return infinite_ && (block.area.intersected(area) != block.area ||
                                                         (converts_ && block.node == node.child("data")));
                                });
        if (afresh || stored != cells) {
            joinOwnTiles(stored, cells);
            tiled::writeCells(*document_, node, cells, map_->origin, afresh);
        }
    }

    /// Tiled draws each number as it is, so Triptych's tiles are saved in the forms that join up, wherever they or
    /// their neighbours have changed.
    void joinOwnTiles(const Grid<TileId>& stored, Grid<TileId>& cells) const {
        if (ownTileset_.empty()) {
            return;
        }
        const std::span<const Look> looks = tilesetLooks();
        const TileId first = ownTileset_.attribute("firstgid").as_uint(1);
        const auto rolesOf = [&](const Grid<TileId>& ids) {
            TileGrid tiles(ids.width(), ids.height());
            ids.area().forEach([&](Cell cell) {
                if (ids[cell] >= first && ids[cell] - first < looks.size()) {
                    tiles[cell] = looks[ids[cell] - first].tile;
                }
            });
            return tiles;
        };
        const TileGrid before = rolesOf(stored);
        const TileGrid tiles = rolesOf(cells);
        cells.area().forEach([&](Cell cell) {
            if (const Look look = lookAt(tiles, cell);
                tiles[cell] != Tile::Air && (cells[cell] != stored[cell] || look != lookAt(before, cell))) {
                cells[cell] = first + static_cast<TileId>(std::ranges::find(looks, look) - looks.begin());
            }
        });
    }

    void patchObjects(const Layer& layer, const pugi::xml_node& group) {
        const auto children = group.children("object");
        const std::vector<pugi::xml_node> nodes(children.begin(), children.end());
        std::set<pugi::xml_node> gone(nodes.begin(), nodes.end());
        for (const MapObject& object : layer.objects) {
            const pugi::xml_node node = object.id > 0 ? nodes.at(object.id - 1) : addObject(object, group);
            gone.erase(node);
            const auto [key, id] = object.original;
            tiled::patchObject(*document_, node, id > 0 ? asRead_.layers.at(key).objects.at(id - 1) : MapObject{},
                               inFileTerms(object));
        }
        std::ranges::for_each(gone, tiled::removeLine);
    }

    /// A new tile object is placed by its bottom left corner, and its tileset may place objects by another point.
    MapObject inFileTerms(MapObject object) {
        if (object.original.id == 0 && object.tile != 0) {
            const MapPoint anchor =
                (tilesets_ ? *tilesets_ : tilesets_.emplace(untouched_, unheardWarnings_)).anchorOf(object.tile);
            object.position = outOfObject(
                object, {(anchor.x - object.anchor.x) * object.size.x, (anchor.y - object.anchor.y) * object.size.y});
        }
        object.position.x += static_cast<double>(map_->origin.x) * map_->tileWidth;
        object.position.y += static_cast<double>(map_->origin.y) * map_->tileHeight;
        return object;
    }

    pugi::xml_node addObject(const MapObject& object, pugi::xml_node group) {
        const int id = ownNumberOf(object) > 0 ? ownNumberOf(object)
                                               : takeNumber("nextobjectid", ".//object[not(ancestor::tileset)]");
        pugi::xml_node node = tiled::addLine(group, "object");
        if (const auto [key, place] = object.original; place > 0) {
            const auto originals = untouched_.layers().at(key).children("object");
            group.remove_child(
                std::exchange(node, group.insert_copy_after(*std::next(originals.begin(), place - 1), node)));
        }
        setAttribute(node, "id", id);
        return node;
    }

    const Map* map_;
    Document* document_;
    bool converts_; ///< Between TMX and JSON.
    pugi::xml_node root_;
    bool infinite_;
    pugi::xml_node ownTileset_;
    Document untouched_; ///< Copies of objects are taken from here.
    Map asRead_;
    std::optional<tiled::Tilesets> tilesets_;
    std::vector<std::string> unheardWarnings_;
};

} // namespace

TiledFile writeTiledMap(const Map& map, MapFormat format, const std::filesystem::path& target) {
    Document document(map.source->path, map.source->content);
    const bool asJson = format == MapFormat::TiledJson;
    MapWriter writer(map, document, asJson != document.isJson());
    writer.patch();
    writer.rebase(target);
    TiledFile file{.usesOwnTileset = writer.usesOwnTileset()};
    if (asJson) {
        file.images = writer.extractImages();
    }
    file.content = document.toBytes(asJson);
    return file;
}

std::string blankTiledMap(int width, int height) {
    const auto count = static_cast<int>(tilesetLooks().size());
    std::string tiles;
    for (int index = 0; index < count; ++index) {
        tiles += fmt::format("  <tile id=\"{}\" type=\"{}\"/>\n", index,
                             standardGame()->kind(tilesetLooks()[index].tile).key);
    }
    std::string zeros = "\n0";
    for (int index = 1; index < width * height; ++index) {
        zeros += index % width == 0 ? ",\n0" : ",0";
    }
    return fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
        R"(tilewidth="{2}" tileheight="{2}" infinite="0" backgroundcolor="#cfe9f7" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="Triptych" tilewidth="{2}" tileheight="{2}" tilecount="{3}" columns="{4}">
  <image source="{5}" width="{6}" height="{7}"/>
{8} </tileset>
 <layer id="1" name="Level" width="{0}" height="{1}">
  <data encoding="csv">{9}
</data>
 </layer>
</map>
)",
        width, height, kTilesetTilePixels, count, kTilesetColumns, kOwnTilesetImage,
        kTilesetColumns * kTilesetTilePixels, (count + kTilesetColumns - 1) / kTilesetColumns * kTilesetTilePixels,
        tiles, zeros);
}

} // namespace triptych::levels
