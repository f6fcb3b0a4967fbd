#include "core/levels/formats/tiled/tilesets.h"

#include "core/common/random.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/png.h"
#include "core/io/text.h"
#include "core/levels/formats/common/role_guess.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/map/looks.h"
#include "core/levels/map/shapes.h"

#include <fmt/format.h>

namespace triptych::levels::tiled {
namespace {

constexpr int kMostTiles = 100'000;
/// The tiles that only templates use are numbered from here, far above a map's own.
constexpr TileId kFirstBorrowedId = 0x800'0000;

MapPoint anchorFor(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    const auto along = [&](std::string_view low, std::string_view high) {
        return alignment.contains(low) ? 0 : (alignment.contains(high) ? 1 : 0.5);
    };
    return {along("left", "right"), along("top", "bottom")};
}

/// A collision shape that is only a strip along the upper side of its tile is a ledge, and flips turn it with the tile.
void readCollision(const Document& document, const pugi::xml_node& tile, Area size, TileKind& kind) {
    std::vector<MapPoint> points;
    Mask mask;
    for (const pugi::xml_node& node : tile.child("objectgroup").children("object")) {
        MapObject shape{.position = {document.number(node, "x"), document.number(node, "y")}};
        readShape(document, node, shape);
        std::vector<MapPoint> edge = shape.polygon();
        points.append_range(edge);
        for (MapPoint& point : edge) {
            point = {point.x / std::max(1, size.width), point.y / std::max(1, size.height)};
        }
        const bool isPoint = shape.size == MapPoint{} && shape.points.empty();
        mask |= isPoint ? Mask{} : masksOf(edge, shape.shape == MapObject::Shape::Line, {0, 0, 1, 1})[{}];
        kind.role = kind.role.or_else([&] { return declaredRole(node); });
    }
    kind.collision = mask == Mask{} ? std::nullopt : std::optional(mask);
    if (kind.role || points.empty()) {
        return;
    }
    const auto [left, right] = std::ranges::minmax(points, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &MapPoint::y);
    for (const double depth :
         {bottom.y / size.height, 1 - (top.y / size.height), right.x / size.width, 1 - (left.x / size.width)}) {
        kind.roleByUpperSide.push_back(depth <= 0.334 && (left.x < right.x || top.y < bottom.y) ? Tile::Platform
                                                                                                : Tile::Ground);
    }
    kind.role = kind.roleByUpperSide.front();
}

} // namespace

std::string roleNameOf(const pugi::xml_node& node, const std::string& otherwise) {
    return node.child("properties")
        .find_child_by_attribute("name", "role")
        .attribute("value")
        .as_string(otherwise.c_str());
}

void readProperties(const pugi::xml_node& node, std::vector<Property>& properties) {
    for (const pugi::xml_node& element : node.child("properties").children("property")) {
        Property property{.name = element.attribute("name").value(),
                          .type = element.attribute("type").value(),
                          .value = element.attribute("value").as_string(textNodeOf(element).value())};
        property.type = property.type == "string" ? "" : property.type;
        std::erase_if(properties, [&](const Property& other) { return other.name == property.name; });
        properties.push_back(std::move(property));
    }
}

std::optional<Tile> declaredRole(const pugi::xml_node& node) {
    std::optional<Tile> role = guessRole(node.attribute("type").as_string(node.attribute("class").value()));
    for (const pugi::xml_node& property : node.child("properties").children("property")) {
        // "Solid" says the least, so anything else that is said wins over it.
        const auto other = guessRole(property.attribute("name").value(), property.attribute("value").value());
        if (other &&
            (!role || (role == Tile::Air && other != Tile::Air) || (role == Tile::Ground && other != Tile::Air))) {
            role = other;
        }
    }
    return role;
}

void readShape(const Document& document, const pugi::xml_node& node, MapObject& object) {
    using enum MapObject::Shape;
    object.size = {document.number(node, "width", object.size.x), document.number(node, "height", object.size.y)};
    object.rotation = document.number(node, "rotation", object.rotation);
    for (const auto& [name, shape] :
         {std::pair("ellipse", Ellipse), {"capsule", Capsule}, {"polygon", Polygon}, {"polyline", Line}}) {
        const pugi::xml_node element = node.child(name);
        if (!element.empty()) {
            object.shape = shape;
            object.points.clear();
        }
        for (const std::string& point : splitWords(element.attribute("points").value())) {
            const auto x = parseNumber(split(point, ',').front());
            const auto y = parseNumber(split(point, ',').back());
            if (!x || !y || std::abs(*x) + std::abs(*y) > 1e9) {
                throw document.errorAt(element, fmt::format("\"{}\" is not a point", point));
            }
            object.points.push_back({*x, *y});
        }
    }
}

Picture pictureOf(const Document& document, const pugi::xml_node& image) {
    const std::string colour = image.attribute("trans").value();
    Picture picture{.file = document.resolve(image.attribute("source")),
                    .transparent = colour.substr(colour.starts_with('#') ? 1 : 0)};
    const std::string_view source = image.attribute("source").value();
    const std::string_view inside =
        source.starts_with("data:") ? source.substr(source.find(',') + 1) : textNodeOf(image.child("data")).value();
    if (!inside.empty()) {
        picture.file =
            fmt::format("embedded-{:016x}.{}", stableHash(inside),
                        std::string_view(image.attribute("format").value()).starts_with("jp") ? "jpg" : "png");
        if (auto bytes = decodeBase64(inside)) {
            picture.embedded = std::make_shared<const std::string>(std::move(*bytes));
        }
    }
    return picture;
}

bool isOwnTileset(const pugi::xml_node& tileset) {
    return tileset.child("image").attribute("source").value() == kOwnTilesetImage;
}

Tilesets::Tilesets(const Document& map, std::vector<std::string>& warnings) : warnings_(&warnings) {
    for (const pugi::xml_node& tileset : map.root().children("tileset")) {
        const auto first = static_cast<TileId>(map.integer(tileset, "firstgid", 1));
        if (tileset.attribute("source").empty()) {
            read(map, tileset, first);
        } else {
            readExternal(map.resolve(tileset.attribute("source")), first);
        }
    }
}

void Tilesets::readExternal(const std::filesystem::path& file, TileId first) {
    entries_[first] = {.name = file.stem().string(), .file = file};
    try {
        const Document external(file, readFile(file));
        read(external, external.root(), first);
    } catch (const Error& error) {
        warnings_->push_back(
            fmt::format("A tileset could not be read, so its tiles are placeholders: {}", error.what()));
    }
}

void Tilesets::warnOfMissingImages() const {
    if (!missingImages_.empty()) {
        const std::size_t others = missingImages_.size() - 1;
        warnings_->push_back(fmt::format("The image {} is missing{}, so placeholders are shown.",
                                         missingImages_.front().string(),
                                         others > 0 ? fmt::format(", with {} more", others) : ""));
    }
}

void Tilesets::read(const Document& document, const pugi::xml_node& tileset, TileId first) {
    Entry& entry = entries_[first];
    entry.name = tileset.attribute("name").as_string(entry.name.c_str());
    if (std::ranges::count(entries_, entry.name, [](const auto& other) { return other.second.name; }) > 1) {
        entry.name += fmt::format(" ({})", first);
    }
    entry.anchor = anchorFor(tileset.attribute("objectalignment").value());
    if (isOwnTileset(tileset)) {
        TileId id = first;
        for (const auto [tile, joints] : tilesetLooks()) {
            catalog_[id] = {
                .set = entry.name, .name = std::to_string(id - first), .role = tile, .offered = joints == 0};
            ++id;
        }
        return;
    }
    const pugi::xml_node offset = tileset.child("tileoffset");
    TileKind model{
        .set = entry.name, .picture = pictureOf(document, tileset.child("image")), .offered = first < kFirstBorrowedId};
    model.picture->offset = {document.number(offset, "x"), document.number(offset, "y")};
    if (!tileset.child("image").empty()) {
        cutSheet(document, tileset, first, model);
    }
    for (const pugi::xml_node& tile : tileset.children("tile")) {
        const int index = document.integer(tile, "id");
        TileKind& kind = catalog_.try_emplace(first + index, model).first->second;
        kind.name = std::to_string(index);
        readTile(document, tile, model, kind);
    }
    readAnimations(document, tileset, first);
    if (model.offered) {
        terrains_.append_range(readTerrains(document, tileset, first));
    }
}

void Tilesets::readAnimations(const Document& document, const pugi::xml_node& tileset, TileId first) {
    std::map<TileId, std::vector<Frame>> animations;
    for (const pugi::xml_node& tile : tileset.children("tile")) {
        for (const pugi::xml_node& frame : tile.child("animation").children("frame")) {
            const auto shown = catalog_.find(first + document.integer(frame, "tileid"));
            if (shown != catalog_.end() && shown->second.picture) {
                animations[first + document.integer(tile, "id")].push_back(
                    {*shown->second.picture, std::max(0, document.integer(frame, "duration"))});
            }
        }
    }
    // At rest, Tiled shows an animation's first frame, whichever tile that is.
    for (auto& [id, frames] : animations) {
        catalog_[id].picture = frames.front().picture;
        catalog_[id].frames = std::move(frames);
    }
}

void Tilesets::readTile(const Document& document, const pugi::xml_node& tile, const TileKind& model, TileKind& kind) {
    const pugi::xml_node image = tile.child("image");
    Area size{0, 0, document.integer(tile.parent(), "tilewidth"), document.integer(tile.parent(), "tileheight")};
    if (!image.empty()) {
        kind.picture = pictureOf(document, image);
        kind.picture->offset = model.picture->offset;
        const Area whole = measure(document, image, *kind.picture);
        kind.picture->area = {document.integer(tile, "x"), document.integer(tile, "y"),
                              document.integer(tile, "width", whole.width),
                              document.integer(tile, "height", whole.height)};
        size = kind.picture->area.empty() ? size : kind.picture->area;
    }
    kind.role = declaredRole(tile);
    readProperties(tile, kind.properties);
    kind.roleName = roleNameOf(tile, tile.attribute("type").as_string(tile.attribute("class").value()));
    readCollision(document, tile, size, kind);
    if (!kind.role && !image.empty() && !kind.picture->embedded) {
        kind.role = guessRole(kind.picture->file.stem().string());
    }
}

void Tilesets::cutSheet(const Document& document, const pugi::xml_node& tileset, TileId first, const TileKind& model) {
    const Cell tile{document.integer(tileset, "tilewidth"), document.integer(tileset, "tileheight")};
    const int margin = document.integer(tileset, "margin");
    const int spacing = document.integer(tileset, "spacing");
    if (tile.x <= 0 || tile.y <= 0 || spacing < 0 || margin < 0 ||
        std::max({tile.x, tile.y, spacing, margin}) > 10'000) {
        throw document.errorAt(tileset, fmt::format("tileset \"{}\" has no usable tile size", model.set));
    }
    const Area sheet = measure(document, tileset.child("image"), *model.picture);
    const auto along = [&](std::int64_t pixels, int side) {
        return std::clamp<std::int64_t>((pixels - margin + spacing) / (side + spacing), 0, kMostTiles);
    };
    const int columns = std::max(1, static_cast<int>(along(sheet.width, tile.x)));
    // Tiles beyond the most that a map's palette holds become placeholders.
    const std::int64_t count = std::min(columns * along(sheet.height, tile.y), kMostTiles - std::ssize(catalog_));
    for (int index = 0; index < count; ++index) {
        TileKind& kind = catalog_[first + index] = model;
        kind.name = std::to_string(index);
        kind.picture->area = {margin + (index % columns * (tile.x + spacing)),
                              margin + (index / columns * (tile.y + spacing)), tile.x, tile.y};
    }
}

Area Tilesets::measure(const Document& document, const pugi::xml_node& image, const Picture& picture) {
    std::error_code ignored;
    const bool onDisk = !picture.embedded && is_regular_file(picture.file, ignored);
    if (!onDisk && !picture.embedded && !std::ranges::contains(missingImages_, picture.file)) {
        missingImages_.push_back(picture.file);
    }
    if (const auto png =
            picture.embedded ? sizeOfPng(*picture.embedded) : sizeOfPng(onDisk ? readFile(picture.file) : "")) {
        return {0, 0, static_cast<int>(png->width), static_cast<int>(png->height)};
    }
    return {0, 0, document.integer(image, "width"), document.integer(image, "height")};
}

std::map<TileId, Tilesets::Entry>::const_iterator Tilesets::entryFor(TileId id) const {
    const auto next = entries_.upper_bound(withoutFlips(id));
    return next == entries_.begin() ? entries_.end() : std::prev(next);
}

void Tilesets::admit(TileId id) {
    if (id = withoutFlips(id); id != 0 && !catalog_.contains(id)) {
        const auto entry = entryFor(id);
        const bool known = entry != entries_.end();
        catalog_[id] = {.set = known ? entry->second.name : "missing",
                        .name = std::to_string(known ? id - entry->first : id),
                        .picture = Picture{},
                        .offered = id < kFirstBorrowedId};
    }
}

MapPoint Tilesets::anchorOf(TileId id) const {
    const auto entry = entryFor(id);
    return entry == entries_.end() ? Entry{}.anchor : entry->second.anchor;
}

TileId Tilesets::firstIdOf(const std::filesystem::path& file) {
    const auto found = std::ranges::find(entries_, file, [](const auto& entry) { return entry.second.file; });
    if (found != entries_.end()) {
        return found->first;
    }
    const TileId first = kFirstBorrowedId + (static_cast<TileId>(entries_.size()) * kMostTiles);
    readExternal(file, first);
    return first;
}

} // namespace triptych::levels::tiled
