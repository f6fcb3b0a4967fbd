#include "core/levels/map/movers.h"

#include "core/levels/map/properties.h"
#include "core/levels/map/shapes.h"

#include <nlohmann/json.hpp>

namespace triptych::levels {
namespace {

using Track = std::vector<MapPoint>;

/// In tiles, for what a map does not say.
constexpr double kUsualTravel = 4;
constexpr MapPoint kUsualDeck{2, 0.5};
constexpr MapPoint kUsualHazard{0.75, 0.75};
/// A smaller speed is taken to be in tiles a second, and a greater time in milliseconds.
constexpr double kLeastPixelSpeed = 12;
constexpr double kMostSeconds = 120;
constexpr double kFarthest = 1e4;

/// The cells that an LDtk field of points lists, as offsets from a cell.
Track pointsIn(std::span<const Property> properties, Cell from) {
    Track offsets;
    for (const Property& property : properties) {
        const auto json = nlohmann::json::parse(property.type.contains("Point") ? property.value : "", nullptr, false);
        for (const auto& point : json.is_array() ? json : nlohmann::json::array({json})) {
            if (point.contains("cx") && point.contains("cy") && point["cx"].is_number() && point["cy"].is_number()) {
                offsets.push_back({point["cx"].get<double>() - from.x, point["cy"].get<double>() - from.y});
            }
        }
    }
    return offsets;
}

/// The track of something that is drawn as itself, from the middle of its top edge. Empty if it is given none.
Track trackFrom(MapPoint home, const Map& map, const MapObject& object, std::span<const Property> properties,
                Cell cell) {
    Track track{home};
    const auto dx = findNumber(properties, {"dx", "deltax", "movex", "distancex"});
    const auto dy = findNumber(properties, {"dy", "deltay", "movey", "distancey"});
    if (dx || dy) {
        track.push_back({home.x + (dx.value_or(0) / map.tileWidth), home.y + (dy.value_or(0) / map.tileHeight)});
    } else if (const auto path = pathObjectOf(map, object)) {
        const auto& [layer, other] = *path;
        const Track points = edgeInCells(map, *layer, *other);
        if (other->points.empty()) {
            const auto [least, most] = cornersOf(points);
            track.push_back({(least.x + most.x) / 2, least.y});
            return track;
        }
        // A path that begins at the platform says how it moves; any other says where.
        const bool beginsHere =
            std::hypot(points[0].x - home.x, points[0].y - home.y) <= 1 + (object.size.x / map.tileWidth / 2);
        const MapPoint shift = beginsHere ? MapPoint{home.x - points[0].x, home.y - points[0].y} : MapPoint{};
        track.clear();
        for (const auto [x, y] : points) {
            track.push_back({x + shift.x, y + shift.y});
        }
        if (other->shape == MapObject::Shape::Polygon) {
            track.push_back(track.front());
        }
    } else {
        for (const auto [x, y] : pointsIn(properties, cell)) {
            track.push_back({home.x + x, home.y + y});
        }
    }
    return track.size() > 1 ? track : Track{};
}

double secondsFor(const Mover& mover, const Map& map, std::span<const Property> properties) {
    if (const auto time = findNumber(properties, {"seconds", "duration", "time"}); time > 0) {
        return *time > kMostSeconds ? *time / 1000 : *time;
    }
    double tilesPerSecond = map.game->kind(mover.kind).speed * play::kBeatsPerSecond / kTilePixels;
    if (const double speed = std::abs(findNumber(properties, {"speed", "velocity"}).value_or(0)); speed > 0) {
        tilesPerSecond = speed < kLeastPixelSpeed ? speed : speed / map.tileWidth;
    }
    return mover.length() / kTilePixels / (tilesPerSecond > 0 ? tilesPerSecond : 2);
}

} // namespace

std::optional<std::pair<const Layer*, const MapObject*>> pathObjectOf(const Map& map, const MapObject& object) {
    const Property* reference =
        findProperty(object.properties, {"path", "track", "route", "line", "target", "destination"});
    for (const Layer& layer : reference != nullptr ? std::span(map.layers) : std::span<const Layer>()) {
        for (const MapObject& other : layer.objects) {
            if (&other != &object && (other.uid == reference->value || other.name == reference->value)) {
                return std::pair(&layer, &other);
            }
        }
    }
    return std::nullopt;
}

std::optional<Mover> moverOf(const Map& map, const Layer& layer, const MapObject& object, Tile kind) {
    const Kind& rules = map.game->kind(kind);
    if (rules.has(Moving) || !rules.has(Shuttling | Harmful)) {
        return std::nullopt;
    }
    const std::vector<Property> properties = propertiesOf(map, object);
    const Track edge = edgeInCells(map, layer, object);
    const auto [least, most] = cornersOf(edge);
    const MapPoint usual = rules.has(Harmful) ? kUsualHazard : kUsualDeck;
    const MapPoint middle{(least.x + most.x) / 2, (least.y + most.y) / 2};
    MapPoint size{most.x - least.x, most.y - least.y};
    const bool hasSpeed = findNumber(properties, {"speed", "velocity"}).has_value();
    Track track = trackFrom({middle.x, least.y}, map, object, properties, cellStoodIn(edge));
    if (track.empty() && (hasSpeed || rules.has(Shuttling))) {
        // What is drawn may be the track itself: a line, or a long box with a speed.
        if (!object.points.empty()) {
            track = edge;
            track.resize(edge.size() + (object.shape == MapObject::Shape::Polygon ? 1 : 0), edge.front());
        } else if (hasSpeed && object.tile == 0 &&
                   std::max(size.x, size.y) > std::max(3.0, 4 * std::min(size.x, size.y))) {
            track = size.x > size.y ? Track{{least.x, middle.y}, {most.x, middle.y}}
                                    : Track{{middle.x, least.y}, {middle.x, most.y}};
        }
        for (MapPoint& point : track) {
            size = usual;
            point.y -= usual.y / 2;
        }
    }
    if (track.empty() && !rules.has(Shuttling)) {
        return std::nullopt;
    }
    if (track.empty()) {
        track = {{middle.x, least.y}, {middle.x + kUsualTravel, least.y}};
    }
    const auto pixels = [](double tiles) {
        return static_cast<float>(std::clamp(tiles, -kFarthest, kFarthest) * kTilePixels);
    };
    Mover mover{.kind = kind,
                .width = pixels(size.x > 0 ? std::min(size.x, 64.0) : usual.x),
                .height = pixels(size.y > 0 ? std::min(size.y, 64.0) : usual.y),
                .loops = track.size() > 2 && track.front() == track.back()};
    for (const auto [x, y] : track) {
        mover.track.push_back({pixels(x), pixels(y)});
    }
    mover.seconds = static_cast<float>(std::clamp(secondsFor(mover, map, properties), 0.1, kMostSeconds));
    return mover;
}

} // namespace triptych::levels
