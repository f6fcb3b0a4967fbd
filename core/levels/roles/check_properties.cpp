#include "core/levels/map/movers.h"
#include "core/levels/map/properties.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

constexpr std::size_t kMostWarnings = 8;

std::optional<std::string> faultIn(const Map& map, const MapObject& object, Tile role) {
    const Kind& kind = map.game->kind(role);
    if (!object.roleName.empty() && !map.game->kindNamed(object.roleName) && role == Tile::Air) {
        return fmt::format(R"(its role "{}" is no kind of {})", object.roleName, map.game->name);
    }
    const std::vector<Property> properties = propertiesOf(map, object);
    const Property* path = kind.has(Shuttling) ? findProperty(properties, {"path", "track", "route"}) : nullptr;
    if (path != nullptr && path->value != "0" && !path->type.contains("Point") && !pathObjectOf(map, object)) {
        return fmt::format(R"(its {} names the object "{}", which the map lacks)", path->name, path->value);
    }
    struct Number {
        Traits of;
        std::string_view name;
        bool isPositive;
    };
    for (const auto [of, name, isPositive] : {Number{Shuttling, "dx", false},
                                              {Shuttling, "dy", false},
                                              {Shuttling, "seconds", true},
                                              {Springy, "height", true}}) {
        const Property* given = kind.has(of) ? findProperty(properties, {name}) : nullptr;
        if (const auto number = findNumber(properties, {name});
            given != nullptr && (!number || (isPositive && *number <= 0))) {
            return fmt::format(R"(its {} must be a number{}, not "{}")", given->name, isPositive ? " above 0" : "",
                               given->value);
        }
    }
    return std::nullopt;
}

} // namespace

void checkProperties(const Map& map, Guesses& guesses, std::vector<std::string>& warnings) {
    std::size_t faults = 0;
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            const Tile role = roleOf(map, layer, object);
            if (const Area box = cellsAround(edgeInCells(map, layer, object));
                isMarker(role) && Area{-1, -1, map.width + 2, map.height + 2}.intersected(box).empty()) {
                warnings.push_back(fmt::format(
                    "{}: the {} in column {}, row {} lies outside the map, and is played at its nearest edge.",
                    map.source->path.filename().string(), map.game->kind(role).key, box.x, box.y));
            }
            const auto fault = faultIn(map, object, role);
            if (!fault) {
                continue;
            }
            const Cell cell = cellStoodIn(edgeInCells(map, layer, object));
            const std::string subject = fmt::format(R"("{}" in column {}, row {} of the layer "{}")",
                                                    nameOf(map, layer, object), cell.x, cell.y, layer.name);
            Guess& guess = guesses[ownRoleKeyOf(object)];
            guess = {guess.role, fmt::format("In the map, {}.", *fault), true, subject};
            if (++faults <= kMostWarnings) {
                warnings.push_back(fmt::format("{}: {}: {}. It is played as if that were not given.",
                                               map.source->path.filename().string(), subject, *fault));
            }
        }
    }
    if (faults > kMostWarnings) {
        warnings.push_back(fmt::format("{} more objects have such faults.", faults - kMostWarnings));
    }
}

} // namespace triptych::levels
