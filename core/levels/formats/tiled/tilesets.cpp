#include "core/levels/formats/tiled/tilesets.h"

#include "core/io/files.h"
#include "core/io/png.h"
#include "core/io/text.h"
#include "core/levels/formats/role_guess.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/map/looks.h"

#include <fmt/format.h>

namespace triptych::levels::tiled {
namespace {

constexpr int kMostTiles = 100'000;

MapPoint anchorFor(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    const auto along = [&](std::string_view low, std::string_view high) {
        return alignment.contains(low) ? 0 : (alignment.contains(high) ? 1 : 0.5);
    };
    return {along("left", "right"), along("top", "bottom")};
}

/// A collision shape that is only a strip along the top of its tile is a ledge.
std::optional<Tile> roleOfShapes(const pugi::xml_node& tile, int tileHeight) {
    const pugi::xml_node shape = tile.child("objectgroup").child("object");
    if (shape.empty()) {
        return std::nullopt;
    }
    const auto number = [&](const char* name) { return parseNumber(shape.attribute(name).value()).value_or(0); };
    const bool strip = number("height") > 0 && number("y") + number("height") <= tileHeight / 3.0;
    return declaredRole(shape).value_or(strip && shape.next_sibling("object").empty() ? Tile::Platform : Tile::Ground);
}

} // namespace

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

Picture pictureOf(const Document& document, const pugi::xml_node& image) {
    const std::string colour = image.attribute("trans").value();
    return {.file = document.resolve(image.attribute("source")),
            .transparent = colour.substr(colour.starts_with('#') ? 1 : 0)};
}

bool isOwnTileset(const pugi::xml_node& tileset) {
    return tileset.child("image").attribute("source").value() == kOwnTilesetImage;
}

Tilesets::Tilesets(const Document& map, std::vector<std::string>& warnings) {
    for (const pugi::xml_node& tileset : map.root().children("tileset")) {
        const auto first = static_cast<TileId>(map.integer(tileset, "firstgid", 1));
        if (tileset.attribute("source").empty()) {
            read(map, tileset, first);
            continue;
        }
        const std::filesystem::path file = map.resolve(tileset.attribute("source"));
        entries_[first] = {.name = file.stem().string(), .file = file};
        try {
            const Document external(file, readFile(file));
            read(external, external.root(), first);
        } catch (const Error& error) {
            warnings.push_back(
                fmt::format("A tileset could not be read, so its tiles are placeholders: {}", error.what()));
        }
    }
    if (!missingImages_.empty()) {
        const std::size_t others = missingImages_.size() - 1;
        warnings.push_back(fmt::format("The image {} is missing{}, so placeholders are shown.",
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
    TileKind model{.set = entry.name, .picture = pictureOf(document, tileset.child("image"))};
    model.picture->offset = {document.number(offset, "x"), document.number(offset, "y")};
    if (!tileset.child("image").empty()) {
        cutSheet(document, tileset, first, model);
    }
    for (const pugi::xml_node& tile : tileset.children("tile")) {
        const int index = document.integer(tile, "id");
        TileKind& kind = catalog_.try_emplace(first + index, model).first->second;
        kind.name = std::to_string(index);
        kind.role =
            declaredRole(tile).or_else([&] { return roleOfShapes(tile, document.integer(tileset, "tileheight")); });
        if (const pugi::xml_node image = tile.child("image"); !image.empty()) {
            kind.picture = pictureOf(document, image);
            kind.picture->offset = model.picture->offset;
            kind.picture->area = {document.integer(tile, "x"), document.integer(tile, "y"),
                                  document.integer(tile, "width", document.integer(image, "width")),
                                  document.integer(tile, "height", document.integer(image, "height"))};
            kind.role = kind.role.or_else([&] { return guessRole(kind.picture->file.stem().string()); });
            checkImage(kind.picture->file);
        }
    }
}

void Tilesets::cutSheet(const Document& document, const pugi::xml_node& tileset, TileId first, const TileKind& model) {
    checkImage(model.picture->file);
    const pugi::xml_node image = tileset.child("image");
    const Cell tile{document.integer(tileset, "tilewidth"), document.integer(tileset, "tileheight")};
    const int margin = document.integer(tileset, "margin");
    const int spacing = document.integer(tileset, "spacing");
    if (tile.x <= 0 || tile.y <= 0 || spacing < 0 || margin < 0 ||
        std::max({tile.x, tile.y, spacing, margin}) > 10'000) {
        throw document.errorAt(tileset, fmt::format("tileset \"{}\" has no usable tile size", model.set));
    }
    // Like Tiled, trust the image over the stated size: it may have grown since the tileset was saved.
    std::error_code missing;
    const auto png = sizeOfPng(is_regular_file(model.picture->file, missing) ? readFile(model.picture->file) : "");
    const std::int64_t width = png ? std::int64_t{png->width} : document.integer(image, "width");
    const std::int64_t height = png ? std::int64_t{png->height} : document.integer(image, "height");
    const auto along = [&](std::int64_t pixels, int side) {
        return std::clamp<std::int64_t>((pixels - margin + spacing) / (side + spacing), 0, kMostTiles);
    };
    const int columns = std::max(1, static_cast<int>(along(width, tile.x)));
    // Tiles beyond the most that a map's palette holds become placeholders.
    const std::int64_t count = std::min(columns * along(height, tile.y), kMostTiles - std::ssize(catalog_));
    for (int index = 0; index < count; ++index) {
        TileKind& kind = catalog_[first + index] = model;
        kind.name = std::to_string(index);
        kind.picture->area = {margin + (index % columns * (tile.x + spacing)),
                              margin + (index / columns * (tile.y + spacing)), tile.x, tile.y};
    }
}

void Tilesets::checkImage(const std::filesystem::path& image) {
    if (std::error_code ignored; !is_regular_file(image, ignored) && !std::ranges::contains(missingImages_, image)) {
        missingImages_.push_back(image);
    }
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
                        .picture = Picture{}};
    }
}

MapPoint Tilesets::anchorOf(TileId id) const {
    const auto entry = entryFor(id);
    return entry == entries_.end() ? Entry{}.anchor : entry->second.anchor;
}

TileId Tilesets::firstIdOf(const std::filesystem::path& file) const {
    const auto found = std::ranges::find(entries_, file, [](const auto& entry) { return entry.second.file; });
    return found == entries_.end() ? 0 : found->first;
}

} // namespace triptych::levels::tiled
