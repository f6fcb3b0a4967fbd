#include "core/levels/map/editing.h"

#include "core/levels/map/roles.h"

#include <cmath>
#include <ranges>

namespace triptych::levels {
namespace {

void removeMarker(Map& map, Tile marker) {
    for (Layer& layer : map.layers) {
        std::erase_if(layer.objects, [&](const MapObject& object) { return roleOf(map, layer, object) == marker; });
        layer.cells.area().forEach([&](Cell cell) {
            if (roleOf(map, layer, layer.cells.at(cell)) == marker) {
                layer.cells.set(cell, 0);
            }
        });
    }
}

/// Moves the object that already marks the start or exit, so that it keeps its art and its properties.
bool moveMarkerObject(Map& map, Cell cell, Tile marker) {
    for (Layer& layer : map.layers) {
        for (MapObject& object : layer.objects) {
            if (roleOf(map, layer, object) == marker) {
                const Cell step = cell - cellsOf(map, layer, object, marker).front();
                object.position.x += step.x * map.tileWidth;
                object.position.y += step.y * map.tileHeight;
                return true;
            }
        }
    }
    return false;
}

void clearRole(Map& map, Cell cell) {
    for (Layer& layer : map.layers) {
        if (const Cell own = cell - map.shiftOf(layer); roleOf(map, layer, layer.cells.at(own)) != Tile::Air) {
            layer.cells.set(own, 0);
        }
        std::erase_if(layer.objects, [&](const MapObject& object) {
            const Tile role = roleOf(map, layer, object);
            return role != Tile::Air && cellsOf(map, layer, object, role) == std::vector{cell};
        });
    }
}

struct Home {
    std::size_t layer;
    TileId id;
};

/// Where a role belongs: on the layer that already holds most of it, or else the first that can.
std::optional<Home> homeOf(const Map& map, Tile role) {
    std::optional<Home> best;
    int most = -1;
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        if (const auto id = layer.kind == Layer::Kind::Tiles ? tileFor(map, layer, role) : std::nullopt) {
            int uses = 0;
            layer.cells.area().forEach([&](Cell cell) { uses += layer.cells.at(cell) == *id ? 1 : 0; });
            if (uses > most) {
                most = uses;
                best = {.layer = index, .id = *id};
            }
        }
    }
    return best;
}

} // namespace

std::vector<Cell> lineBetween(Cell from, Cell to) {
    const Cell span = to - from;
    const int steps = std::max(std::abs(span.x), std::abs(span.y));
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        cells.push_back(
            from + Cell{static_cast<int>(std::lround(span.x * share)), static_cast<int>(std::lround(span.y * share))});
    }
    return cells;
}

std::vector<Cell> regionAround(const IdGrid& cells, Cell seed, Area bounds) {
    bounds = bounds.intersected(cells.area());
    std::vector<Cell> region;
    Grid<std::uint8_t> taken(cells.width(), cells.height());
    const auto take = [&](Cell cell) {
        if (bounds.contains(cell) && cells.at(cell) == cells.at(seed) && std::exchange(taken[cell], 1) == 0) {
            region.push_back(cell);
        }
    };
    take(seed);
    for (std::size_t next = 0; next < region.size();) {
        const Cell cell = region[next++];
        for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
            take(cell + step);
        }
    }
    return region;
}

void paint(Map& map, std::size_t layer, Cell cell, TileId id) {
    Layer& target = map.layers.at(layer);
    const TileKind* kind = map.kindOf(id);
    const bool fits = id == 0 || target.onlySet.empty() || (kind != nullptr && kind->set == target.onlySet);
    if (!fits || !target.cells.area().contains(cell)) {
        return;
    }
    if (const Tile role = roleOf(map, target, id); isMarker(role) && map.hasOwnArt()) {
        removeMarker(map, role);
    }
    target.cells.set(cell, id);
}

std::optional<TileId> tileFor(const Map& map, const Layer& layer, Tile role) {
    std::map<TileId, int> uses;
    layer.cells.area().forEach([&](Cell cell) { ++uses[withoutFlips(layer.cells.at(cell))]; });
    std::optional<TileId> best;
    for (const auto& [id, kind] : *map.catalog) {
        const bool fits = kind.offered && (layer.onlySet.empty() || kind.set == layer.onlySet);
        if (fits && roleOf(map, layer, id) == role && (!best || uses[id] > uses[*best])) {
            best = id;
        }
    }
    return best;
}

Layer& pieceLayer(Map& map) {
    const auto found = std::ranges::find_if(map.layers, [](const Layer& layer) {
        return layer.kind == Layer::Kind::Objects && layer.name == kPieceLayerName;
    });
    if (found != map.layers.end()) {
        return *found;
    }
    Layer& layer = map.layers.emplace_back();
    layer.kind = Layer::Kind::Objects;
    layer.name = kPieceLayerName;
    return layer;
}

void placePiece(Map& map, Cell cell, Tile role) {
    placePiece(map, cell, map.game->kind(role).key);
}

void placePiece(Map& map, Cell cell, const std::string& key) {
    const Tile role = map.game->kind(map.game->kindNamed(key).value_or(Tile::Air)).role;
    if (!map.area().contains(cell) || (isMarker(role) && moveMarkerObject(map, cell, role))) {
        return;
    }
    if (isMarker(role)) {
        removeMarker(map, role);
    }
    Layer& layer = pieceLayer(map);
    MapObject piece;
    piece.type = key;
    piece.role = role;
    piece.position = {(cell.x * map.tileWidth) - layer.offset.x, (cell.y * map.tileHeight) - layer.offset.y};
    piece.size = {static_cast<double>(map.tileWidth), static_cast<double>(map.tileHeight)};
    const auto isInTheWay = [&](const MapObject& other) {
        return other.position == piece.position && other.size == piece.size;
    };
    // One that is there already keeps its properties.
    if (std::ranges::none_of(layer.objects,
                             [&](const MapObject& other) { return isInTheWay(other) && other.type == key; })) {
        std::erase_if(layer.objects, isInTheWay);
        layer.objects.push_back(piece);
    }
}

void placeTileObject(Map& map, std::size_t layer, Cell cell, TileId id) {
    const TileKind* kind = map.kindOf(id);
    if (kind == nullptr || !map.area().contains(cell)) {
        return;
    }
    Layer& target = map.layers.at(layer);
    const Area natural =
        kind->picture && !kind->picture->area.empty() ? kind->picture->area : Area{0, 0, map.tileWidth, map.tileHeight};
    const MapObject object{
        .position = {(cell.x * map.tileWidth) - target.offset.x, ((cell.y + 1) * map.tileHeight) - target.offset.y},
        .size = {static_cast<double>(natural.width), static_cast<double>(natural.height)},
        .anchor = {0, 1},
        .tile = id,
        .role = kind->role};
    if (!std::ranges::contains(target.objects, object)) {
        target.objects.push_back(object);
    }
}

std::optional<ObjectRef> objectAt(const Map& map, MapPoint point) {
    // The smallest wins, so that a backdrop does not shield what stands before it. What is thin is given some size.
    const double least = 0.75 * map.tileWidth;
    std::optional<ObjectRef> best;
    double bestArea = 0;
    for (std::size_t layerIndex = 0; layerIndex < map.layers.size(); ++layerIndex) {
        const Layer& layer = map.layers[layerIndex];
        const MapPoint local{point.x - layer.offset.x, point.y - layer.offset.y};
        for (std::size_t index = 0; layer.visible && index < layer.objects.size(); ++index) {
            const std::vector<MapPoint> polygon = layer.objects[index].polygon();
            const auto [left, right] = std::ranges::minmax(polygon, {}, &MapPoint::x);
            const auto [top, bottom] = std::ranges::minmax(polygon, {}, &MapPoint::y);
            const double area = (right.x - left.x) * (bottom.y - top.y);
            const MapPoint margin{std::max(0.0, (least - (right.x - left.x)) / 2),
                                  std::max(0.0, (least - (bottom.y - top.y)) / 2)};
            if (local.x >= left.x - margin.x && local.x < right.x + margin.x && local.y >= top.y - margin.y &&
                local.y < bottom.y + margin.y && (!best || area <= bestArea)) {
                best = {.layer = layerIndex, .index = index};
                bestArea = area;
            }
        }
    }
    return best;
}

void applyRoles(Map& map, const TileGrid& roles) {
    const Map before = map;
    const TileGrid present = flatten(before).tiles;
    std::map<Tile, std::optional<Home>> homes;
    roles.area().forEach([&](Cell cell) {
        const Tile role = roles[cell];
        if (role == present.at(cell)) {
            return;
        }
        clearRole(map, cell);
        if (role == Tile::Air) {
            return;
        }
        if (!homes.contains(role)) {
            homes[role] = homeOf(before, role);
        }
        if (const auto home = homes[role]) {
            paint(map, home->layer, cell - map.shiftOf(map.layers[home->layer]), home->id);
        } else {
            placePiece(map, cell, role);
        }
    });
}

} // namespace triptych::levels
