#pragma once

#include "core/levels/level.h"
#include "core/levels/map/id_grid.h"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace triptych::levels {

/// A point in a map's own pixels.
struct MapPoint {
    double x = 0;
    double y = 0;

    bool operator==(const MapPoint&) const = default;
    MapPoint operator+(MapPoint other) const { return {x + other.x, y + other.y}; }
    MapPoint operator-(MapPoint other) const { return {x - other.x, y - other.y}; }
};

/// A rectangle of an image file.
struct Picture {
    std::filesystem::path file;
    Area area;               ///< In pixels; empty for the whole image.
    std::string transparent; ///< A colour to treat as clear, as RRGGBB; or empty.
    MapPoint offset;
    std::shared_ptr<const std::string>
        embedded; ///< The image's bytes if the map holds them; `file` then only names it.

    bool operator==(const Picture&) const = default;
};

/// One step of an animated tile.
struct Frame {
    Picture picture;
    int milliseconds = 0;
};

/// A custom property, or a field of an entity.
struct Property {
    std::string name;
    std::string type; ///< As its format spells it; empty for plain text.
    std::string value;

    bool operator==(const Property&) const = default;
};

/// One kind of tile that a map can hold.
struct TileKind {
    std::string set;                ///< The tileset, or whatever else groups it in the palette.
    std::string name;               ///< Unique within the set.
    std::optional<Tile> role;       ///< As far as the file tells.
    std::optional<Picture> picture; ///< Without one it is drawn in Triptych's own art, by its role.
    bool offered = true;            ///< False for a mere variant of another kind, which the palette leaves out.
    /// If its collision shape gave it its role: the role with its top, bottom, left and right side uppermost.
    std::vector<Tile> roleByUpperSide;
    std::string roleName;          ///< What the file calls it, which may be one of a game's own kinds.
    std::optional<Mask> collision; ///< Without one, it takes its whole cell.
    std::vector<Property> properties;
    std::vector<Frame> frames; ///< If it is animated. `picture` is then the first.
    std::string colour;        ///< #RRGGBB, for one that has no picture; or empty.

    /// Its role when it is flipped as `id` says.
    std::optional<Tile> roleAs(TileId id) const;
    /// Names it in `Map::roles`.
    std::string key() const { return "tile:" + set + "/" + name; }
};

using TileCatalog = std::map<TileId, TileKind>;

/// Something placed freely on an object layer.
struct MapObject {
    enum class Shape : std::uint8_t { Box, Ellipse, Capsule, Polygon, Line };
    /// The `key` of a layer, and the `id` of an object on it.
    struct Original {
        int layer = -1;
        int id = 0;

        bool operator==(const Original&) const = default;
    };

    int id = 0; ///< Its place in its layer of the file, from 1; zero if it is new.
    std::string type;
    std::string name;
    MapPoint position; ///< The point that it rotates about.
    MapPoint size;
    MapPoint anchor;     ///< Where `position` lies in its box, from (0, 0) at the top left to (1, 1).
    double rotation = 0; ///< Degrees clockwise.
    Shape shape = Shape::Box;
    std::vector<MapPoint> points; ///< Of a polygon or line, relative to `position`.
    TileId tile = 0;
    std::optional<Tile> role; ///< As far as the file tells.
    std::string roleName;     ///< Its `role` property, which may name one of a game's own kinds.
    bool visible = true;
    std::vector<Property> properties;
    std::string uid;   ///< What its file knows it by, across saves. Empty if it is new.
    Original original; ///< The object of the file that it is, or is a copy of.

    bool operator==(const MapObject&) const = default;
    /// Its edge before rotation, relative to `position`.
    std::vector<MapPoint> outline() const;
    /// Its edge in the layer's pixels.
    std::vector<MapPoint> polygon() const;
};

/// A picture that another editor placed by rule, and that Triptych only shows.
struct Decal {
    MapPoint position;
    TileId tile = 0;
    float opacity = 1;

    bool operator==(const Decal&) const = default;
};

inline constexpr std::uint32_t kNoTint = 0xFFFF'FFFFU;

struct AutoRules;
struct ObjectClass;
struct TerrainSet;

struct Layer {
    enum class Kind : std::uint8_t { Tiles, Objects, Scenery };

    Kind kind = Kind::Tiles;
    int key = -1; ///< Its place among the layers of the file; negative if it is new.
    std::string name;
    bool visible = true;
    double opacity = 1;
    std::uint32_t tint = kNoTint; ///< ARGB, by which its pictures are multiplied.
    bool topDown = false;         ///< Whether lower objects are drawn over higher ones, whatever their order.
    MapPoint offset;
    std::optional<Tile> role; ///< Of what it holds, as far as the file tells. `Air` means decoration.
    std::string onlySet;      ///< If not empty, the only set whose tiles it can hold.
    IdGrid cells;
    std::vector<MapObject> objects;
    std::optional<Picture> picture;
    bool repeatsAcross = false;
    bool repeatsDown = false;
    std::shared_ptr<const std::vector<Decal>> decals;
    IdGrid cellsUnderDecals; ///< The cells that the decals were made for; where they differ, the decals are stale.
    std::shared_ptr<const AutoRules> rules; ///< If it has any, they make its decals anew.
    std::vector<int> groups;                ///< A number for each of the groups that it is in, from the outermost.

    bool operator==(const Layer&) const = default;
};

/// A role that was concluded from a map as a whole.
struct Guess {
    std::string role; ///< The key of a kind; empty if what the file tells of each thing stands.
    std::string reason;
    bool doubtful = false;
    std::string subject; ///< What there is to confirm, such as `the layer "Decor"`.
};

/// Guesses by the same keys as corrections.
using Guesses = std::map<std::string, Guess>;

/// Where a room touches the one that play comes from, or goes on to.
struct Join {
    std::string room;
    Area edge; ///< Its own outermost cells along that room.
    bool isOnlyWay = false;
};

enum class MapFormat : std::uint8_t { Text, Tmx, TiledJson, Ldtk };

/// The file that a map came from. Saving patches it, so that what Triptych does not understand survives.
struct MapSource {
    MapFormat format = MapFormat::Tmx;
    std::filesystem::path path; ///< Empty for a new map.
    std::string content;        ///< The whole file.
    std::string part;           ///< Which level of the file, if it has several.
    char blank = '-';           ///< In text, the symbol of an empty cell.
    bool vglc = false;          ///< Whether the text keeps to the symbols of the Video Game Level Corpus.
    /// The other file without which it cannot be read: a text level's legend, or an LDtk level's own file.
    std::filesystem::path companion;
    std::string companionContent;
    std::vector<Tile> entityRoles; ///< Those for which an LDtk project has an entity that the level can take.
    std::optional<Join> wayIn;
    std::optional<Join> wayOn;
};

/// A level as the designer edits it: layers of tiles and objects, with their art. A copy is cheap.
struct Map {
    int width = 0;
    int height = 0;
    int tileWidth = 16;
    int tileHeight = 16;
    Cell origin;               ///< The file's coordinates of cell (0, 0); not zero in an infinite map.
    std::string background;    ///< #RRGGBB or #AARRGGBB, or empty.
    Cell drawingStep{1, 1};    ///< The directions in which columns and rows are drawn, which matters to large tiles.
    std::vector<Layer> layers; ///< From the back to the front.
    std::shared_ptr<const TileCatalog> catalog = std::make_shared<const TileCatalog>();
    std::shared_ptr<const std::vector<TerrainSet>> terrains; ///< Null if it has none.
    std::shared_ptr<const std::vector<ObjectClass>> classes; ///< Null unless its objects must be of these.
    /// The designer's corrections: the key of a kind, by tile, layer or object key.
    std::map<std::string, std::string> roles;
    std::shared_ptr<const Guesses> guesses = std::make_shared<const Guesses>();
    /// Nothing else here depends on it, so a map can change games and lose nothing.
    SharedDefinition game = standardGame();
    Movement movement;
    std::optional<Win> win;      ///< In place of the game's own.
    std::set<int> lockedColumns; ///< Suggestions leave these alone.
    std::shared_ptr<const MapSource> source = std::make_shared<const MapSource>();

    bool operator==(const Map&) const = default;
    Area area() const { return {0, 0, width, height}; }
    const TileKind* kindOf(TileId id) const;
    /// LDtk levels have neighbours and rule-made tiles, so only LDtk can resize them.
    bool resizable() const { return source->format != MapFormat::Ldtk; }
    /// Whether it is drawn in Triptych's art, and painted with roles rather than with pictures.
    bool hasOwnArt() const;
    /// Whether it was made for another game, with that game's tiles and objects.
    bool isForeign() const { return source->format != MapFormat::Text && !hasOwnArt(); }
    /// By how many whole cells a layer's offset moves it.
    Cell shiftOf(const Layer& layer) const;
};

} // namespace triptych::levels
