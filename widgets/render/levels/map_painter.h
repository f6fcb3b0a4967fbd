#pragma once

#include "core/levels/map/map.h"
#include "widgets/render/levels/tile_art.h"

#include <QColor>
#include <QRectF>

#include <chrono>

class QPainter;

namespace triptych::levels {

/// Draws maps, in their own tilesets or in Triptych's art. It keeps the images that it has loaded.
///
/// Everything is drawn with the map's top left corner at the painter's origin, and with cells of the size given.
class MapPainter {
public:
    /// The size of the map's cells when they are `width` wide.
    static QSizeF cellSize(const Map& map, double width) { return {width, width * map.tileHeight / map.tileWidth}; }
    static QRectF boxOf(Area area, QSizeF cell) {
        return {area.x * cell.width(), area.y * cell.height(), area.width * cell.width(), area.height * cell.height()};
    }

    /// The map's background colour, or for Triptych's art a sky, by day or at dusk.
    static void paintSky(QPainter& painter, const Map& map, QSizeF cell, bool dusk);

    /// The colour that tells an object's kind from others.
    static QColor colourOf(const MapObject& object);

    /// `outlines` also shows objects that have no picture, as an editor needs. Animated tiles are drawn as they are at
    /// `time`. Returns how much longer the picture holds, if any of them was in it.
    std::optional<std::chrono::milliseconds> paint(QPainter& painter, const Map& map, Area visible, QSizeF cell,
                                                   bool outlines = true, std::chrono::milliseconds time = {});
    /// An object of a layer, in the map's own pixels.
    void paintObject(QPainter& painter, const Map& map, const Layer& layer, const MapObject& object, bool outlines);
    /// An object's whole shape in the art of a kind, with the painter's origin at its position.
    void paintPiece(QPainter& painter, const Map& map, const MapObject& object, Tile role);
    /// A tile as it stands in a cell.
    void paintTile(QPainter& painter, const Map& map, TileId id, const QRectF& cell, QRgb tint = kNoTint);
    /// Draws a game's kinds, in its art or Triptych's. `origin` is the map cell of the grid's first cell.
    void paintRoles(QPainter& painter, const Definition& game, const TileGrid& tiles, Area visible, QSizeF cell,
                    Cell origin = {});
    /// One kind, standing in a cell.
    void paintLook(QPainter& painter, const Definition& game, Look look, const QRectF& cell);
    static void paintArt(QPainter& painter, const QImage& image, const Art& art, const QRectF& cell);
    /// One tile, fitted into a box.
    void paintSwatch(QPainter& painter, const Map& map, TileId id, Tile role, const QRectF& box);

    /// A picture of part of a map, on its sky.
    QImage render(const Map& map, Area area, double cellWidth, bool dusk = false);

    TileArt& art() { return art_; }
    /// Makes it read the tileset images again.
    void forgetImages() {
        images_.clear();
        art_.forgetFiles();
    }

private:
    /// The pictures that a layer's rules gave, and what they gave them for.
    struct RuleArt {
        std::weak_ptr<const AutoRules> rules;
        std::vector<IdGrid> grids;
        std::vector<Decal> decals;
        std::set<Cell> cells; ///< Those that got any.
    };

    const RuleArt& ruleArtOf(const Map& map, const Layer& layer);
    const Picture& pictureNow(const TileKind& kind);
    void paintCells(QPainter& painter, const Map& map, const Layer& layer, Area visible, QSizeF cell);
    void paintBackdrop(QPainter& painter, const Map& map, const Layer& layer, Area visible);
    void paintDecals(QPainter& painter, const Map& map, const Layer& layer, Area visible, QSizeF cell);
    void paintPicture(QPainter& painter, const Picture& picture, TileId flips, const QRectF& box, QRgb tint = kNoTint);
    const QImage& imageOf(const Picture& picture, QRgb tint);

    TileArt art_;
    std::map<const AutoRules*, RuleArt> ruleArt_;
    std::chrono::milliseconds time_{};                  ///< Of the picture that is being painted.
    std::optional<std::chrono::milliseconds> holdsFor_; ///< And how long what is in it so far stays as it is.
    std::map<std::tuple<std::string, std::string, QRgb>, QImage> images_; // By file, transparent colour and tint.
};

} // namespace triptych::levels
