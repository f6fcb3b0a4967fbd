#include "widgets/levels/tools/handles.h"

#include "core/io/text.h"
#include "core/levels/map/roles.h"

#include <cmath>

namespace triptych::levels {
namespace {

MapPoint snapped(MapPoint point, MapPoint grain) {
    return {std::round(point.x / grain.x) * grain.x, std::round(point.y / grain.y) * grain.y};
}

void dragSide(MapObject& object, Cell side, MapPoint to, MapPoint grain) {
    MapBox box = MapBox::around(object.outline());
    const MapPoint least{std::min(grain.x, box.width()), std::min(grain.y, box.height())};
    box.left = side.x < 0 ? std::min(to.x, box.right - least.x) : box.left;
    box.right = side.x > 0 ? std::max(to.x, box.left + least.x) : box.right;
    box.top = side.y < 0 ? std::min(to.y, box.bottom - least.y) : box.top;
    box.bottom = side.y > 0 ? std::max(to.y, box.top + least.y) : box.bottom;
    stretch(object, box);
}

void setTravel(const Map& map, MapObject& object, MapPoint travel) {
    for (const auto& [name, pixels] : {std::pair("dx", travel.x), {"dy", travel.y}}) {
        const auto present = std::ranges::find(object.properties, name, &Property::name);
        if (present != object.properties.end()) {
            present->value = std::to_string(std::lround(pixels));
        } else if (!map.classes && pixels != 0) {
            setProperty(object, {name, "float", std::to_string(std::lround(pixels))});
        }
    }
}

} // namespace

std::optional<MapPoint> travelOf(const Map& map, const Layer& layer, const MapObject& object) {
    const auto number = [&](std::string_view name) {
        const auto found = std::ranges::find(object.properties, name, &Property::name);
        return found == object.properties.end() ? 0 : std::clamp(parseNumber(found->value).value_or(0), -1e6, 1e6);
    };
    const MapPoint travel{number("dx"), number("dy")};
    return travel != MapPoint{} && map.game->kind(roleOf(map, layer, object)).has(Shuttling) ? std::optional(travel)
                                                                                             : std::nullopt;
}

std::vector<Handle> handlesOf(const Map& map, ObjectRef ref) {
    const Layer& layer = map.layers[ref.layer];
    const MapObject& object = objectIn(map, ref);
    std::vector<Handle> handles;
    if (const auto travel = travelOf(map, layer, object)) {
        handles.push_back({boundsOf(layer, object).centre() + *travel, Handle::Part::Travel});
    }
    for (std::size_t index = 0; const auto [x, y] : pointsOf(object)) {
        handles.push_back({MapBox::of(map, {x, y, 1, 1}).centre(), Handle::Part::Point, {}, index++});
    }
    for (std::size_t index = 0; const MapPoint corner : object.points) {
        handles.push_back({outOfObject(object, corner) + layer.offset, Handle::Part::Corner, {}, index++});
    }
    const ObjectClass* known = classOf(map, object);
    const MapBox box = MapBox::around(object.outline());
    const bool isFree = !isPiece(map, layer, object) || isDraggedOut(map.game->kind(roleOf(map, layer, object)));
    const bool across = isFree && box.width() > 0 && (known == nullptr || known->resizesAcross);
    const bool down = isFree && box.height() > 0 && (known == nullptr || known->resizesDown);
    Area{-1, -1, 3, 3}.forEach([&](Cell side) {
        if (side != Cell{} && (side.x == 0 || across) && (side.y == 0 || down)) {
            const MapPoint own = box.centre() + MapPoint{side.x * box.width() / 2, side.y * box.height() / 2};
            handles.push_back({outOfObject(object, own) + layer.offset, Handle::Part::Side, side});
        }
    });
    return handles;
}

void dragHandle(Map& map, ObjectRef ref, const Handle& handle, MapPoint point, bool byPixels) {
    const Layer& layer = map.layers[ref.layer];
    MapObject& object = objectIn(map, ref);
    const MapPoint grain = byPixels ? MapPoint{1, 1} : MapPoint{1.0 * map.tileWidth, 1.0 * map.tileHeight};
    const MapPoint own = intoObject(object, snapped(point, grain) - layer.offset);
    switch (handle.part) {
    case Handle::Part::Side:
        dragSide(object, handle.side, own, grain);
        break;
    case Handle::Part::Corner:
        object.points.at(handle.index) = own;
        break;
    case Handle::Part::Travel:
        setTravel(map, object, snapped(point - boundsOf(layer, object).centre(), grain));
        break;
    case Handle::Part::Point:
        movePoints(object, [&, index = std::size_t{0}](Cell cell) mutable {
            return index++ == handle.index ? MapBox::around({point}).cells(map).corner() : cell;
        });
    }
}

} // namespace triptych::levels
