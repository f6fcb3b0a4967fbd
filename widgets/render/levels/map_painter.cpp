#include "widgets/render/levels/map_painter.h"

#include "core/levels/map/auto_rules.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"
#include "widgets/render/levels/aseprite.h"

#include <QFile>
#include <QPainter>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

/// Cells beyond the view that can still show in it: large tiles overhang, and pipes pair off from their left end.
constexpr int kOverhang = 12;

Area grown(Area area, int margin) {
    return {area.x - margin, area.y - margin, area.width + (2 * margin), area.height + (2 * margin)};
}

double deviceScale(const QPainter& painter) {
    const QTransform transform = painter.deviceTransform();
    return std::hypot(transform.m11(), transform.m12());
}

/// An enemy or coin in text takes the place of the backdrop behind it.
bool hidesBackdrop(const TileGrid& tiles, Cell cell) {
    const auto backdrop = [&](int dx, int dy) { return tiles.at(cell + Cell{dx, dy}) == Tile::Backdrop; };
    const Tile tile = tiles[cell];
    if (tile == Tile::Platform) {
        return backdrop(0, 1);
    }
    const bool underHill = tiles.at({cell.x, cell.y - 1}) == Tile::Platform && (backdrop(-1, 0) || backdrop(1, 0));
    return (isEnemy(tile) || tile == Tile::Coin) &&
           (backdrop(0, -1) || underHill || (backdrop(-1, 0) && backdrop(1, 0)));
}

void paintPlaceholder(QPainter& painter, const QRectF& box) {
    painter.fillRect(box, QColor(150, 150, 160, 150));
    painter.setPen(QPen(QColor(214, 60, 130), 0));
    painter.drawLine(box.topLeft(), box.bottomRight());
    painter.drawLine(box.topRight(), box.bottomLeft());
}

/// For a tile that has neither a picture nor a role.
QColor plainColourOf(const TileKind* kind) {
    QColor colour(kind != nullptr ? QString::fromStdString(kind->colour) : QString());
    colour.setAlpha(170);
    return kind != nullptr && !kind->colour.empty() ? colour : QColor(128, 128, 140, 70);
}

QImage loadImage(const Picture& picture) {
    const QString name = QString::fromStdString(picture.file.string());
    if (QFile file(name); picture.file.extension().string().starts_with(".ase") && file.open(QFile::ReadOnly)) {
        return readAseprite(file.readAll());
    }
    if (picture.embedded) {
        return QImage::fromData(QByteArrayView(*picture.embedded));
    }
    return name.isEmpty() ? QImage() : QImage(name);
}

void paintHills(QPainter& painter, QSizeF size, QSizeF cell, const QColor& colour, double rise, double phase) {
    const QRectF visible =
        painter.worldTransform().inverted().mapRect(QRectF(painter.window())).intersected(QRectF({}, size));
    QPolygonF hills{{visible.left(), size.height()}};
    for (int step = 0; step <= static_cast<int>(visible.width() / 4) + 1; ++step) {
        const double x = std::min(visible.right(), visible.left() + (4.0 * step));
        const double along = (x / cell.width()) + phase;
        const double tiles = rise + (1.3 * std::sin(along / 4.1)) + (0.8 * std::sin(along / 1.9));
        hills.append({x, std::max(0.0, size.height() - (tiles * cell.height()))});
    }
    hills.append({visible.right(), size.height()});
    painter.setBrush(colour);
    painter.drawPolygon(hills);
}

/// Painted slopes are objects, and the ground of a tile layer has to see them in order to run on beneath them.
void addSlopesToJoin(const Map& map, TileGrid& roles, Cell corner) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.visible ? std::span(layer.objects) : std::span<const MapObject>()) {
            const bool isOneCell =
                object.size == MapPoint{1.0 * map.tileWidth, 1.0 * map.tileHeight} && object.tile == 0;
            if (const auto slope =
                    isOneCell && object.type.starts_with("slope") ? map.game->kindNamed(object.type) : std::nullopt) {
                const Cell cell = cellStoodIn(edgeInCells(map, layer, object)) - corner;
                roles.set(cell, roles.at(cell) == Tile::Air && roles.at({cell.x, cell.y + 1}) == Tile::Ground
                                    ? *slope
                                    : roles.at(cell));
            }
        }
    }
}

} // namespace

void MapPainter::paintSky(QPainter& painter, const Map& map, QSizeF cell, bool dusk) {
    const QRectF box = boxOf(map.area(), cell);
    if (!map.hasOwnArt()) {
        const QColor own(QString::fromStdString(map.background));
        painter.fillRect(box, own.isValid() ? own : QColor(dusk ? 0x30343f : 0xdfe3ea));
        return;
    }
    const QPainterStateGuard guard(&painter);
    QLinearGradient sky(box.topLeft(), box.bottomLeft());
    sky.setStops({{0, QColor(dusk ? 0x1d2748 : 0xb9e0f7)}, {1, QColor(dusk ? 0x41497c : 0xeef8fb)}});
    painter.fillRect(box, sky);
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHills(painter, box.size(), cell, dusk ? QColor(20, 26, 60, 40) : QColor(110, 170, 200, 34), 7, 11);
    paintHills(painter, box.size(), cell, dusk ? QColor(20, 26, 60, 50) : QColor(110, 180, 180, 34), 4.5, 47);
}

std::optional<std::chrono::milliseconds> MapPainter::paint(QPainter& painter, const Map& map, Area visible, QSizeF cell,
                                                           bool outlines, std::chrono::milliseconds time) {
    time_ = time;
    holdsFor_.reset();
    const double scale = cell.width() / map.tileWidth;
    for (const Layer& layer : map.layers) {
        if (!layer.visible) {
            continue;
        }
        const QPainterStateGuard guard(&painter);
        painter.setOpacity(painter.opacity() * layer.opacity);
        painter.translate(layer.offset.x * scale, layer.offset.y * scale);
        const Cell corner = visible.corner() - map.shiftOf(layer);
        const Area own = grown({corner.x, corner.y, visible.width, visible.height}, 1);
        paintDecals(painter, map, layer, own, cell);
        paintCells(painter, map, layer, own, cell);
        painter.scale(scale, scale);
        paintBackdrop(painter, map, layer, own);
        std::vector<std::reference_wrapper<const MapObject>> objects(layer.objects.begin(), layer.objects.end());
        if (layer.topDown) {
            std::ranges::stable_sort(objects, {}, [](const MapObject& object) { return object.position.y; });
        }
        for (const MapObject& object : objects) {
            paintObject(painter, map, layer, object, outlines);
        }
    }
    time_ = {};
    return holdsFor_;
}

const Picture& MapPainter::pictureNow(const TileKind& kind) {
    std::int64_t length = 0;
    for (const Frame& frame : kind.frames) {
        length += frame.milliseconds;
    }
    std::chrono::milliseconds left(length == 0 ? 0 : -(time_.count() % length));
    for (const Frame& frame : kind.frames) {
        if (left += std::chrono::milliseconds(frame.milliseconds); left.count() > 0) {
            holdsFor_ = std::min(left, holdsFor_.value_or(left));
            return frame.picture;
        }
    }
    return *kind.picture;
}

const MapPainter::RuleArt& MapPainter::ruleArtOf(const Map& map, const Layer& layer) {
    std::vector<IdGrid> grids;
    for (const Layer& other : map.layers) {
        if (other.key >= 0 && (other.key == layer.rules->source || other.key == layer.rules->blocker)) {
            grids.push_back(other.cells);
        }
    }
    std::erase_if(ruleArt_, [](const auto& entry) { return entry.second.rules.expired(); });
    RuleArt& art = ruleArt_[layer.rules.get()];
    if (art.rules.expired() || art.grids != grids) {
        art = {layer.rules, std::move(grids)};
        for (const RuleTile& tile : ruleTilesOf(map, layer)) {
            if (const TileId id = layer.rules->pictures.at(tile.number); id != 0) {
                art.decals.push_back({{1.0 * tile.position.x, 1.0 * tile.position.y},
                                      id | ((tile.mirrors & 1U) != 0 ? kFlippedAcross : 0) |
                                          ((tile.mirrors & 2U) != 0 ? kFlippedDown : 0),
                                      static_cast<float>(tile.opacity)});
                art.cells.insert(tile.cell);
            }
        }
    }
    return art;
}

void MapPainter::paintBackdrop(QPainter& painter, const Map& map, const Layer& layer, Area visible) {
    if (!layer.picture) {
        return;
    }
    const QImage& image = imageOf(*layer.picture, layer.tint);
    const QSizeF tile(map.tileWidth, map.tileHeight);
    const QRectF own(-boxOf({map.origin.x, map.origin.y}, tile).topLeft(), image.size());
    if (image.isNull() || (!layer.repeatsAcross && !layer.repeatsDown)) {
        painter.drawImage(own.topLeft(), image);
        return;
    }
    const QRectF seen =
        boxOf(visible, tile).intersected(boxOf(map.area(), tile).translated(-layer.offset.x, -layer.offset.y));
    const QRectF across = layer.repeatsAcross ? seen : own;
    const QRectF down = layer.repeatsDown ? seen : own;
    painter.setBrushOrigin(own.topLeft());
    painter.fillRect(QRectF(across.x(), down.y(), across.width(), down.height()), image);
}

void MapPainter::paintCells(QPainter& painter, const Map& map, const Layer& layer, Area visible, QSizeF cell) {
    const Area near = grown(visible, kOverhang).intersected(layer.cells.area());
    const RuleArt* ruled = layer.rules && !near.empty() ? &ruleArtOf(map, layer) : nullptr;
    TileGrid roles(near.width, near.height);
    near.forEach([&](Cell turn) {
        const Cell at{map.drawingStep.x > 0 ? turn.x : near.x + near.right() - 1 - turn.x,
                      map.drawingStep.y > 0 ? turn.y : near.y + near.bottom() - 1 - turn.y};
        const TileId id = layer.cells.at(at);
        const TileKind* kind = id == 0 ? nullptr : map.kindOf(id);
        if (kind == nullptr || (layer.decals && layer.cellsUnderDecals.at(at) == id) ||
            (ruled != nullptr && ruled->cells.contains(at))) {
            return;
        }
        const QRectF box = boxOf({at.x, at.y, 1, 1}, cell);
        if (!kind->picture) {
            const Tile role = roleOf(map, layer, id);
            roles[at - near.corner()] = role == Tile::Air ? kind->role.value_or(role) : role;
            if (role == Tile::Air && !kind->role) {
                painter.fillRect(box.adjusted(1, 1, -1, -1), plainColourOf(kind));
            }
            return;
        }
        paintTile(painter, map, id, box, layer.tint);
    });
    addSlopesToJoin(map, roles, near.corner());
    paintRoles(painter, *map.game, roles, visible, cell, near.corner());
}

void MapPainter::paintTile(QPainter& painter, const Map& map, TileId id, const QRectF& cell, QRgb tint) {
    // A tile larger than the grid stands on the bottom left corner of its cell.
    const double scale = cell.width() / map.tileWidth;
    const Picture& picture = pictureNow(*map.kindOf(id));
    QSizeF size = picture.area.empty() ? cell.size() : QSizeF(picture.area.width, picture.area.height) * scale;
    size = (id & kFlippedDiagonally) != 0 ? size.transposed() : size;
    const QPointF corner(cell.left() + (picture.offset.x * scale),
                         cell.bottom() - size.height() + (picture.offset.y * scale));
    paintPicture(painter, picture, id, {corner, size}, tint);
}

void MapPainter::paintRoles(QPainter& painter, const Definition& game, const TileGrid& tiles, Area visible, QSizeF cell,
                            Cell origin) {
    const Area own =
        Area{visible.x - origin.x, visible.y - origin.y, visible.width, visible.height}.intersected(tiles.area());
    own.forEach([&](Cell at) {
        if (tiles[at] == Tile::Air) {
            return;
        }
        const QRectF box = boxOf({at.x + origin.x, at.y + origin.y, 1, 1}, cell);
        if (hidesBackdrop(tiles, at)) {
            const auto joins = [&](int side, Joint joint) {
                return tiles.at({at.x + side, at.y}) != Tile::Air ? joint : 0;
            };
            paintLook(painter, game,
                      {Tile::Backdrop, static_cast<std::uint8_t>(joins(-1, JoinsLeft) | joins(1, JoinsRight))}, box);
        }
        Look look = lookAt(tiles, at);
        for (const auto [step, joint] :
             {std::pair(Cell{-1, 0}, JoinsLeft), {{1, 0}, JoinsRight}, {{0, -1}, JoinsAbove}}) {
            look.joints |= look.tile == Tile::Ground && game.kind(tiles.at(at + step)).has(Sloped) ? joint : 0;
        }
        if (const auto flower = game.kind(look.tile).grows; flower && growsFlower(tiles, at)) {
            const double across = (look.joints & JoinsRight) != 0 ? cell.width() / 2 : 0;
            paintLook(painter, game, {*flower}, box.translated(across, -cell.height()));
        }
        paintLook(painter, game, look, box);
    });
}

void MapPainter::paintDecals(QPainter& painter, const Map& map, const Layer& layer, Area visible, QSizeF cell) {
    if (!layer.decals && !layer.rules) {
        return;
    }
    const double scale = cell.width() / map.tileWidth;
    const double opacity = painter.opacity();
    for (const Decal& decal : layer.rules ? ruleArtOf(map, layer).decals : *layer.decals) {
        const Picture& picture = *map.kindOf(decal.tile)->picture;
        const Cell at{qFloor(decal.position.x / map.tileWidth), qFloor(decal.position.y / map.tileHeight)};
        if (grown(visible, 4).contains(at) && (layer.rules || layer.cells.at(at) == layer.cellsUnderDecals.at(at))) {
            painter.setOpacity(opacity * decal.opacity);
            paintPicture(painter, picture, decal.tile,
                         {decal.position.x * scale, decal.position.y * scale, picture.area.width * scale,
                          picture.area.height * scale});
        }
    }
    painter.setOpacity(opacity);
}

void MapPainter::paintSwatch(QPainter& painter, const Map& map, TileId id, Tile role, const QRectF& box) {
    const TileKind* kind = map.kindOf(id);
    if (kind != nullptr && kind->picture) {
        const Area area = kind->picture->area;
        QRectF fitted({}, area.empty() ? box.size()
                                       : QSizeF(area.width, area.height).scaled(box.size(), Qt::KeepAspectRatio));
        fitted.moveCenter(box.center());
        paintPicture(painter, *kind->picture, id, fitted);
    } else if (role != Tile::Air) {
        const QImage image = art_.image(*map.game, {role, 0}, qRound(box.width() * deviceScale(painter)));
        // Values of an IntGrid that share a role are told apart by their colours.
        const bool isColoured = kind != nullptr && !kind->colour.empty();
        painter.fillRect(box, isColoured ? QColor(QString::fromStdString(kind->colour)) : Qt::transparent);
        QRectF fitted({}, QSizeF(image.size()).scaled(box.size() * (isColoured ? 0.55 : 1), Qt::KeepAspectRatio));
        fitted.moveCenter(box.center());
        painter.drawImage(fitted, image);
    } else {
        painter.fillRect(box, plainColourOf(kind));
    }
}

void MapPainter::paintLook(QPainter& painter, const Definition& game, Look look, const QRectF& cell) {
    paintArt(painter, art_.image(game, look, qRound(cell.width() * deviceScale(painter))), game.kind(look.tile).art,
             cell);
}

void MapPainter::paintArt(QPainter& painter, const QImage& image, const Art& art, const QRectF& cell) {
    const QSizeF size(cell.width() * art.tilesWide,
                      cell.height() * art.tilesWide * image.height() / std::max(1, image.width()));
    const QPointF corner(cell.center().x() - (size.width() / 2),
                         cell.bottom() + (art.sink * cell.height()) - size.height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          art.isOwn() && image.width() > size.width() * deviceScale(painter));
    painter.drawImage(QRectF(corner, size), image);
}

void MapPainter::paintPicture(QPainter& painter, const Picture& picture, TileId flips, const QRectF& box, QRgb tint) {
    const QImage& image = imageOf(picture, tint);
    if (image.isNull()) {
        paintPlaceholder(painter, box);
        return;
    }
    const QRectF source = picture.area.empty()
                              ? QRectF(image.rect())
                              : QRectF(picture.area.x, picture.area.y, picture.area.width, picture.area.height);
    // Pixel art stays crisp when enlarged.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, box.width() * deviceScale(painter) < source.width() - 0.5);
    if (flips == withoutFlips(flips)) {
        painter.drawImage(box, image, source);
        return;
    }
    const QPainterStateGuard guard(&painter);
    painter.translate(box.center());
    painter.scale((flips & kFlippedAcross) != 0 ? -1 : 1, (flips & kFlippedDown) != 0 ? -1 : 1);
    QSizeF size = box.size();
    if ((flips & kFlippedDiagonally) != 0) {
        painter.setTransform({0, 1, 1, 0, 0, 0}, true);
        size.transpose();
    }
    painter.drawImage(QRectF(QPointF(-size.width() / 2, -size.height() / 2), size), image, source);
}

const QImage& MapPainter::imageOf(const Picture& picture, QRgb tint) {
    const auto [entry, isNew] = images_.try_emplace({picture.file.string(), picture.transparent, tint});
    QImage& image = entry->second;
    if (isNew) {
        image = loadImage(picture).convertToFormat(QImage::Format_ARGB32);
        const QColor key("#" + QString::fromStdString(picture.transparent));
        const QRgb clear = key.isValid() ? key.rgba() : 0;
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb))) {
            const auto tinted = [&](int (*part)(QRgb)) { return part(pixel) * part(tint) / 255; };
            pixel = pixel == clear ? 0 : qRgba(tinted(qRed), tinted(qGreen), tinted(qBlue), tinted(qAlpha));
        }
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
    }
    return image;
}

QImage MapPainter::render(const Map& map, Area area, double cellWidth, bool dusk) {
    const QSizeF cell = cellSize(map, cellWidth);
    const QRectF box = boxOf(area, cell);
    QImage image(box.size().toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.translate(-box.topLeft());
    paintSky(painter, map, cell, dusk);
    paint(painter, map, area, cell, false);
    return image;
}

} // namespace triptych::levels
