#pragma once

#include "core/levels/physics/world.h"
#include "widgets/render/levels/map_painter.h"

namespace triptych::levels {

/// Draws moments of play on a map, in the coordinates of MapPainter.
class WorldPainter {
public:
    /// `painter` must outlive this.
    WorldPainter(MapPainter& painter, Map map);

    /// Draws the tiles as play has left them, all that moves, and the player. The sky is the caller's to draw.
    void paint(QPainter& painter, const World& world, Area visible, QSizeF cell);

private:
    void followTerrain(const World& world, Area visible);
    void paintSleepers(QPainter& painter, const World& world, Area visible, QSizeF cell);
    void paintActor(QPainter& painter, const Actor& actor, QSizeF cell);
    void paintPlayer(QPainter& painter, const World& world, QSizeF cell);

    MapPainter* painter_;
    Map scenery_; // The map without what moves or has been taken.
    TileGrid shown_;
};

} // namespace triptych::levels
