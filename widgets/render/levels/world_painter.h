#pragma once

#include "widgets/render/levels/map_painter.h"
#include "widgets/render/scene.h"

namespace triptych::levels {

/// Draws play on a map, under whichever game, through a camera that follows the hero.
class WorldPainter final : public play::Scene {
public:
    /// `painter` must outlive this.
    WorldPainter(MapPainter& painter, Map map, bool dusk) : painter_(&painter), map_(std::move(map)), dusk_(dusk) {}

    void restart(const play::Simulation& world) override;
    void step(play::Simulation& world, Buttons buttons) override;
    void paint(QPainter& painter, const play::Simulation& world, const QRectF& box) override;

    /// Takes in what play has done to the tiles, as far as they are `visible`.
    void followTerrain(std::span<const play::Change> changes, Area visible);
    /// All that does not move, with the map's top left corner at the painter's origin.
    void paintTerrain(QPainter& painter, const play::Simulation& world, Area visible, QSizeF cell);

private:
    Tile restingTile(Cell cell) const;
    void paintWaterBehindPieces(QPainter& painter, const play::Simulation& world, Area visible, QSizeF cell);
    void paintShapes(QPainter& painter, QSizeF cell);
    void paintThing(QPainter& painter, const play::Thing& thing, QSizeF cell);
    void paintHero(QPainter& painter, const play::Hero& hero, QSizeF cell);

    MapPainter* painter_;
    Map map_;
    bool dusk_;
    TileGrid unpictured_;       // What a game's own map has no picture of.
    std::vector<Layer> shapes_; // The objects that are drawn as they are, and not as tiles.
    Map scenery_;               // The map without what moves or has been taken.
    TileGrid tiles_;            // As play has left them.
    TileGrid shown_;
    double cameraRow_ = 0;
};

} // namespace triptych::levels
