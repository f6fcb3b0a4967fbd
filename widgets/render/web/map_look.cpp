#include "widgets/render/web/map_look.h"

#include "core/common/views.h"
#include "core/io/resources.h"
#include "core/levels/formats/map_file.h"
#include "widgets/render/levels/world_painter.h"

#include <QPainter>
#include <QPainterStateGuard>

#include <bit>

namespace triptych::web {
namespace {

using levels::Area;
using levels::Art;
using levels::Cell;
using levels::Definition;
using levels::Kind;
using levels::kTilePixels;
using levels::Level;
using levels::Map;
using levels::MapPainter;
using levels::Tile;

/// How wide a cell of Triptych's vector art is drawn.
constexpr int kDrawnPixels = 72;
constexpr levels::Look kBuried{Tile::Ground, levels::JoinsLeft | levels::JoinsRight | levels::JoinsAbove};

/// The same game with no pictures but those that come with Triptych.
levels::SharedDefinition withStandInArt(Definition game) {
    const auto replace = [bundled = weakly_canonical(resourcePath("games")).string() + '/'](Art& art) {
        if (art.isOwn() && (art.file.empty() || !weakly_canonical(art.file).string().starts_with(bundled))) {
            art = {.sheetCell = art.sheetCell};
        }
    };
    replace(game.hero);
    for (Kind& kind : game.kinds) {
        replace(kind.art);
    }
    return std::make_shared<const Definition>(std::move(game));
}

/// Those that play heeds. A learned game heeds none.
std::map<Cell, levels::Fragment> fragmentsOf(const Level& level) {
    auto fragments = level.fixtures.fragments;
    std::erase_if(fragments, [&](const auto& entry) {
        return level.game->engine || level.tiles.at(entry.first) != entry.second.under;
    });
    return fragments;
}

/// What a mask fills of a cell's box, from the top to the bottom of each column.
std::vector<QRectF> columnsOf(const levels::Mask& mask, const QRectF& box) {
    const QTransform toBox(box.width() / kTilePixels, 0, 0, box.height() / kTilePixels, box.x(), box.y());
    std::vector<QRectF> columns;
    for (int x = 0; x < kTilePixels; ++x) {
        if (const int top = std::countr_zero(mask.columns[x]); top < kTilePixels) {
            columns.push_back(toBox.mapRect(QRectF(x, top, 1, std::bit_width(mask.columns[x]) - top)));
        }
    }
    return columns;
}

/// Draws a map without what moves, as play has left it.
class Scenery {
public:
    Scenery(const Map& map, const Level& level, const play::Simulation& opening, bool usesOwnArt)
        : map_(map), opening_(&opening) {
        if (!usesOwnArt && !map.hasOwnArt()) {
            fragments_ = fragmentsOf(level);
            Level whole = level;
            for (const auto& [cell, fragment] : fragments_) {
                whole.tiles.set(cell, fragment.under == fragment.kind ? Tile::Air : fragment.under);
            }
            map_ = mapFromLevel(whole);
            tiles_ = whole.tiles;
        }
        map_.game = usesOwnArt ? map.game : withStandInArt(*map.game);
        // Pixel art is enlarged a whole number of times, which leaves room for the detail of Triptych's own pieces.
        const int width =
            map_.hasOwnArt() ? kDrawnPixels : std::min(2 * kDrawnPixels, map_.tileWidth * qCeil(32.0 / map_.tileWidth));
        cell_ = MapPainter::cellSize(map_, width).toSize().expandedTo({1, 1});
        const play::Ends& ends = opening.arena().ends();
        if (!map_.hasOwnArt() || level.tiles.at(ends.exit) != Tile::Exit) {
            flag_ = ends.exit;
        }
    }

    const Map& map() const { return map_; }
    MapPainter& painter() { return painter_; }

    play::Grid<PictureId> addTo(Gallery& gallery, std::span<const play::Change> changes, const Job& job) {
        levels::WorldPainter world(painter_, map_, false);
        world.restart(*opening_);
        world.followTerrain(changes, map_.area());
        const auto paint = [&](QPainter& canvas, Area cells) {
            constexpr int kOverhang = 2; // A picture may be larger than its cell.
            const Area near{cells.x - kOverhang, cells.y - kOverhang, cells.width + (2 * kOverhang),
                            cells.height + (2 * kOverhang)};
            world.paintTerrain(canvas, *opening_, near, cell_);
            for (const auto pass : {&Scenery::paintFragment, &Scenery::paintGrass}) {
                for (const auto& [cell, fragment] : fragments_) {
                    if (near.contains(cell)) {
                        (this->*pass)(canvas, cell, fragment);
                    }
                }
            }
            if (flag_) {
                painter_.paintLook(canvas, *map_.game, {Tile::Exit}, boxOf(*flag_));
            }
        };
        return gallery.addCells(map_.area(), cell_, cell_.width() > 48, paint, job);
    }

private:
    QRectF boxOf(Cell cell) const { return MapPainter::boxOf({cell.x, cell.y, 1, 1}, cell_); }

    void paintFragment(QPainter& canvas, Cell cell, const levels::Fragment& fragment) {
        const QRectF box = boxOf(cell);
        const std::vector<QRectF> columns = columnsOf(fragment.mask, box);
        const QRectF bounds = std::ranges::fold_left(columns, QRectF(), std::bit_or{});
        const Kind& kind = map_.game->kind(fragment.kind);
        if (!kind.has(levels::Solid)) {
            const QSizeF size(bounds.width(), kind.has(levels::OneWay) ? box.height() : bounds.height());
            painter_.paintLook(canvas, *map_.game, {fragment.kind}, {bounds.topLeft(), size});
            return;
        }
        if (const Cell below = cell + Cell{0, 1};
            tiles_.at(below) == Tile::Ground && bounds.bottom() >= box.bottom() && columns.size() == kTilePixels) {
            painter_.paintLook(canvas, *map_.game, kBuried, boxOf(below));
        }
        const QBrush earth(painter_.art().image(kBuried, cell_.width()));
        for (const QRectF& column : columns) {
            canvas.fillRect(column, earth);
        }
    }

    /// On the columns of a solid fragment that nothing covers.
    void paintGrass(QPainter& canvas, Cell cell, const levels::Fragment& fragment) {
        constexpr int kDepth = 3;
        const auto above = fragments_.find(cell - Cell{0, 1});
        const QColor green = painter_.art()
                                 .image(levels::Look{Tile::Ground}, cell_.width())
                                 .pixelColor(cell_.width() / 2, cell_.width() / 12);
        const QPainterStateGuard guard(&canvas);
        canvas.translate(boxOf(cell).topLeft());
        canvas.scale(1.0 * cell_.width() / kTilePixels, 1.0 * cell_.height() / kTilePixels);
        for (int x = 0; x < kTilePixels && map_.game->kind(fragment.kind).has(levels::Solid); ++x) {
            const int top = std::countr_zero(fragment.mask.columns[x]);
            const bool isCovered = isSolid(tiles_.at(cell - Cell{0, 1})) ||
                                   (above != fragments_.end() && std::countl_zero(above->second.mask.columns[x]) == 0);
            if (top < kTilePixels && (top > 0 || !isCovered)) {
                canvas.fillRect(x, top, 1, kDepth, green);
            }
        }
    }

    Map map_;
    const play::Simulation* opening_;
    MapPainter painter_;
    QSize cell_;
    std::optional<Cell> flag_; // Where the map itself shows no exit.
    // For stand-in art over a map that has tiles of its own:
    std::map<Cell, levels::Fragment> fragments_;
    levels::TileGrid tiles_;
};

/// Every change that play can make, by the kind that it leaves.
std::map<Tile, std::vector<play::Change>> possibleChanges(const Level& level) {
    using enum levels::Trait;
    std::map<Tile, std::vector<play::Change>> changes;
    level.tiles.area().forEach([&](Cell cell) {
        std::set<Tile> later;
        for (const Kind* kind = &level.game->kind(level.tiles[cell]); !kind->has(Moving);) {
            if (kind->has(Breakable | Collectable | Crumbling | Locked)) {
                later.insert(Tile::Air);
            }
            if (!kind->becomes || !later.insert(*kind->becomes).second) {
                break;
            }
            kind = &level.game->kind(*kind->becomes);
        }
        for (const Tile tile : later) {
            changes[tile].push_back({cell, std::to_underlying(tile)});
        }
    });
    return changes;
}

void addRepaints(Look& look, std::span<const play::Change> changes, const play::Grid<PictureId>& after) {
    std::set<Cell> changed;
    for (const play::Change& change : changes) {
        changed.insert(change.cell);
    }
    for (const play::Change& change : changes) {
        Area{change.cell.x - 1, change.cell.y - 1, 3, 3}.intersected(after.area()).forEach([&](Cell cell) {
            if (cell == change.cell || (!changed.contains(cell) && after[cell] != look.scenery[cell])) {
                look.repaints.push_back({change, cell, after[cell]});
            }
        });
    }
}

Figure figureOf(QImage image, const Art& art, Gallery& gallery) {
    const float drawnWidth = kDrawnPixels * art.tilesWide;
    if (image.width() > 2 * drawnWidth) {
        image = image.scaledToWidth(qCeil(2 * drawnWidth), Qt::SmoothTransformation);
    }
    return {.picture = gallery.add(image, 2 * image.width() > drawnWidth),
            .width = art.tilesWide,
            .height = art.tilesWide * image.height() / std::max(1, image.width()),
            .sink = art.sink};
}

void addFigures(Look& look, const Definition& game, levels::TileArt& art, Gallery& gallery) {
    for (const auto& [number, kind] : enumerated(game.kinds)) {
        const QImage image = art.image(game, {static_cast<Tile>(number)}, kDrawnPixels);
        Figure& figure = look.things.emplace_back(figureOf(image, kind.art, gallery));
        figure.facesLeft = !kind.art.isOwn();
        figure.isLedge = kind.has(levels::OneWay);
        figure.trembles = kind.has(levels::Crumbling);
        figure.isShot = kind.has(levels::Shot);
    }
    constexpr int kHeroPixels = 2 * kDrawnPixels; // It may grow to twice its size.
    look.heroHeight = 12;
    if (const QImage own = art.image(game.hero, kHeroPixels); !own.isNull()) {
        look.hero = {figureOf(own, game.hero, gallery)};
        return;
    }
    using enum levels::Sprite;
    for (const levels::Sprite pose : {HeroStanding, HeroStriding, HeroJumping}) {
        look.hero.push_back(figureOf(art.image(pose, kHeroPixels), {}, gallery));
    }
}

} // namespace

Look lookOf(const Map& map, const Level& level, const play::Simulation& opening, bool usesOwnArt, Gallery& gallery,
            const Job& job) {
    Scenery scenery(map, level, opening, usesOwnArt);
    const Map& drawn = scenery.map();
    Look look{.scenery = scenery.addTo(gallery, {}, job),
              .aspect = static_cast<float>(drawn.tileHeight) / static_cast<float>(drawn.tileWidth),
              .screen = {16, std::clamp(drawn.height, 12, 16)},
              .isOpaque = !drawn.hasOwnArt()};
    for (const auto& [kind, changes] : possibleChanges(level)) {
        addRepaints(look, changes, scenery.addTo(gallery, changes, job));
    }
    addFigures(look, *drawn.game, scenery.painter().art(), gallery);
    const QColor own(QString::fromStdString(drawn.background));
    const QRgb plain = own.isValid() ? own.rgb() : 0xdfe3ea;
    look.skyTop = look.isOpaque ? plain : 0x9fd4f5;
    look.skyBottom = look.isOpaque ? plain : 0xeef8fb;
    return look;
}

} // namespace triptych::web
