#pragma once

#include "core/levels/formats/tiled/wang_sets.h"

namespace triptych::levels::tiled {

/// The role that an element's class or custom properties suggest.
std::optional<Tile> declaredRole(const pugi::xml_node& node);

/// The value of an element's `role` property, or else `otherwise`.
std::string roleNameOf(const pugi::xml_node& node, const std::string& otherwise);

/// Adds an element's custom properties, in place of any with the same name.
void readProperties(const pugi::xml_node& node, std::vector<Property>& properties);

/// Reads an `object` element's size, rotation and shape. What the element leaves unsaid stays as it is.
void readShape(const Document& document, const pugi::xml_node& node, MapObject& object);

/// An `image` element, whole.
Picture pictureOf(const Document& document, const pugi::xml_node& image);

/// Whether a `tileset` element is Triptych's own.
bool isOwnTileset(const pugi::xml_node& tileset);

/// The tilesets of a map, embedded or in their own files. What is missing becomes a placeholder and a warning.
class Tilesets {
public:
    Tilesets(const Document& map, std::vector<std::string>& warnings);

    /// Makes sure that the catalog has an entry for a tile number that the map uses.
    void admit(TileId id);

    const TileCatalog& catalog() const { return catalog_; }
    const std::vector<TerrainSet>& terrains() const { return terrains_; }
    /// The point of a tile object's box that its position refers to.
    MapPoint anchorOf(TileId id) const;
    /// The first number of the tileset in this file. One that only a template uses is read now, and is not offered.
    TileId firstIdOf(const std::filesystem::path& file);
    /// Call once, when all are read.
    void warnOfMissingImages() const;

private:
    struct Entry {
        std::string name;
        std::filesystem::path file;
        MapPoint anchor{0, 1};
    };

    void readExternal(const std::filesystem::path& file, TileId first);
    void readTile(const Document& document, const pugi::xml_node& tile, const TileKind& model, TileKind& kind);
    void read(const Document& document, const pugi::xml_node& tileset, TileId first);
    void readAnimations(const Document& document, const pugi::xml_node& tileset, TileId first);
    void cutSheet(const Document& document, const pugi::xml_node& tileset, TileId first, const TileKind& model);
    /// Like Tiled, it trusts the image over the size that is stated: it may have grown since the tileset was saved.
    Area measure(const Document& document, const pugi::xml_node& image, const Picture& picture);
    std::map<TileId, Entry>::const_iterator entryFor(TileId id) const;

    std::vector<std::string>* warnings_;
    TileCatalog catalog_;
    std::vector<TerrainSet> terrains_;
    std::map<TileId, Entry> entries_; // By first number.
    std::vector<std::filesystem::path> missingImages_;
};

} // namespace triptych::levels::tiled
