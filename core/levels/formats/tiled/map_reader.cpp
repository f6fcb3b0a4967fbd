#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/levels/formats/common/role_guess.h"
#include "core/levels/formats/tiled/layer_data.h"
#include "core/levels/formats/tiled/object_writer.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/formats/tiled/tilesets.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace triptych::levels {
namespace {

using tiled::Document;

const Document* requireOrthogonalMap(const Document& document) {
    const pugi::xml_node root = document.root();
    const std::string_view kind = root.name();
    if (kind == "tileset" || kind == "template") {
        throw document.errorAt(root, fmt::format("this is a Tiled {}, not a map. Open a map that uses it.", kind));
    }
    if (kind != "map") {
        throw document.errorAt(root, "this is not a Tiled map");
    }
    if (const std::string_view orientation = root.attribute("orientation").as_string("orthogonal");
        orientation != "orthogonal") {
        throw document.errorAt(
            root, fmt::format("this map is {}, and Triptych edits only orthogonal maps, seen from the side",
                              orientation == "staggered" ? "staggered isometric" : orientation));
    }
    const auto [shorter, longer] =
        std::minmax({document.integer(root, "tilewidth"), document.integer(root, "tileheight")});
    if (shorter <= 0) {
        throw document.errorAt(root, "the map has no tile size");
    }
    constexpr int kThinnest = 64; // Pictures of a map are scaled by its tiles' width alone.
    if (longer > kThinnest * static_cast<double>(shorter)) {
        throw document.errorAt(
            root, fmt::format("one side of its tiles is beyond the limit of {} times the other", kThinnest));
    }
    return &document;
}

/// The cells that an object reaches into.
Area reachOf(const Map& map, const Layer& layer, const MapObject& object) {
    const std::vector<MapPoint> edge = object.polygon();
    const auto [left, right] = std::ranges::minmax(edge, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(edge, {}, &MapPoint::y);
    const auto cellAt = [&](double x, double y) {
        return Cell{static_cast<int>(std::floor(std::clamp((x + layer.offset.x) / map.tileWidth, -1e8, 1e8))),
                    static_cast<int>(std::floor(std::clamp((y + layer.offset.y) / map.tileHeight, -1e8, 1e8)))};
    };
    return Area::spanning(cellAt(left.x, top.y),
                          cellAt(std::max(left.x, right.x - 0.01), std::max(top.y, bottom.y - 0.01)));
}

/// Multiplies two ARGB colours, the second of which is in Tiled's spelling.
std::uint32_t tinted(std::uint32_t tint, std::string_view colour) {
    colour.remove_prefix(colour.starts_with('#') ? 1 : 0);
    std::uint32_t other = kNoTint;
    std::from_chars(colour.data(), colour.data() + colour.size(), other, 16);
    other |= colour.size() <= 6 ? 0xFF00'0000U : 0;
    std::uint32_t product = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
        product |= (((tint >> shift) & 0xFFU) * ((other >> shift) & 0xFFU) / 0xFFU) << shift;
    }
    return product;
}

/// A few bytes can describe a vast layer, so their sum is checked before any is unpacked.
void requireRoomFor(const Document& document, Area bounds) {
    const auto cellsIn = [](Area area) { return std::abs(static_cast<double>(area.width) * area.height); };
    double cells = 0;
    for (const pugi::xml_node& layer : document.layers()) {
        double stored = 0;
        for (const tiled::Block& block : tiled::blocksOf(document, layer)) {
            stored += cellsIn(block.area);
        }
        cells += std::string_view(layer.name()) == "layer" ? std::max(stored, cellsIn(bounds)) : 0;
    }
    if (cells * sizeof(TileId) > limits::kUnpackedBytes) {
        throw Error({document.file()}, "its layers unpack to more than the limit of 4 GiB");
    }
}

/// However the map is resized, the place of an object in it must be a number that can be read back.
void requireModestPixels(const Document& document, const Map& map) {
    constexpr int kFarthest = 500'000'000;
    const auto farthest = [](double first, int cells, int size) { return (std::abs(first) + cells) * size; };
    if (std::max(farthest(map.origin.x, limits::kLevelColumns, map.tileWidth),
                 farthest(map.origin.y, limits::kLevelRows, map.tileHeight)) > kFarthest) {
        throw document.errorAt(document.root(),
                               fmt::format("its tiles are so large, or so far from the origin, that a level of them "
                                           "could pass the limit of {} pixels",
                                           kFarthest));
    }
}

class MapReader {
public:
    explicit MapReader(const Document& document)
        : document_(requireOrthogonalMap(document)), tilesets_(document, opened_.warnings) {}

    OpenedMap read() {
        const pugi::xml_node root = document_->root();
        const std::string_view order = root.attribute("renderorder").value();
        Map& map = opened_.map;
        map = {.tileWidth = document_->integer(root, "tilewidth"),
               .tileHeight = document_->integer(root, "tileheight"),
               .background = root.attribute("backgroundcolor").value(),
               .drawingStep = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1}};
        const std::vector<pugi::xml_node> nodes = document_->layers();
        for (const pugi::xml_node& node : nodes) {
            map.layers.push_back(readLayer(node));
            map.layers.back().key = static_cast<int>(map.layers.size()) - 1;
        }
        const Area bounds = findBounds(nodes);
        requireRoomFor(*document_, bounds);
        map.origin = bounds.corner();
        map.width = bounds.width;
        map.height = bounds.height;
        requireModestPixels(*document_, map);
        for (Layer& layer : map.layers) {
            if (layer.kind == Layer::Kind::Tiles) {
                const Grid<TileId> cells = tiled::readCells(*document_, nodes[layer.key], bounds);
                std::ranges::for_each(cells.values(), [this](TileId id) { tilesets_.admit(id); });
                layer.cells = IdGrid(cells);
            }
            for (MapObject& object : layer.objects) {
                object.original = {layer.key, object.id};
                object.position.x -= static_cast<double>(bounds.x) * map.tileWidth;
                object.position.y -= static_cast<double>(bounds.y) * map.tileHeight;
            }
        }
        tilesets_.warnOfMissingImages();
        map.catalog = std::make_shared<const TileCatalog>(tilesets_.catalog());
        if (!tilesets_.terrains().empty()) {
            map.terrains = std::make_shared<const std::vector<TerrainSet>>(tilesets_.terrains());
        }
        return std::move(opened_);
    }

private:
    /// The map's own size or, if it is infinite, the box round its tiles and objects.
    Area findBounds(const std::vector<pugi::xml_node>& nodes) {
        const pugi::xml_node root = document_->root();
        const Map& map = opened_.map;
        const bool infinite = root.attribute("infinite").as_bool();
        Area bounds;
        for (const Layer& layer : map.layers) {
            const Cell shift = map.shiftOf(layer);
            for (const auto& [node, area] : tiled::blocksOf(*document_, nodes[layer.key])) {
                if (infinite || std::string_view(node.name()) == "chunk") {
                    bounds = tiled::united(
                        bounds, tiled::united(area, {area.x + shift.x, area.y + shift.y, area.width, area.height}));
                }
            }
        }
        if (bounds.empty()) {
            bounds = {0, 0, document_->integer(root, "width"), document_->integer(root, "height")};
        }
        int strays = 0;
        for (const Layer& layer : map.layers) {
            for (const MapObject& object : infinite ? std::span(layer.objects) : std::span<const MapObject>()) {
                const Area wider = tiled::united(bounds, reachOf(map, layer, object));
                const bool fits = wider.width <= limits::kLevelColumns && wider.height <= limits::kLevelRows;
                bounds = fits ? wider : bounds;
                strays += fits ? 0 : 1;
            }
        }
        requireSaneSize(bounds.width, bounds.height, document_->file());
        if (strays > 0) {
            opened_.warnings.push_back(
                fmt::format("Objects that lie beyond the limit of {} x {} tiles are kept, but not played: {}.",
                            limits::kLevelColumns, limits::kLevelRows, strays));
        }
        return bounds;
    }

    Layer readLayer(const pugi::xml_node& node) {
        Layer layer{.name = node.attribute("name").value(), .visible = tiled::isShown(node)};
        for (pugi::xml_node outer = node; outer != document_->root(); outer = outer.parent()) {
            if (outer != node) {
                const int number = groups_.try_emplace(outer, static_cast<int>(groups_.size())).first->second;
                layer.groups.insert(layer.groups.begin(), number);
            }
            layer.opacity *= document_->number(outer, "opacity", 1);
            layer.tint = tinted(layer.tint, outer.attribute("tintcolor").value());
            layer.offset = {layer.offset.x + document_->number(outer, "offsetx"),
                            layer.offset.y + document_->number(outer, "offsety")};
            const bool distant = document_->number(outer, "parallaxx", 1) != 1;
            layer.role = layer.role.or_else([&] { return tiled::declaredRole(outer); }).or_else([&] {
                return distant ? Tile::Air : guessRole(outer.attribute("name").value());
            });
        }
        // A layer named for the player holds the start among other things, or is the one that they walk in.
        layer.role = isMarker(layer.role.value_or(Tile::Air)) ? std::nullopt : layer.role;
        const std::string_view kind = node.name();
        if (kind == "layer") {
            // Old versions of Tiled moved a layer by whole tiles.
            layer.offset.x += document_->number(node, "x") * opened_.map.tileWidth;
            layer.offset.y += document_->number(node, "y") * opened_.map.tileHeight;
        } else if (kind == "objectgroup") {
            layer.kind = Layer::Kind::Objects;
            layer.topDown = std::string_view(node.attribute("draworder").value()) != "index";
            for (const pugi::xml_node& object : node.children("object")) {
                layer.objects.push_back(readObject(object, static_cast<int>(layer.objects.size()) + 1));
            }
        } else {
            layer.kind = Layer::Kind::Scenery;
            layer.repeatsAcross = node.attribute("repeatx").as_bool();
            layer.repeatsDown = node.attribute("repeaty").as_bool();
            if (node.attribute("offsetx").empty()) { // And an image by pixels.
                layer.offset.x += document_->number(node, "x");
                layer.offset.y += document_->number(node, "y");
            }
            if (!node.child("image").empty()) {
                layer.picture = tiled::pictureOf(*document_, node.child("image"));
            }
        }
        return layer;
    }

    MapObject readObject(const pugi::xml_node& node, int id) {
        MapObject object = node.attribute("template").empty()
                               ? MapObject{}
                               : fromTemplate(document_->resolve(node.attribute("template")));
        describeObject(*document_, node, object);
        object.id = id;
        object.position = {document_->number(node, "x"), document_->number(node, "y")};
        object.uid = node.attribute("id").value();
        if (object.uid.empty()) { // Tiled has numbered its objects only since version 0.11.
            object.uid = fmt::format("{},{}", object.position.x, object.position.y);
        }
        object.role = object.role.or_else([&] { return guessRole(object.name); });
        if (withoutFlips(object.tile) != 0) {
            tilesets_.admit(object.tile);
            const TileKind& kind = tilesets_.catalog().at(withoutFlips(object.tile));
            object.anchor = tilesets_.anchorOf(object.tile);
            object.role = object.role.or_else([&] { return kind.roleAs(object.tile); });
            if (object.size.x == 0) {
                const Area natural =
                    kind.picture ? kind.picture->area : Area{0, 0, opened_.map.tileWidth, opened_.map.tileHeight};
                object.size = {static_cast<double>(natural.width), static_cast<double>(natural.height)};
            }
        }
        return object;
    }

    /// Reads what a template and its instances have in common. What the node leaves unsaid stays as it is.
    static void describeObject(const Document& document, const pugi::xml_node& node, MapObject& object) {
        object.type = node.attribute("type").as_string(node.attribute("class").as_string(object.type.c_str()));
        object.name = node.attribute("name").as_string(object.name.c_str());
        tiled::readShape(document, node, object);
        tiled::readProperties(node, object.properties);
        object.tile = node.attribute("gid").as_uint(object.tile);
        object.visible = node.attribute("visible").as_bool(object.visible);
        object.roleName = tiled::roleNameOf(node, object.roleName);
        object.role =
            node.child("text").empty() ? tiled::declaredRole(node).or_else([&] { return object.role; }) : Tile::Air;
    }

    const MapObject& fromTemplate(const std::filesystem::path& file) {
        const auto [entry, isNew] = templates_.try_emplace(file);
        MapObject& object = entry->second;
        try {
            if (isNew) {
                const Document document(file, readFile(file));
                describeObject(document, document.root().child("object"), object);
                // A template numbers its tile by its own reference to the tileset, not by the map's.
                const pugi::xml_node tileset = document.root().child("tileset");
                if (object.tile != 0) {
                    object.tile += tilesets_.firstIdOf(document.resolve(tileset.attribute("source"))) -
                                   document.integer(tileset, "firstgid", 1);
                }
            }
        } catch (const Error& error) {
            opened_.warnings.push_back(fmt::format("An object template could not be read: {}", error.what()));
        }
        return object;
    }

    const Document* document_;
    OpenedMap opened_;
    tiled::Tilesets tilesets_;
    std::map<std::filesystem::path, MapObject> templates_;
    std::map<pugi::xml_node, int> groups_;
};

} // namespace

void guessRoleAgain(const Map& map, MapObject& object) {
    const Document document({}, "<object/>");
    tiled::patchObject(document, document.root(), {}, object);
    const TileKind* tile = map.kindOf(object.tile);
    object.roleName = tiled::roleNameOf(document.root(), "");
    object.role = tiled::declaredRole(document.root()).or_else([&] { return guessRole(object.name); }).or_else([&] {
        return tile != nullptr ? tile->roleAs(object.tile) : std::nullopt;
    });
}

OpenedMap readTiledMap(MapSource source) {
    const Document document(source.path, source.content);
    OpenedMap opened = MapReader(document).read();
    opened.map.source = std::make_shared<const MapSource>(std::move(source));
    return opened;
}

} // namespace triptych::levels
