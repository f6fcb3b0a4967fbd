#include "core/levels/suggest/props.h"

#include "core/levels/map/movers.h"
#include "core/levels/map/properties.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace triptych::levels {
namespace {

/// In tiles. A plain box without a role that is longer than this is a zone, such as water, and not a thing.
constexpr double kLongestThing = 4;
constexpr double kDeepestFoot = 0.3;
/// In pixels. Shapes that are drawn by hand are seldom truer than this.
constexpr double kSlack = 1.5;

Area united(Area first, Area second) {
    return Area::spanning({std::min(first.x, second.x), std::min(first.y, second.y)},
                          {std::max(first.right(), second.right()) - 1, std::max(first.bottom(), second.bottom()) - 1});
}

bool isSlab(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    const ObjectClass* known = classOf(map, object);
    const bool isBox = object.shape == MapObject::Shape::Box && object.rotation == 0 &&
                       (object.size.x > 0 || object.size.y > 0) &&
                       (known != nullptr ? known->resizesAcross : object.tile == 0);
    const Kind& kind = map.game->kind(role);
    const bool isZone = role == Tile::Air && object.size.x > kLongestThing * map.tileWidth;
    return isBox && !moverOf(map, layer, object, role) &&
           (isZone || (isDraggedOut(kind) && !kind.has(Sloped | Locked | Springy | Crumbling)));
}

Slab slabOf(const Map& map, std::size_t layer, const MapObject& object) {
    std::string kind = map.layers[layer].name + "/" + labelOf(object);
    for (const Property& property : object.properties) {
        kind += "/" + property.name + "=" + property.value;
    }
    return {layer, object, boundsOf(map.layers[layer], object), kind};
}

Prop::Object entryFor(const Map& map, std::size_t layer, const MapObject& object) {
    const auto guess = map.guesses->find(ownRoleKeyOf(object));
    const auto correction = map.roles.find(ownRoleKeyOf(object));
    return {layer, object, guess == map.guesses->end() ? std::nullopt : std::optional(guess->second),
            correction == map.roles.end() ? "" : correction->second};
}

/// Games that have one class for all their enemies say in a property which it is.
std::string labelFor(const Map& map, const Layer& layer, const MapObject& object) {
    const auto variety = std::ranges::find_if(object.properties, [](const Property& property) {
        const std::string name = plainName(property.name);
        return (name.ends_with("type") || name.ends_with("kind")) && !property.value.empty();
    });
    return variety != object.properties.end() ? variety->value
                                              : (object.name.empty() ? kindOf(map, layer.name, object) : object.name);
}

Prop propOf(const Map& map, std::size_t index, const MapObject& object, Tile role) {
    const Layer& layer = map.layers[index];
    const std::vector<MapPoint> edge = edgeInCells(map, layer, object);
    Prop prop{.objects = {entryFor(map, index, object)},
              .role = role,
              .label = labelFor(map, layer, object),
              .cells = boundsOf(layer, object).cells(map),
              .foot = cellStoodIn(edge)};
    // Many are drawn a few pixels deep in the ground.
    const auto [least, most] = cornersOf(edge);
    if (const double depth = most.y - prop.foot.y; depth > 0 && depth < kDeepestFoot && least.y < prop.foot.y) {
        --prop.foot.y;
    }
    prop.kind = isMarker(role) ? map.game->kind(role).key : kindOf(map, layer.name, object) + "/" + prop.label;
    if (const auto mover = moverOf(map, layer, object, role)) {
        prop.moves = true;
        for (const auto [x, y] : mover->track) {
            prop.cells = united(prop.cells, Area::spanning(cellAt(x, y), cellAt(x, y)));
        }
    }
    for (const Cell point : pointsOf(object)) {
        prop.moves = true;
        prop.cells = united(prop.cells, Area::spanning(point, point));
    }
    return prop;
}

/// Whether a property of one object names another.
bool names(const Map& map, const MapObject& object, const MapObject& other) {
    const auto path = pathObjectOf(map, object);
    return (path && *path->second == other) || std::ranges::any_of(object.properties, [&](const Property& property) {
               return property.type == "object" && property.value == other.uid;
           });
}

/// Joins each prop to the first that names it.
void joinNamed(const Map& map, std::vector<Prop>& props) {
    for (Prop& prop : props) {
        const bool mayName = !prop.objects.empty() &&
                             (pathObjectOf(map, prop.objects.front().object) ||
                              std::ranges::contains(prop.objects.front().object.properties, "object", &Property::type));
        for (Prop& other : mayName ? std::span(props) : std::span<Prop>()) {
            if (&other != &prop && !other.objects.empty() && !isMarker(other.role) &&
                names(map, prop.objects.front().object, other.objects.front().object)) {
                prop.objects.append_range(std::exchange(other.objects, {}));
                prop.cells = united(prop.cells, other.cells);
                prop.moves = true;
            }
        }
    }
    std::erase_if(props, [](const Prop& prop) { return prop.objects.empty(); });
}

/// All the tiles of a marker are one prop. An enemy's is one only where it hides nothing and is no part of a picture.
void addPainted(const Map& map, std::size_t index, std::vector<Prop>& props) {
    const Layer& layer = map.layers[index];
    std::map<TileId, Tile> roles;
    const auto roleAt = [&](Cell cell) {
        const TileId id = layer.cells.at(cell);
        return roles.contains(id) ? roles[id] : roles[id] = roleOf(map, layer, id);
    };
    layer.cells.area().forEach([&](Cell cell) {
        const TileId id = layer.cells.at(cell);
        const Tile role = id == 0 ? Tile::Air : roleAt(cell);
        const Kind& kind = map.game->kind(role);
        if (!isMarker(role) && !isEnemy(kind.role)) {
            return;
        }
        const auto same = isMarker(role) ? std::ranges::find(props, role, &Prop::role) : props.end();
        const auto isBound = [&](Cell step) {
            return roleAt(cell + step) == Tile::Backdrop ||
                   (roleAt(cell + step) == role && layer.cells.at(cell + step) != id && !map.hasOwnArt());
        };
        const Area own = Area::spanning(cell, cell);
        if (same != props.end() && same->objects.empty() && !map.hasOwnArt()) {
            same->tiles.push_back({index, cell, id});
            same->cells = united(same->cells, own);
            same->foot = cell;
        } else if (isMarker(role) ||
                   std::ranges::none_of(std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, isBound)) {
            props.push_back({.tiles = {{index, cell, id}},
                             .role = role,
                             .kind = kind.key,
                             .label = kind.label,
                             .cells = own,
                             .foot = cell});
        }
    });
}

int nextNumberIn(const Map& map) {
    int most = 0;
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            int number = 0;
            std::from_chars(object.uid.data(), object.uid.data() + object.uid.size(), number);
            most = std::max(most, std::min(number, 1'000'000'000));
        }
    }
    return most + 1;
}

void setOwnRole(Map& map, const MapObject& object, const std::optional<Guess>& guess, const std::string& correction) {
    const std::string key = ownRoleKeyOf(object);
    if (guess || map.guesses->contains(key)) {
        Guesses guesses = *map.guesses;
        guesses.erase(key);
        if (guess) {
            guesses[key] = *guess;
        }
        map.guesses = std::make_shared<const Guesses>(std::move(guesses));
    }
    map.roles.erase(key);
    if (!correction.empty()) {
        map.roles[key] = correction;
    }
}

void fit(Slab& slab, const Layer& layer) {
    MapObject& object = slab.object;
    object.size = {slab.box.width(), slab.box.height()};
    object.position =
        MapPoint{slab.box.left + (object.anchor.x * object.size.x), slab.box.top + (object.anchor.y * object.size.y)} -
        layer.offset;
}

/// What is left of a slab outside an area. The first part is still the same object.
std::vector<Slab> remainsOf(const Slab& slab, const MapBox& area) {
    const MapBox& box = slab.box;
    const double left = std::max(box.left, area.left);
    const double right = std::min(box.right, area.right);
    std::vector<Slab> parts;
    const auto keep = [&](const MapBox& part, double extent) {
        if (extent > kSlack) {
            parts.push_back({slab.layer, parts.empty() ? slab.object : copyOf(slab.object), part, slab.kind});
        }
    };
    keep({box.left, box.top, left, box.bottom}, left - box.left);
    keep({right, box.top, box.right, box.bottom}, box.right - right);
    keep({left, box.top, right, area.top}, area.top - box.top);
    keep({left, area.bottom, right, box.bottom}, box.bottom - area.bottom);
    return parts;
}

bool overlaps(const MapBox& box, const MapBox& area) {
    return box.right > area.left && box.left < area.right && box.top < area.bottom &&
           (box.bottom > area.top || box.top == area.top);
}

/// Grows a slab by one that continues it.
bool absorb(Slab& slab, const Slab& other) {
    const auto isNear = [](double first, double second) { return std::abs(first - second) <= kSlack; };
    const MapBox& a = slab.box;
    const MapBox& b = other.box;
    const bool inRow = isNear(a.top, b.top) && isNear(a.bottom, b.bottom) && a.width() > 0;
    const bool inColumn = isNear(a.left, b.left) && isNear(a.right, b.right) && a.height() > 0;
    if (slab.kind != other.kind || (slab.object.id > 0 && other.object.id > 0) ||
        !((inRow && (isNear(a.right, b.left) || isNear(b.right, a.left))) ||
          (inColumn && (isNear(a.bottom, b.top) || isNear(b.bottom, a.top))))) {
        return false;
    }
    slab.box = inRow ? MapBox{std::min(a.left, b.left), a.top, std::max(a.right, b.right), a.bottom}
                     : MapBox{a.left, std::min(a.top, b.top), a.right, std::max(a.bottom, b.bottom)};
    slab.object = other.object.id > 0 ? other.object : slab.object;
    return true;
}

} // namespace

Contents contentsOf(const Map& map) {
    Contents contents;
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        for (const MapObject& object : layer.objects) {
            if (const Tile role = roleOf(map, layer, object); isSlab(map, layer, object, role)) {
                contents.slabs.push_back(slabOf(map, index, object));
            } else {
                contents.props.push_back(propOf(map, index, object, role));
            }
        }
    }
    joinNamed(map, contents.props);
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        addPainted(map, index, contents.props);
    }
    return contents;
}

void takeOut(Map& map, const Prop& prop) {
    for (const Prop::Object& entry : prop.objects) {
        std::erase(map.layers[entry.layer].objects, entry.object);
        setOwnRole(map, entry.object, {}, {});
    }
    for (const auto& [layer, cell, id] : prop.tiles) {
        map.layers[layer].cells.set(cell, 0);
    }
}

void putBack(Map& map, const Prop& prop, Cell shift) {
    for (Prop::Object entry : prop.objects) {
        MapObject& object = entry.object;
        object.position = object.position + MapPoint{1.0 * shift.x * map.tileWidth, 1.0 * shift.y * map.tileHeight};
        if (shift != Cell{}) {
            movePoints(object, [&](Cell cell) { return cell + shift; });
        }
        addObject(map, entry.layer, object);
        setOwnRole(map, object, entry.guess, entry.correction);
    }
    for (const auto& [layer, cell, id] : prop.tiles) {
        map.layers[layer].cells.set(cell + shift, id);
    }
}

void putCopy(Map& map, const Prop& prop, Cell shift) {
    Prop copy = prop;
    std::map<std::string, std::string> renamed;
    // Only Tiled numbers its objects, and only one that is named or has a role of its own needs its number now.
    const bool isNumbered = map.source->format != MapFormat::Ldtk;
    int number = nextNumberIn(map);
    for (Prop::Object& entry : copy.objects) {
        const MapObject old = std::exchange(entry.object, copyOf(entry.object));
        const bool isNamed = &entry != &copy.objects.front();
        if (isNumbered && (isNamed || entry.guess || !entry.correction.empty())) {
            entry.object.uid = std::to_string(number++);
        }
        if (isNumbered && isNamed) {
            renamed[old.uid] = entry.object.uid;
        }
        if (isNamed && !old.name.empty() &&
            std::ranges::contains(prop.objects.front().object.properties, old.name, &Property::value)) {
            entry.object.name = renamed[old.name] = fmt::format("{}-{}", old.name, entry.object.uid);
        }
    }
    for (Prop::Object& entry : copy.objects) {
        for (Property& property : entry.object.properties) {
            const bool mayName = property.type.empty() || property.type == "string" || property.type == "object";
            property.value = mayName && renamed.contains(property.value) ? renamed[property.value] : property.value;
        }
    }
    putBack(map, copy, shift);
}

void replaceSlabs(Map& map, const MapBox& area, const std::vector<Slab>& slabs) {
    std::vector<Slab> pieces;
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const Layer layer = map.layers[index];
        for (const MapObject& object : layer.objects) {
            if (overlaps(boundsOf(layer, object), area) && isSlab(map, layer, object, roleOf(map, layer, object))) {
                pieces.append_range(remainsOf(slabOf(map, index, object), area));
                std::erase(map.layers[index].objects, object);
            }
        }
    }
    for (Slab slab : slabs) {
        slab.object = copyOf(slab.object);
        const MapBox whole = slab.box;
        slab.box = {std::max(whole.left, area.left), std::max(whole.top, area.top), std::min(whole.right, area.right),
                    std::min(whole.bottom, area.bottom)};
        if (overlaps(whole, area) && slab.box.width() >= std::min(whole.width(), kSlack) &&
            slab.box.height() >= std::min(whole.height(), kSlack)) {
            while (std::erase_if(pieces, [&](const Slab& other) { return absorb(slab, other); }) > 0) {
            }
            pieces.push_back(std::move(slab));
        }
    }
    for (Slab& slab : pieces) {
        fit(slab, map.layers[slab.layer]);
        addObject(map, slab.layer, slab.object);
    }
}

} // namespace triptych::levels
