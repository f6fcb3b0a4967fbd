#include "core/levels/edit/excerpt.h"

#include "core/levels/map/roles.h"

#include <cmath>

namespace triptych::levels {
namespace {

/// The layer that something came from, if it is still there; wherever it has been moved to.
std::optional<std::size_t> layerNamed(const Map& map, Layer::Kind kind, const std::string& name, std::size_t index) {
    const auto fits = [&](const Layer& layer) { return layer.kind == kind && layer.name == name; };
    if (index >= map.layers.size() || !fits(map.layers[index])) {
        index = std::ranges::find_if(map.layers, fits) - map.layers.begin();
    }
    return index < map.layers.size() ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> layerOfKind(const Map& map, Layer::Kind kind, std::size_t preferred) {
    if (preferred >= map.layers.size() || map.layers[preferred].kind != kind) {
        preferred = std::ranges::find(map.layers, kind, &Layer::kind) - map.layers.begin();
    }
    return preferred < map.layers.size() ? std::optional(preferred) : std::nullopt;
}

MapPoint turnedVector(MapPoint vector, Turn turn) {
    switch (turn) {
    case Turn::FlipAcross:
        return {0 - vector.x, vector.y};
    case Turn::FlipDown:
        return {vector.x, 0 - vector.y};
    case Turn::Right:
        return {0 - vector.y, vector.x};
    default:
        return {vector.y, 0 - vector.x};
    }
}

/// Whether it stands in the level, as an enemy with no picture does, and so stays on its feet.
bool staysUpright(const Map& map, const Layer& layer, const MapObject& object) {
    const Tile role = roleOf(map, layer, object);
    const ObjectClass* known = classOf(map, object);
    if (known != nullptr) {
        return !known->resizesAcross || !known->resizesDown ||
               (role != Tile::Air && !isDraggedOut(map.game->kind(role)));
    }
    return object.tile == 0 && object.points.empty() && role != Tile::Air && !isDraggedOut(map.game->kind(role));
}

void turnShape(const Map& map, const Layer& layer, MapObject& object, Turn turn) {
    const bool isFlip = turn == Turn::FlipAcross || turn == Turn::FlipDown;
    const TileKind* tile = map.classes ? nullptr : map.kindOf(object.tile); // LDtk cannot turn an entity's picture.
    for (MapPoint& point : object.points) {
        point = turnedVector(point, turn);
    }
    if (isFlip) {
        object.rotation = 0 - object.rotation;
        object.tile ^=
            tile == nullptr || !tile->offered ? 0 : (turn == Turn::FlipAcross ? kFlippedAcross : kFlippedDown);
    } else if (tile != nullptr) {
        object.rotation = std::remainder(object.rotation + (turn == Turn::Right ? 90 : -90), 360) + 0.0;
    } else {
        object.size = {object.size.y, object.size.x};
    }
    if (const auto kind = map.game->ownKindNamed(object.type);
        kind && turn == Turn::FlipAcross && isPiece(map, layer, object)) {
        object.type = map.game->kind(mirroredKind(*map.game, *kind)).key;
    }
}

/// LDtk's fields as Tiled's properties.
std::string tiledTypeOf(const std::string& field) {
    static const std::map<std::string, std::string> kTypes{{"Int", "int"}, {"Float", "float"}, {"Bool", "bool"}};
    return kTypes.contains(field) ? kTypes.at(field) : "";
}

} // namespace

Excerpt::Excerpt(const Map& map, Area area)
    : area_(area), source_(map.source), catalog_(map.catalog), cellSize_{1.0 * map.tileWidth, 1.0 * map.tileHeight} {}

void Excerpt::addObject(const Map& map, std::size_t layer, MapObject object) {
    const Layer& home = map.layers[layer];
    const MapBox block = MapBox::of(map, area_);
    roles_.push_back(map.game->kind(roleOf(map, home, object)).key);
    object.position = object.position + home.offset - MapPoint{block.left, block.top};
    movePoints(object, [this](Cell cell) { return cell - area_.corner(); });
    objects_.push_back({layer, home.name, std::move(object)});
}

Excerpt Excerpt::cut(Map& map, Area area, std::optional<std::size_t> onlyLayer) {
    Excerpt excerpt(map, area);
    std::vector<ObjectRef> refs = objectsWithin(map, MapBox::of(map, area), true);
    std::erase_if(refs, [&](ObjectRef ref) { return ref.layer != onlyLayer.value_or(ref.layer); });
    for (const ObjectRef ref : refs) {
        excerpt.addObject(map, ref.layer, objectIn(map, ref));
    }
    removeObjects(map, refs);
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        if (Layer& layer = map.layers[index]; layer.kind == Layer::Kind::Tiles && index == onlyLayer.value_or(index)) {
            const Cell corner = area.corner() - map.shiftOf(layer);
            const Area own{corner.x, corner.y, area.width, area.height};
            excerpt.tiles_.push_back({index, layer.name, Clip::copy(map, layer, own)});
            own.forEach([&](Cell cell) { layer.cells.set(cell, 0); });
        }
    }
    return excerpt;
}

Excerpt Excerpt::cut(Map& map, const std::vector<ObjectRef>& refs) {
    Excerpt excerpt(map, boundsOf(map, refs).cells(map));
    for (const ObjectRef ref : refs) {
        excerpt.addObject(map, ref.layer, objectIn(map, ref));
    }
    removeObjects(map, refs);
    return excerpt;
}

Excerpt Excerpt::of(const Map& map, const Specimen& specimen) {
    Excerpt excerpt(map, boundsOf(map.layers[specimen.layer], specimen.object).cells(map));
    excerpt.addObject(map, specimen.layer, specimen.object);
    return excerpt;
}

Excerpt Excerpt::copied() const {
    Excerpt copy = *this;
    for (Object& entry : copy.objects_) {
        entry.object = copyOf(entry.object);
    }
    return copy;
}

Excerpt Excerpt::turned(const Map& map, Turn turn) const {
    Excerpt result = *this;
    if (turn == Turn::Right || turn == Turn::Left) {
        std::swap(result.area_.width, result.area_.height);
    }
    for (Tiles& entry : result.tiles_) {
        entry.clip = entry.clip.turned(turn);
    }
    // In cells, which need not be square.
    const auto turnedPlace = [&](MapPoint place) {
        return turnedVector(place - MapPoint{area_.width / 2.0, area_.height / 2.0}, turn) +
               MapPoint{result.area_.width / 2.0, result.area_.height / 2.0};
    };
    const auto turnedCell = [&](Cell cell) {
        const auto [x, y] = turnedPlace({cell.x + 0.5, cell.y + 0.5});
        return Cell{static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
    };
    for (Object& entry : result.objects_) {
        const auto index = layerNamed(map, Layer::Kind::Objects, entry.layerName, entry.layer);
        const Layer none{.name = entry.layerName};
        const Layer& layer = index ? map.layers[*index] : none;
        MapObject& object = entry.object;
        const MapBox box = MapBox::around(object.polygon());
        if (turn != Turn::FlipAcross && staysUpright(map, layer, object)) {
            const Area under = box.cells(map);
            const Cell foot{under.x + (under.width / 2), under.bottom() - 1};
            const Cell step = turnedCell(foot) - foot;
            object.position = object.position + MapPoint{step.x * cellSize_.x, step.y * cellSize_.y};
        } else {
            const MapPoint centre = turnedPlace({box.centre().x / cellSize_.x, box.centre().y / cellSize_.y});
            turnShape(map, layer, object, turn);
            centreOn(object, {centre.x * cellSize_.x, centre.y * cellSize_.y});
        }
        movePoints(object, turnedCell);
    }
    return result;
}

std::optional<Excerpt::Object> Excerpt::translated(const Object& entry, const Map& map, std::size_t usualLayer) const {
    MapObject object = entry.object;
    const MapPoint scale{map.tileWidth / cellSize_.x, map.tileHeight / cellSize_.y};
    const MapBox box = MapBox::around(object.outline());
    object.position = {object.position.x * scale.x, object.position.y * scale.y};
    stretch(object, {box.left * scale.x, box.top * scale.y, box.right * scale.x, box.bottom * scale.y});
    const MapPoint centre = MapBox::around(object.polygon()).centre();
    auto layer = layerNamed(map, Layer::Kind::Objects, entry.layerName, entry.layer);
    if (const ObjectClass* known = classOf(map, object)) {
        MapObject own = known->model;
        own.size = {known->resizesAcross ? object.size.x : own.size.x, known->resizesDown ? object.size.y : own.size.y};
        for (Property& field : own.properties) {
            const auto given = std::ranges::find(object.properties, field.name, &Property::name);
            field = given != object.properties.end() && given->type == field.type ? *given : field;
        }
        object = std::move(own);
        if (!layer || !std::ranges::contains(known->layers, map.layers[*layer].key)) {
            layer = std::ranges::find(map.layers, known->layers.front(), &Layer::key) - map.layers.begin();
        }
    } else if (map.classes || map.source->format == MapFormat::Text) {
        return std::nullopt;
    } else {
        const auto old = catalog_->find(withoutFlips(object.tile));
        const auto same = std::ranges::find_if(*map.catalog, [&](const auto& other) {
            return old != catalog_->end() && other.second.offered && other.second.key() == old->second.key();
        });
        object.tile = same == map.catalog->end() ? 0 : same->first | (object.tile ^ old->first);
        object.anchor = object.tile == 0 ? MapPoint{} : MapPoint{0, 1};
        object.original = {};
        for (Property& property : object.properties) {
            property.type = source_->format == MapFormat::Ldtk ? tiledTypeOf(property.type) : property.type;
        }
        layer =
            layer || entry.layerName == kPieceLayerName ? layer : layerOfKind(map, Layer::Kind::Objects, usualLayer);
    }
    centreOn(object, centre);
    return Object{layer.value_or(0), layer ? map.layers[*layer].name : std::string(kPieceLayerName), std::move(object)};
}

Excerpt Excerpt::translatedFor(const Map& map, std::size_t usualLayer) const {
    const Excerpt copy = copied();
    Excerpt result(map, area_);
    const auto addTiles = [&](std::optional<std::size_t> layer, const Clip& clip) {
        if (layer = layer ? layer : layerOfKind(map, Layer::Kind::Tiles, usualLayer); layer) {
            result.tiles_.push_back({*layer, map.layers[*layer].name, clip.translatedFor(map, map.layers[*layer])});
        }
    };
    for (const Tiles& entry : tiles_) {
        addTiles(layerNamed(map, Layer::Kind::Tiles, entry.layerName, entry.layer), entry.clip);
    }
    // An object that the map has no class for is still what it is in play.
    Clip strangers{
        .ids = Grid<TileId>(area_.width, area_.height), .roles = TileGrid(area_.width, area_.height), .game = map.game};
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        Object entry = copy.objects_[index];
        entry.layer = layerNamed(map, Layer::Kind::Objects, entry.layerName, entry.layer).value_or(entry.layer);
        if (const auto own = source_ == map.source ? entry : translated(entry, map, usualLayer)) {
            result.objects_.push_back(*own);
            result.roles_.push_back(roles_[index]);
        } else if (const Tile role = map.game->kindNamed(roles_[index]).value_or(Tile::Air); role != Tile::Air) {
            const MapBox box = MapBox::around(entry.object.polygon());
            const Area cells =
                box.cells({.tileWidth = static_cast<int>(cellSize_.x), .tileHeight = static_cast<int>(cellSize_.y)});
            strangers.roles.fill(isDraggedOut(map.game->kind(role)) ? cells : Area{cells.x, cells.bottom() - 1, 1, 1},
                                 role);
        }
    }
    if (std::ranges::any_of(strangers.roles.values(), [](Tile role) { return role != Tile::Air; })) {
        addTiles(std::nullopt, strangers);
    }
    return result;
}

std::vector<ObjectRef> Excerpt::put(Map& map, Cell corner, Gaps gaps) const {
    for (const Tiles& entry : tiles_) {
        if (const auto layer = layerNamed(map, Layer::Kind::Tiles, entry.layerName, entry.layer)) {
            const Cell own = corner - map.shiftOf(map.layers[*layer]);
            (gaps == Gaps::Clear ? entry.clip.ids.area() : Area{}).forEach([&](Cell cell) {
                map.layers[*layer].cells.set(own + cell, 0);
            });
            entry.clip.paintAt(map, *layer, own);
        }
    }
    const MapBox block = MapBox::of(map, {corner.x, corner.y, 1, 1});
    std::vector<ObjectRef> added;
    for (const Object& entry : objects_) {
        const auto named = layerNamed(map, Layer::Kind::Objects, entry.layerName, entry.layer);
        const Layer* home = named ? &map.layers[*named] : &pieceLayer(map);
        const auto layer = static_cast<std::size_t>(home - map.layers.data());
        MapObject object = entry.object;
        object.position = object.position + MapPoint{block.left, block.top} - home->offset;
        movePoints(object, [&](Cell cell) { return cell + corner; });
        if (const Tile role = roleOf(map, *home, object);
            object.id == 0 && isPiece(map, *home, object) && isMarker(role)) {
            placePiece(map, boundsOf(*home, object).cells(map).corner(), role);
            added.clear(); // That may have removed the old marker, and so renumbered the rest.
        } else if (const auto ref = levels::addObject(map, layer, object)) {
            for (ObjectRef& earlier : added) {
                earlier.index += object.id > 0 && earlier.layer == ref->layer && earlier.index >= ref->index ? 1 : 0;
            }
            added.push_back(*ref);
        }
    }
    return added;
}

} // namespace triptych::levels
