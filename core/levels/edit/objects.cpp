#include "core/levels/edit/objects.h"

#include "core/levels/map/roles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace triptych::levels {
namespace {

bool isPlainBox(const MapObject& object) {
    return object.tile == 0 && object.shape == MapObject::Shape::Box && object.rotation == 0 && object.size.x > 0 &&
           object.size.y > 0;
}

template <typename Visit>
void forEachObject(const Map& map, const Visit& visit) {
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
        for (std::size_t index = 0; index < map.layers[layer].objects.size(); ++index) {
            visit(ObjectRef{layer, index}, map.layers[layer], map.layers[layer].objects[index]);
        }
    }
}

/// The one that has most in common with the others; a plain box if there is one.
ObjectRef mostTypical(const Map& map, const std::vector<ObjectRef>& refs) {
    std::map<std::string, int> counts;
    const auto traitsOf = [&](ObjectRef ref) {
        const MapObject& object = objectIn(map, ref);
        std::vector<std::string> traits{fmt::format("{} {} {}", object.size.x, object.size.y, object.tile),
                                        fmt::format("{}", ref.layer), "=" + object.name};
        for (const Property& property : object.properties) {
            traits.push_back(property.name + "=" + property.value);
        }
        return traits;
    };
    for (const ObjectRef ref : refs) {
        std::ranges::for_each(traitsOf(ref), [&](const std::string& trait) { ++counts[trait]; });
    }
    return std::ranges::max(refs, {}, [&](ObjectRef ref) {
        int score = 0;
        for (const std::string& trait : traitsOf(ref)) {
            score += (2 * counts[trait]) - static_cast<int>(refs.size());
        }
        return std::pair(objectIn(map, ref).points.empty() && objectIn(map, ref).rotation == 0, score);
    });
}

std::map<std::string, std::vector<ObjectRef>> objectsByKind(const Map& map, std::optional<Tile> onlyRole = {}) {
    std::map<std::string, std::vector<ObjectRef>> kinds;
    forEachObject(map, [&](ObjectRef ref, const Layer& layer, const MapObject& object) {
        if (!isPiece(map, layer, object) && (!onlyRole || roleOf(map, layer, object) == onlyRole)) {
            kinds[kindOf(map, layer.name, object)].push_back(ref);
        }
    });
    return kinds;
}

Specimen specimenOf(const Map& map, const std::string& label, const std::vector<ObjectRef>& refs) {
    const ObjectRef ref = mostTypical(map, refs);
    return {ref.layer, copyOf(objectIn(map, ref)), label};
}

} // namespace

const ObjectClass* classOf(const Map& map, const MapObject& object) {
    if (!map.classes) {
        return nullptr;
    }
    const auto found =
        std::ranges::find(*map.classes, object.type, [](const ObjectClass& each) -> auto& { return each.model.type; });
    return found == map.classes->end() ? nullptr : &*found;
}

MapObject& objectIn(Map& map, ObjectRef ref) {
    return map.layers.at(ref.layer).objects.at(ref.index);
}

const MapObject& objectIn(const Map& map, ObjectRef ref) {
    return map.layers.at(ref.layer).objects.at(ref.index);
}

MapBox boundsOf(const Map& map, const std::vector<ObjectRef>& refs) {
    std::vector<MapPoint> corners;
    for (const ObjectRef ref : refs) {
        const MapBox box = boundsOf(map.layers[ref.layer], objectIn(map, ref));
        corners.append_range(std::array{MapPoint{box.left, box.top}, MapPoint{box.right, box.bottom}});
    }
    return corners.empty() ? MapBox{} : MapBox::around(corners);
}

std::string kindOf(const Map& map, const std::string& layerName, const MapObject& object) {
    const TileKind* tile = map.kindOf(object.tile);
    if (!object.type.empty() || (tile == nullptr && !object.name.empty())) {
        return object.type.empty() ? object.name : object.type;
    }
    if (tile == nullptr) {
        return layerName;
    }
    const bool hasOwnPicture = tile->picture && tile->picture->area.corner() == Cell{} && !tile->picture->file.empty();
    return !object.name.empty()      ? object.name
           : !tile->roleName.empty() ? tile->roleName
           : hasOwnPicture           ? tile->picture->file.stem().string()
                                     : tile->set + " " + tile->name;
}

std::string labelOf(const MapObject& object) {
    if (object.name.empty() || object.type.empty() || object.name == object.type) {
        return object.name.empty() ? object.type : object.name;
    }
    return object.type + ": " + object.name;
}

bool isPiece(const Map& map, const Layer& layer, const MapObject& object) {
    return object.tile == 0 && (layer.name == kPieceLayerName || map.hasOwnArt()) && map.game->kindNamed(object.type);
}

bool isDraggedOut(const Kind& kind) {
    const bool isCounted = kind.has(Breakable | Bumpable) || isCannon(kind.role);
    return (fillsItsShape(kind) && !isCounted) || kind.has(Liquid | Shuttling | Crumbling);
}

bool isDraggedOut(const Map& map, const Layer& layer, const MapObject& object) {
    if (const ObjectClass* known = classOf(map, object)) {
        return known->resizesAcross || known->resizesDown;
    }
    return isPlainBox(object) && isDraggedOut(map.game->kind(roleOf(map, layer, object)));
}

std::vector<ObjectRef> objectsWithin(const Map& map, const MapBox& box, bool alsoHidden) {
    const MapBox loose{box.left - map.tileWidth, box.top - map.tileHeight, box.right + map.tileWidth,
                       box.bottom + map.tileHeight};
    std::vector<ObjectRef> refs;
    forEachObject(map, [&](ObjectRef ref, const Layer& layer, const MapObject& object) {
        const MapBox bounds = boundsOf(layer, object);
        const MapPoint middle = bounds.centre();
        if ((layer.visible || alsoHidden) && loose.contains(bounds) && box.contains(middle) && middle.x < box.right) {
            refs.push_back(ref);
        }
    });
    return refs;
}

void removeObjects(Map& map, std::vector<ObjectRef> refs) {
    std::ranges::sort(refs, std::greater{});
    for (const auto [layer, index] : refs) {
        map.layers[layer].objects.erase(map.layers[layer].objects.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

MapObject copyOf(MapObject object) {
    object.id = 0;
    object.uid.clear();
    return object;
}

std::optional<ObjectRef> addObject(Map& map, std::size_t layer, const MapObject& object) {
    if (const ObjectClass* known = classOf(map, object); known != nullptr && known->most && object.id == 0) {
        std::vector<ObjectRef> like;
        forEachObject(map, [&](ObjectRef ref, const Layer& /*layer*/, const MapObject& other) {
            if (other.type == object.type) {
                like.push_back(ref);
            }
        });
        if (std::ssize(like) >= *known->most && like.empty()) {
            return std::nullopt;
        }
        if (std::ssize(like) >= *known->most) {
            objectIn(map, like.back()).position =
                object.position + map.layers[layer].offset - map.layers[like.back().layer].offset;
            return like.back();
        }
    }
    std::vector<MapObject>& objects = map.layers.at(layer).objects;
    if (const auto same = std::ranges::find(objects, object); same != objects.end()) { // A second click on one spot.
        return ObjectRef{layer, static_cast<std::size_t>(same - objects.begin())};
    }
    const auto place = std::ranges::find_if(
        objects, [&](const MapObject& other) { return object.id > 0 && (other.id == 0 || other.id > object.id); });
    const auto added = objects.insert(place, object);
    return ObjectRef{layer, static_cast<std::size_t>(added - objects.begin())};
}

void placePieces(Map& map, Area area, Tile role) {
    area = area.intersected(map.area());
    const Kind& kind = map.game->kind(role);
    if (area.empty() || !isDraggedOut(kind) || (map.classes && kind.has(Sloped))) { // LDtk has no polygons.
        area.forEach([&](Cell cell) { placePiece(map, cell, role); });
        return;
    }
    area.height = kind.has(OneWay) ? 1 : area.height;
    if (!kind.has(Liquid)) { // Things may lie in water.
        erasePieces(map, area);
    }
    const MapBox box = MapBox::of(map, area);
    Layer& layer = pieceLayer(map);
    MapObject piece{.type = kind.key,
                    .position = MapPoint{box.left, box.top} - layer.offset,
                    .size = {box.width(), box.height()},
                    .role = kind.role};
    if (kind.has(Sloped) && area.width * area.height > 1) { // One long slope, and not a row of teeth.
        piece.shape = MapObject::Shape::Polygon;
        piece.points = {
            {0, box.height()}, {box.width(), box.height()}, {kind.rise[0] < kind.rise[1] ? box.width() : 0, 0}};
        piece.size = {};
    }
    if (kind.has(Shuttling)) { // So that its way is shown at once, and can be found in the file.
        piece.properties = offeredProperties(map, layer, piece);
    }
    if (!std::ranges::contains(layer.objects, piece)) {
        layer.objects.push_back(std::move(piece));
    }
}

void erasePieces(Map& map, Area area) {
    for (Layer& layer : map.layers) {
        std::vector<MapObject> remains;
        std::erase_if(layer.objects, [&](const MapObject& object) {
            const Area own = isPiece(map, layer, object) && layer.visible ? boundsOf(layer, object).cells(map) : Area{};
            const Area cut = own.intersected(area);
            if (cut.empty()) {
                return false;
            }
            for (const Area rest :
                 {Area{own.x, own.y, own.width, cut.y - own.y}, Area{own.x, cut.y, cut.x - own.x, cut.height},
                  Area{cut.right(), cut.y, own.right() - cut.right(), cut.height},
                  Area{own.x, cut.bottom(), own.width, own.bottom() - cut.bottom()}}) {
                if (!rest.empty() && isDraggedOut(map, layer, object)) {
                    const MapBox box = MapBox::of(map, rest);
                    MapObject& part = remains.emplace_back(copyOf(object));
                    part.position = MapPoint{box.left, box.top} - layer.offset;
                    part.size = {box.width(), box.height()};
                }
            }
            return true;
        });
        layer.objects.append_range(remains);
    }
}

std::vector<Specimen> specimensOf(const Map& map) {
    std::vector<Specimen> specimens;
    if (!map.classes) {
        for (const auto& [label, refs] : objectsByKind(map)) {
            specimens.push_back(specimenOf(map, label, refs));
        }
    }
    for (const ObjectClass& known : map.classes ? std::span(*map.classes) : std::span<const ObjectClass>()) {
        const auto home = std::ranges::max_element(map.layers, {}, [&](const Layer& layer) {
            return std::ranges::contains(known.layers, layer.key)
                       ? std::ranges::count(layer.objects, known.model.type, &MapObject::type)
                       : -1;
        });
        specimens.push_back({static_cast<std::size_t>(home - map.layers.begin()), known.model, known.model.type});
    }
    std::ranges::sort(specimens, {}, &Specimen::label);
    return specimens;
}

std::optional<Specimen> specimenFor(const Map& map, Tile role) {
    const auto kinds = objectsByKind(map, role);
    const auto commonest = std::ranges::max_element(kinds, {}, [](const auto& kind) { return kind.second.size(); });
    if (commonest == kinds.end() || isMarker(role) || map.classes) { // Saving finds an LDtk entity for a piece.
        return std::nullopt;
    }
    const Specimen specimen = specimenOf(map, commonest->first, commonest->second);
    const bool fits = roleOf(map, map.layers[specimen.layer], specimen.object) == role &&
                      (!isDraggedOut(map.game->kind(role)) || isPlainBox(specimen.object));
    return fits ? std::optional(specimen) : std::nullopt;
}

void setProperty(MapObject& object, const Property& property) {
    const auto found = std::ranges::find(object.properties, property.name, &Property::name);
    (found == object.properties.end() ? object.properties.emplace_back() : *found) = property;
}

std::vector<Cell> pointsOf(const MapObject& object) {
    std::vector<Cell> cells;
    MapObject visited{.properties = object.properties};
    movePoints(visited, [&](Cell cell) { return cells.emplace_back(cell); });
    return cells;
}

void movePoints(MapObject& object, const std::function<Cell(Cell)>& move) {
    const auto moveOne = [&](nlohmann::ordered_json& point) {
        const auto along = [&](const char* key) {
            return static_cast<int>(std::clamp(point[key].get<double>(), -1e6, 1e6));
        };
        if (point.is_object() && point["cx"].is_number() && point["cy"].is_number()) {
            const auto [x, y] = move({along("cx"), along("cy")});
            point = {{"cx", x}, {"cy", y}};
        }
    };
    for (Property& property : object.properties) {
        if (property.type != "Point" && property.type != "Array<Point>") {
            continue;
        }
        if (auto value = nlohmann::ordered_json::parse(property.value, nullptr, false); value.is_structured()) {
            moveOne(value);
            std::for_each(value.begin(), value.end(), moveOne);
            property.value = value.dump();
        }
    }
}

std::vector<Property> offeredProperties(const Map& map, const Layer& layer, const MapObject& object) {
    std::vector<Property> offered;
    if (map.classes) {
        return offered;
    }
    const auto offer = [&](const Property& property) {
        if (!std::ranges::contains(object.properties, property.name, &Property::name) &&
            !std::ranges::contains(offered, property.name, &Property::name)) {
            offered.push_back(property);
        }
    };
    const Kind& kind = map.game->kind(roleOf(map, layer, object));
    if (kind.has(Shuttling)) {
        offer({"dx", "float", fmt::format("{}", 4 * map.tileWidth)});
        offer({"dy", "float", "0"});
        offer({"seconds", "float", "2"});
    }
    if (kind.has(Springy)) {
        offer({"height", "float", fmt::format("{}", kind.launch)});
    }
    if (const TileKind* tile = map.kindOf(object.tile)) {
        std::ranges::for_each(tile->properties, offer);
    }
    const std::string own = kindOf(map, layer.name, object);
    forEachObject(map, [&](ObjectRef /*ref*/, const Layer& otherLayer, const MapObject& other) {
        if (!other.properties.empty() && kindOf(map, otherLayer.name, other) == own) {
            std::ranges::for_each(other.properties, offer);
        }
    });
    return offered;
}

} // namespace triptych::levels
