#include "widgets/render/levels/world_painter.h"

#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

#include <QPainter>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

/// What stays in a cell once whatever moves has left it.
Tile restingTile(const Terrain& terrain, Cell cell) {
    const Tile tile = terrain.at(cell);
    if (tile == Tile::Air || isEnemy(tile) || isHidden(tile) || tile == Tile::Start) {
        const bool stoodOnBackdrop =
            terrain.course().tileAt(cell) != Tile::Air && terrain.at({cell.x, cell.y - 1}) == Tile::Backdrop;
        return stoodOnBackdrop ? Tile::Backdrop : Tile::Air;
    }
    return tile;
}

int pixelsFor(const QPainter& painter, double width) {
    return qRound(width * painter.deviceTransform().m11());
}

/// Draws a picture of so many cells a side, standing on a body's feet.
void paintOnFeet(QPainter& painter, const QImage& image, const Body& body, QSizeF size, QSizeF cell, bool mirrored) {
    const QPainterStateGuard guard(&painter);
    painter.translate(body.x / kTileSize * cell.width(), (body.y + 1) / kTileSize * cell.height());
    painter.scale(mirrored ? -1 : 1, 1);
    painter.drawImage(QRectF({-size.width() / 2, -size.height()}, size), image);
}

} // namespace

WorldPainter::WorldPainter(MapPainter& painter, Map map)
    : painter_(&painter), scenery_(std::move(map)), shown_(flatten(scenery_).tiles) {}

void WorldPainter::paint(QPainter& painter, const World& world, Area visible, QSizeF cell) {
    followTerrain(world, visible);
    const auto paintActors = [&](bool flowers) {
        for (const Actor& actor : world.actors()) {
            if ((actor.kind == ActorKind::Flower) == flowers) {
                paintActor(painter, actor, cell);
            }
        }
    };
    if (scenery_.hasOwnArt()) {
        paintActors(true); // Behind their pipes.
        painter_->paintRoles(painter, shown_, visible, cell);
    } else {
        painter_->paint(painter, scenery_, visible, cell, false);
        paintActors(true);
    }
    paintSleepers(painter, world, visible, cell);
    paintActors(false);
    paintPlayer(painter, world, cell);
}

void WorldPainter::followTerrain(const World& world, Area visible) {
    const bool ownArt = scenery_.hasOwnArt();
    bool changed = false;
    visible.intersected(shown_.area()).forEach([&](Cell cell) {
        Tile tile = restingTile(world.terrain(), cell);
        tile = ownArt && tile == Tile::FlowerPipe ? Tile::Pipe : tile; // The flower is an actor now.
        changed = std::exchange(shown_[cell], tile) != tile || changed;
    });
    if (changed && !ownArt) {
        applyRoles(scenery_, shown_);
    }
}

/// Enemies wake only near the player. A wider view shows them faintly until then, so that none comes from nowhere.
void WorldPainter::paintSleepers(QPainter& painter, const World& world, Area visible, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    painter.setOpacity(0.45);
    for (const Cell home : world.course().spawnsIn(visible)) {
        const Tile tile = world.course().tileAt(home);
        if (isEnemy(tile) && !world.activeArea().contains(home) &&
            !std::ranges::contains(world.actors(), home, &Actor::origin)) {
            painter.drawImage(MapPainter::boxOf({home.x, home.y, 1, 1}, cell),
                              painter_->art().image(Look{tile}, pixelsFor(painter, cell.width())));
        }
    }
}

void WorldPainter::paintActor(QPainter& painter, const Actor& actor, QSizeF cell) {
    const int pixels = pixelsFor(painter, cell.width());
    const auto after = [&](ActorKind first) { return std::to_underlying(actor.kind) - std::to_underlying(first); };
    const Tile firstEnemy = actor.winged ? Tile::WingedWalker : Tile::Walker;
    const QImage& image =
        actor.kind <= ActorKind::Spiky
            ? painter_->art().image(Look{static_cast<Tile>(std::to_underlying(firstEnemy) + after(ActorKind::Walker))},
                                    pixels)
            : painter_->art().image(static_cast<Sprite>(std::to_underlying(Sprite::Flower) + after(ActorKind::Flower)),
                                    pixels);
    paintOnFeet(painter, image, actor, cell, cell, actor.facing > 0);
}

void WorldPainter::paintPlayer(QPainter& painter, const World& world, QSizeF cell) {
    constexpr double kDrawnHeight = 12; // Of the sprite's 16 pixels, the player's box is this tall.
    const Player& player = world.player();
    if (player.invulnerableTicks % 4 >= 2) {
        return;
    }
    const bool midStride = std::abs(player.vx) > 0.5F && static_cast<int>(player.x / 12) % 2 == 0;
    const Sprite onFoot = midStride ? Sprite::HeroStriding : Sprite::HeroStanding;
    const QSizeF size = cell * (player.height / kDrawnHeight);
    const QImage& image =
        painter_->art().image(player.onGround ? onFoot : Sprite::HeroJumping, pixelsFor(painter, size.width()));
    paintOnFeet(painter, image, player, size, cell, player.facing < 0);
}

} // namespace triptych::levels
