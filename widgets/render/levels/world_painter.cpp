#include "widgets/render/levels/world_painter.h"

#include "core/levels/map/editing.h"
#include "core/levels/map/level_builder.h"
#include "core/levels/map/movers.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"

#include <QPainter>
#include <QPainterStateGuard>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kRowsInView = 16;

/// Where a view of this length begins, if it is centred on a point but keeps within the level.
double viewStart(double centre, double view, double level) {
    return view >= level ? (level - view) / 2 : std::clamp(centre - (view / 2), 0.0, level - view);
}

/// Moves the painter's origin to a body's feet, and returns a cell that stands there.
QRectF standOn(QPainter& painter, const play::Body& body, QSizeF cell, bool mirrored) {
    painter.translate(body.x / kTileSize * cell.width(), (body.y + 1) / kTileSize * cell.height());
    painter.scale(mirrored ? -1 : 1, 1);
    return {{-cell.width() / 2, -cell.height()}, cell};
}

/// Whether an object has a shape that Triptych's tiles cannot show.
bool isFreelyShaped(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    const Kind& kind = map.game->kind(role);
    const std::vector<MapPoint> edge = edgeInCells(map, layer, object);
    const Area cells = cellsAround(edge);
    const bool isBlock = cornersOf(edge) == std::pair(MapPoint{1.0 * cells.x, 1.0 * cells.y},
                                                      MapPoint{1.0 * cells.right(), 1.0 * cells.bottom()});
    return LevelBuilder::canBePartial(kind) && cornersOf(edge).first != cornersOf(edge).second &&
           (!isBlock || !object.points.empty() || (kind.has(Sloped) && cells.width * cells.height > 1));
}

/// Whether only Triptych can show an object: it has no picture, and is not merely the outline of what the tiles show.
bool needsStandIn(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    const Kind& kind = map.game->kind(role);
    if (object.tile != 0 || !fillsItsShape(kind)) {
        return false;
    }
    const std::vector<Cell> cells = cellsOf(map, layer, object, role);
    const auto isDrawnBy = [&](const Layer& other) {
        return other.visible &&
               2 * std::ranges::count_if(cells,
                                         [&](Cell cell) { return other.cells.at(cell - map.shiftOf(other)) != 0; }) >=
                   std::ssize(cells);
    };
    return kind.has(Locked | Crumbling | Springy | Harmful) || std::ranges::none_of(map.layers, isDrawnBy);
}

/// Whether a layer is drawn with markings that its game never shows.
bool isOnlyForCollision(const Map& map, const Layer& layer) {
    TileId some = 0;
    layer.cells.area().forEach([&](Cell cell) { some = std::max(some, withoutFlips(layer.cells.at(cell))); });
    const TileKind* kind = map.kindOf(some);
    return kind != nullptr && kind->picture && map.guesses->contains(kind->key()) &&
           map.guesses->at(kind->key()).role != "none";
}

} // namespace

void WorldPainter::restart(const play::Simulation& world) {
    scenery_ = map_;
    shapes_.clear();
    std::vector<Cell> bare;
    for (auto [layer, kept] : std::views::zip(map_.layers, scenery_.layers)) {
        Layer& shapes = shapes_.emplace_back(layer);
        kept.visible = layer.visible && !isOnlyForCollision(map_, layer);
        kept.objects = shapes.objects = {};
        for (const MapObject& object : layer.objects) {
            const Tile role = roleOf(map_, layer, object);
            const bool isOurs = map_.hasOwnArt() || needsStandIn(map_, layer, object, role);
            if (moverOf(map_, layer, object, role)) {
                continue;
            }
            if (isOurs && isFreelyShaped(map_, layer, object, role)) {
                shapes.objects.push_back(object);
            } else {
                kept.objects.emplace_back(object).visible &= !isOurs && role != Tile::Start;
                bare.append_range(isOurs ? cellsOf(map_, layer, object, role) : std::vector<Cell>());
            }
        }
    }
    shown_ = tiles_ = flatten(scenery_).tiles;
    unpictured_ = TileGrid(map_.width, map_.height);
    for (const Cell cell : bare) {
        unpictured_.set(cell, tiles_.at(cell));
    }
    cameraRow_ = world.hero().y / kTileSize;
}

void WorldPainter::step(play::Simulation& world, Buttons buttons) {
    world.step(buttons);
    cameraRow_ =
        std::lerp<double>(cameraRow_, world.hero().y / kTileSize, 0.2 / std::max(1.0F, world.arena().ticksPerBeat()));
}

void WorldPainter::paint(QPainter& painter, const play::Simulation& world, const QRectF& box) {
    const play::Hero hero = world.hero();
    const QSizeF cell = MapPainter::cellSize(
        map_, std::max(4.0, std::floor(box.height() / kRowsInView * map_.tileWidth / map_.tileHeight)));
    const QSizeF level = MapPainter::boxOf(map_.area(), cell).size();
    const QPoint corner = QPointF(viewStart(hero.x / kTileSize * cell.width(), box.width(), level.width()),
                                  viewStart(cameraRow_ * cell.height(), box.height(), level.height()))
                              .toPoint();
    const Area visible{qFloor(corner.x() / cell.width()), qFloor(corner.y() / cell.height()),
                       qCeil(box.width() / cell.width()) + 1, qCeil(box.height() / cell.height()) + 1};
    painter.translate(box.topLeft() - corner);
    MapPainter::paintSky(painter, map_, cell, dusk_);

    followTerrain(world.changes(), visible);
    std::vector<play::Thing> things;
    world.listThings(things);
    const auto paintThings = [&](bool behind) {
        for (const play::Thing& thing : things) {
            if (thing.behind == behind) {
                paintThing(painter, thing, cell);
            }
        }
    };
    if (map_.hasOwnArt()) {
        paintThings(true);
    }
    paintTerrain(painter, world, visible, cell);
    if (!map_.hasOwnArt()) {
        paintThings(true);
    }
    // Things wake only near the hero. A wider view shows them faintly until then, so that none comes from nowhere.
    painter.setOpacity(0.45);
    for (const play::Thing& sleeper : world.sleepersIn(visible)) {
        paintThing(painter, sleeper, cell);
    }
    painter.setOpacity(1);
    paintThings(false);
    paintHero(painter, hero, cell);
}

void WorldPainter::paintTerrain(QPainter& painter, const play::Simulation& world, Area visible, QSizeF cell) {
    if (map_.hasOwnArt()) {
        paintWaterBehindPieces(painter, world, visible, cell);
        painter_->paintRoles(painter, *map_.game, shown_, visible, cell);
        paintShapes(painter, cell);
        return;
    }
    const std::chrono::milliseconds time(std::lround(1000.0 * world.tick() / world.arena().ticksPerSecond()));
    painter_->paint(painter, scenery_, visible, cell, false, time);
    paintShapes(painter, cell);
    unpictured_.area().intersected(visible).forEach(
        [&](Cell at) { unpictured_[at] = unpictured_[at] == shown_[at] ? shown_[at] : Tile::Air; });
    painter_->paintRoles(painter, *map_.game, unpictured_, visible, cell);
}

void WorldPainter::paintWaterBehindPieces(QPainter& painter, const play::Simulation& world, Area visible, QSizeF cell) {
    const Tile water = *map_.game->kindNamed("water");
    visible.intersected(shown_.area()).forEach([&](Cell at) {
        if (world.arena().surfaces()[at] == play::Surface::Water && !map_.game->kind(shown_[at]).has(Liquid)) {
            painter_->paintLook(painter, *map_.game, {water}, MapPainter::boxOf({at.x, at.y, 1, 1}, cell));
        }
    });
}

void WorldPainter::paintShapes(QPainter& painter, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    painter.scale(cell.width() / map_.tileWidth, cell.height() / map_.tileHeight);
    for (const Layer& layer : shapes_) {
        painter.translate(layer.offset.x, layer.offset.y);
        for (const MapObject& object : layer.objects) {
            const QPainterStateGuard inner(&painter);
            painter.translate(object.position.x, object.position.y);
            painter.rotate(object.rotation);
            painter_->paintPiece(painter, map_, object, roleOf(map_, layer, object));
        }
        painter.translate(-layer.offset.x, -layer.offset.y);
    }
}

/// What stays in a cell once whatever moves has left it.
Tile WorldPainter::restingTile(Cell cell) const {
    const Tile tile = tiles_[cell];
    if (map_.game->isThing(tile) || map_.game->kind(tile).has(Hidden | Shuttling) || tile == Tile::Start) {
        return tiles_.at({cell.x, cell.y - 1}) == Tile::Backdrop ? Tile::Backdrop : Tile::Air;
    }
    return map_.hasOwnArt() && tile == Tile::FlowerPipe ? Tile::Pipe : tile; // The flower is a thing now.
}

void WorldPainter::followTerrain(std::span<const play::Change> changes, Area visible) {
    for (const auto [cell, kind] : changes) {
        const bool wasBacked = kind == 0 && tiles_.at({cell.x, cell.y - 1}) == Tile::Backdrop;
        tiles_.set(cell, wasBacked ? Tile::Backdrop : static_cast<Tile>(kind));
    }
    bool changed = false;
    visible.intersected(shown_.area()).forEach([&](Cell cell) {
        const Tile tile = restingTile(cell);
        changed = std::exchange(shown_[cell], tile) != tile || changed;
    });
    if (changed && !map_.hasOwnArt()) {
        applyRoles(scenery_, shown_);
    }
}

void WorldPainter::paintThing(QPainter& painter, const play::Thing& thing, QSizeF cell) {
    const Tile kind = map_.game->kindOf(thing);
    const Kind& rules = map_.game->kind(kind);
    const bool facesRight = rules.art.isOwn();
    const QPainterStateGuard guard(&painter);
    if (thing.stretches) {
        // A platform's picture hangs from its top edge, and repeats along it.
        const double tiles = 2 * thing.halfWidth / kTileSize;
        const int count = std::max(1, qRound(tiles));
        const QRectF feet = standOn(painter, thing, cell, false);
        const QSizeF size(cell.width() * tiles / count,
                          rules.has(OneWay) ? cell.height() : cell.height() * thing.height / kTileSize);
        for (int piece = 0; piece < count; ++piece) {
            const QPointF corner((piece - (count / 2.0)) * size.width(), feet.top() * thing.height / kTileSize);
            painter_->paintLook(painter, *map_.game, {kind}, {corner, size});
        }
        return;
    }
    if (rules.has(Crumbling) && thing.vy == 0) {
        painter.translate(thing.phase % 2 == 0 ? -1 : 1, 0);
    }
    painter_->paintLook(painter, *map_.game, {kind}, standOn(painter, thing, cell, (thing.facing > 0) != facesRight));
}

void WorldPainter::paintHero(QPainter& painter, const play::Hero& hero, QSizeF cell) {
    constexpr double kDrawnHeight = 12; // Of a picture's 16 pixels, the hero's box is this tall.
    if (hero.invulnerableTicks % 4 >= 2) {
        return;
    }
    const QPainterStateGuard guard(&painter);
    const Art& own = map_.game->hero;
    const QSizeF size = own.pixels.width() > 0 ? cell : cell * (hero.height / kDrawnHeight);
    standOn(painter, hero, cell, hero.facing < 0);
    const QRectF box({-size.width() / 2, -size.height()}, size);
    const bool midStride = std::abs(hero.vx) > 0.5F && static_cast<int>(hero.x / 12) % 2 == 0;
    const Sprite onFoot = midStride ? Sprite::HeroStriding : Sprite::HeroStanding;
    const int pixels = qRound(box.width() * std::abs(painter.deviceTransform().m11()));
    TileArt& art = painter_->art();
    MapPainter::paintArt(
        painter, own.isOwn() ? art.image(own, pixels) : art.image(hero.onGround ? onFoot : Sprite::HeroJumping, pixels),
        own, box);
}

} // namespace triptych::levels
