#include "core/levels/formats/common/role_guess.h"
#include "core/levels/map/movers.h"
#include "core/levels/map/properties.h"
#include "core/levels/map/roles.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

template <typename Visit>
void forEachObject(const Map& map, const Visit& visit) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            visit(layer, object);
        }
    }
}

/// Whether its file gives it a kind's very key.
bool isStated(const Map& map, const MapObject& object) {
    const TileKind* tile = map.kindOf(object.tile);
    return std::ranges::any_of(
        std::array{object.roleName, object.type, object.name, tile != nullptr ? tile->roleName : ""},
        [&](const std::string& name) { return !name.empty() && map.game->kindNamed(name); });
}

bool isDoor(const Map& map, const Layer& layer, const MapObject& object) {
    const Tile role = roleOf(map, layer, object);
    return map.game->kind(role).has(Locked) || (role == Tile::Air && layer.role != Tile::Air && !object.role &&
                                                mentions(nameOf(map, layer, object), "door gate lock"));
}

/// A key is called one, or is what a door asks for.
void findKeysAndDoors(const Map& map, Guesses& guesses) {
    std::set<std::string> askedFor;
    bool hasDoors = false;
    forEachObject(map, [&](const Layer& layer, const MapObject& object) {
        if (isDoor(map, layer, object)) {
            hasDoors = true;
            askedFor.insert_range(tokensOf(object));
        }
    });
    bool hasKeys =
        std::ranges::any_of(*map.catalog, [&](const auto& entry) { return plainName(entry.second.roleName) == "key"; });
    forEachObject(map, [&](const Layer& layer, const MapObject& object) {
        const Tile role = roleOf(map, layer, object);
        const std::string name = nameOf(map, layer, object);
        const bool isLoose = role == Tile::Coin || (role == Tile::Air && !object.role && layer.role != Tile::Air);
        const bool isAskedFor = role == Tile::Coin && std::ranges::any_of(tokensOf(object), [&](const auto& token) {
                                    return askedFor.contains(token);
                                });
        if (map.game->kind(role).has(Unlocking)) {
            hasKeys = true;
        } else if (hasDoors && isLoose && !isDoor(map, layer, object) &&
                   (isAskedFor || mentions(name, "key keycard"))) {
            hasKeys = true;
            guesses[ownRoleKeyOf(object)] = {"key", isAskedFor ? "A door asks for it." : "By its name.", true,
                                             fmt::format("the key \"{}\"", name)};
        }
    });
    forEachObject(map, [&](const Layer& layer, const MapObject& object) {
        if (isDoor(map, layer, object) && (!hasKeys || !isStated(map, object))) {
            const bool hasLike = !object.type.empty() || !object.name.empty();
            guesses[hasLike ? roleKeyOf(map, layer, object) : ownRoleKeyOf(object)] = {
                hasKeys ? "door" : "none",
                hasKeys ? "The map has a key." : "The map has no key, so a door is no obstacle.",
                object.roleName != "door" && (object.type != "door" || !object.properties.empty()),
                fmt::format("the objects \"{}\"", nameOf(map, layer, object))};
        }
    });
}

std::optional<Guess> guessFor(const Map& map, const Layer& layer, const MapObject& object, bool hasGround) {
    const Tile role = roleOf(map, layer, object);
    const Kind& kind = map.game->kind(role);
    const std::vector<Property> properties = propertiesOf(map, object);
    const bool moves = findNumber(properties, {"speed", "velocity", "dx", "dy"}).value_or(0) != 0 ||
                       mentions(layer.name, "moving") || pathObjectOf(map, object);
    if (isStated(map, object) || layer.role == Tile::Air || object.role == Tile::Air || isMarker(role)) {
        return std::nullopt;
    }
    if (kind.has(Solid | OneWay) && moves && !kind.has(Shuttling) &&
        (kind.has(OneWay) || mentions(nameOf(map, layer, object), "platform"))) {
        return Guess{"moving-platform", "It is a platform, and is given a speed or a path.", true};
    }
    if (role == Tile::Platform && !hasGround &&
        !mentions(nameOf(map, layer, object), "oneway jumpthrough jumpthru semisolid passthrough")) {
        return Guess{"solid", "Nothing else in the map is solid.", true};
    }
    // A "rock" of an unknown class may as well be something to pick up.
    if (kind.has(Solid) && object.role && !object.type.empty() && !guessRole(object.type) &&
        object.role == guessRole(object.name)) {
        return Guess{"none", "Nothing says what its class does.", true};
    }
    if (role == Tile::Air) {
        return Guess{"", "Nothing says what it does.", true};
    }
    const bool isEvident =
        role == Tile::Coin || role == Tile::Ladder || (role == Tile::Ground && layer.role == Tile::Ground);
    return Guess{"", object.role ? "By its name or its properties." : "By the name of its layer.", !isEvident};
}

} // namespace

void surveyObjects(const Map& map, Guesses& guesses) {
    findKeysAndDoors(map, guesses);
    const bool hasGround = std::ranges::contains(flatten(map).roles().values(), Tile::Ground);
    Guesses found;
    forEachObject(map, [&](const Layer& layer, const MapObject& object) {
        if (const auto path = pathObjectOf(map, object);
            path && (!path->second->points.empty() || path->second->size == MapPoint{})) {
            found[ownRoleKeyOf(*path->second)] = {"none", "Another object moves along it, or toward it."};
        }
        if (auto guess = guessFor(map, layer, object, hasGround)) {
            guess->subject = fmt::format("the objects \"{}\"", nameOf(map, layer, object));
            // What is concluded from one object's name or properties says nothing of the others of its class.
            const bool isItsOwn = guess->role == "moving-platform" || guess->role == "none";
            found.try_emplace(isItsOwn ? ownRoleKeyOf(object) : roleKeyOf(map, layer, object), *guess);
        }
    });
    guesses.merge(found);
}

} // namespace triptych::levels
