#include "core/levels/edit/strips.h"

#include "core/levels/edit/objects.h"
#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

/// Gives each locked column its new number, and forgets those that are gone.
template <typename Renumber>
void moveLocks(Map& map, const Renumber& renumber) {
    for (const int column : std::exchange(map.lockedColumns, {})) {
        if (const int moved = renumber(column); moved >= 0 && moved < map.width) {
            map.lockedColumns.insert(moved);
        }
    }
}

/// Opens a gap of `count` strips in a layer's objects or, if that is negative, closes one.
void moveObjects(const Map& map, Layer& layer, Strip strip, int place, int count) {
    const auto along = strip == Strip::Columns ? &MapPoint::x : &MapPoint::y;
    const double side = strip == Strip::Columns ? map.tileWidth : map.tileHeight;
    const double start = (place * side) - layer.offset.*along;
    const double length = count * side;
    const auto moved = [&](double at, bool isEnd = false) {
        return at < start || (isEnd && at == start) ? at : std::max(start, at + length);
    };
    const auto spanOf = [&](const MapObject& object) {
        const MapBox box = MapBox::around(object.polygon());
        return std::pair(MapPoint{box.left, box.top}.*along, MapPoint{box.right, box.bottom}.*along);
    };
    std::erase_if(layer.objects, [&](const MapObject& object) {
        const auto [first, last] = spanOf(object);
        return first >= start && last <= start - length && first < start - length;
    });
    for (MapObject& object : layer.objects) {
        const auto [first, last] = spanOf(object);
        const Tile role = roleOf(map, layer, object);
        const bool stretches = object.tile == 0 && object.rotation == 0 && last > first &&
                               (isDraggedOut(map.game->kind(role)) || last - first > 3 * side);
        if (!stretches) {
            const double middle = (first + last) / 2;
            object.position.*along += moved(middle) - middle;
        } else if (object.points.empty()) {
            object.position.*along = moved(first);
            object.size.*along = moved(last, true) - moved(first);
        } else {
            const double origin = std::exchange(object.position.*along, moved(object.position.*along));
            for (MapPoint& point : object.points) {
                const double at = origin + point.*along;
                point.*along = moved(at, at == last) - object.position.*along;
            }
        }
    }
}

void changeStrips(Map& map, Strip strip, int place, int count) {
    const auto along = strip == Strip::Columns ? &Cell::x : &Cell::y;
    int& length = strip == Strip::Columns ? map.width : map.height;
    const int before = std::exchange(length, length + count);
    for (Layer& layer : map.layers) {
        moveObjects(map, layer, strip, place, count);
        if (layer.kind != Layer::Kind::Tiles) {
            continue;
        }
        const IdGrid old = std::exchange(layer.cells, IdGrid(map.width, map.height));
        const int own = std::clamp(place - map.shiftOf(layer).*along, 0, before + std::min(0, count));
        map.area().forEach([&](Cell cell) {
            Cell from = cell;
            const bool isNew = cell.*along >= own && cell.*along < own + count;
            from.*along = cell.*along < own ? cell.*along : (isNew ? std::min(own, before - 1) : cell.*along - count);
            // A new row continues only what runs through it, or it would thicken every floor.
            if (isNew && strip == Strip::Rows && own > 0 && old.at(from - Cell{0, 1}) == 0) {
                return;
            }
            const Tile role = isNew ? roleOf(map, layer, old.at(from)) : Tile::Air;
            const bool runsOn =
                strip == Strip::Rows && (role == Tile::Ladder || role == Tile::Backdrop || isPipe(role));
            if (role == Tile::Air || role == Tile::Ground || runsOn) {
                layer.cells.set(cell, old.at(from));
            }
        });
    }
    if (strip == Strip::Columns) {
        moveLocks(map,
                  [&](int locked) { return locked < place ? locked : (locked < place - count ? -1 : locked + count); });
    }
}

} // namespace

void insertStrips(Map& map, Strip strip, int place, int count) {
    changeStrips(map, strip, place, count);
}

void deleteStrips(Map& map, Strip strip, int place, int count) {
    changeStrips(map, strip, place, -count);
}

void resize(Map& map, Area area) {
    for (Layer& layer : map.layers) {
        if (layer.kind == Layer::Kind::Tiles) {
            layer.cells = IdGrid(layer.cells.cropped(area));
        }
        for (MapObject& object : layer.objects) {
            object.position.x -= area.x * map.tileWidth;
            object.position.y -= area.y * map.tileHeight;
        }
    }
    map.width = area.width;
    map.height = area.height;
    moveLocks(map, [&](int locked) { return locked - area.x; });
}

} // namespace triptych::levels
