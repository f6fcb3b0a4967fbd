#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/levels/formats/role_guess.h"
#include "core/levels/formats/tiled/layer_data.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/formats/tiled/tilesets.h"

#include <fmt/format.h>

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
    if (document.integer(root, "tilewidth") <= 0 || document.integer(root, "tileheight") <= 0) {
        throw document.errorAt(root, "the map has no tile size");
    }
    return &document;
}

/// The map's own size or, if it is infinite, the box round all its chunks.
Area boundsOf(const Document& document) {
    std::vector<Cell> corners;
    for (const pugi::xml_node& layer : document.layers()) {
        for (const Area chunk : tiled::chunkAreas(document, layer)) {
            corners.insert(corners.end(), {chunk.corner(), {chunk.right(), chunk.bottom()}});
        }
    }
    if (corners.empty()) {
        corners = {{}, {document.integer(document.root(), "width"), document.integer(document.root(), "height")}};
    }
    const auto [left, right] = std::ranges::minmax(corners, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Cell::y);
    requireSaneSize(std::int64_t{right.x} - left.x, std::int64_t{bottom.y} - top.y, document.file());
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

/// A few bytes can describe a vast layer, so their sum is checked before any is unpacked.
void requireRoomFor(const Document& document, Area bounds) {
    const auto cellsIn = [](Area area) { return std::abs(static_cast<double>(area.width) * area.height); };
    double cells = 0;
    for (const pugi::xml_node& layer : document.layers()) {
        double stored = cellsIn({0, 0, document.integer(layer, "width"), document.integer(layer, "height")});
        for (const Area chunk : tiled::chunkAreas(document, layer)) {
            stored += cellsIn(chunk);
        }
        cells += std::string_view(layer.name()) == "layer" ? std::max(stored, cellsIn(bounds)) : 0;
    }
    if (cells * sizeof(TileId) > limits::kUnpackedBytes) {
        throw Error({document.file()}, "its layers unpack to more than the limit of 4 GiB");
    }
}

class MapReader {
public:
    explicit MapReader(const Document& document)
        : document_(requireOrthogonalMap(document)), bounds_(boundsOf(document)),
          tilesets_(document, opened_.warnings) {}

    OpenedMap read() {
        requireRoomFor(*document_, bounds_);
        const pugi::xml_node root = document_->root();
        Map& map = opened_.map;
        map = {.width = bounds_.width,
               .height = bounds_.height,
               .tileWidth = document_->integer(root, "tilewidth"),
               .tileHeight = document_->integer(root, "tileheight"),
               .origin = bounds_.corner(),
               .background = root.attribute("backgroundcolor").value()};
        for (const pugi::xml_node& node : document_->layers()) {
            map.layers.push_back(readLayer(node));
            map.layers.back().key = static_cast<int>(map.layers.size()) - 1;
        }
        map.catalog = std::make_shared<const TileCatalog>(tilesets_.catalog());
        return std::move(opened_);
    }

private:
    Layer readLayer(const pugi::xml_node& node) {
        Layer layer{.name = node.attribute("name").value(), .visible = tiled::isShown(node)};
        for (pugi::xml_node outer = node; outer != document_->root(); outer = outer.parent()) {
            layer.opacity *= document_->number(outer, "opacity", 1);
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
            const Grid<TileId> cells = tiled::readCells(*document_, node, bounds_);
            std::ranges::for_each(cells.values(), [this](TileId id) { tilesets_.admit(id); });
            layer.cells = IdGrid(cells);
        } else if (kind == "objectgroup") {
            layer.kind = Layer::Kind::Objects;
            for (const pugi::xml_node& object : node.children("object")) {
                layer.objects.push_back(readObject(object, static_cast<int>(layer.objects.size()) + 1));
            }
        } else {
            layer.kind = Layer::Kind::Scenery;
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
        object.position = {document_->number(node, "x") - (static_cast<double>(bounds_.x) * opened_.map.tileWidth),
                           document_->number(node, "y") - (static_cast<double>(bounds_.y) * opened_.map.tileHeight)};
        object.role = object.role.or_else([&] { return guessRole(object.name); });
        if (withoutFlips(object.tile) != 0) {
            tilesets_.admit(object.tile);
            const TileKind& kind = tilesets_.catalog().at(withoutFlips(object.tile));
            object.anchor = tilesets_.anchorOf(object.tile);
            object.role = object.role.or_else([&] { return kind.role; });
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
        object.size = {document.number(node, "width", object.size.x), document.number(node, "height", object.size.y)};
        object.rotation = document.number(node, "rotation", object.rotation);
        object.tile = node.attribute("gid").as_uint(object.tile);
        object.visible = node.attribute("visible").as_bool(object.visible);
        object.role =
            node.child("text").empty() ? tiled::declaredRole(node).or_else([&] { return object.role; }) : Tile::Air;
        const pugi::xml_node shape = node.child("polygon").empty() ? node.child("polyline") : node.child("polygon");
        if (!shape.empty()) {
            object.outline.clear();
        }
        for (const std::string& point : splitWords(shape.attribute("points").value())) {
            const auto x = parseNumber(split(point, ',').front());
            const auto y = parseNumber(split(point, ',').back());
            if (!x || !y) {
                throw document.errorAt(shape, fmt::format("\"{}\" is not a point", point));
            }
            object.outline.push_back({*x, *y});
        }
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
                const TileId first = tilesets_.firstIdOf(document.resolve(tileset.attribute("source")));
                object.tile =
                    object.tile == 0 || first == 0 ? 0 : object.tile + first - document.integer(tileset, "firstgid", 1);
            }
        } catch (const Error& error) {
            opened_.warnings.push_back(fmt::format("An object template could not be read: {}", error.what()));
        }
        return object;
    }

    const Document* document_;
    Area bounds_;
    OpenedMap opened_;
    tiled::Tilesets tilesets_;
    std::map<std::filesystem::path, MapObject> templates_;
};

} // namespace

OpenedMap readTiledMap(MapSource source) {
    const Document document(source.path, source.content);
    OpenedMap opened = MapReader(document).read();
    opened.map.source = std::make_shared<const MapSource>(std::move(source));
    return opened;
}

} // namespace triptych::levels
