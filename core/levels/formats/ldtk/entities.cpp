#include "core/levels/formats/ldtk/entities.h"

#include "core/common/random.h"
#include "core/levels/formats/ldtk/fields.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels::ldtk {
namespace {

bool shareAny(const Json& first, const Json& second) {
    return std::find_first_of(first.begin(), first.end(), second.begin(), second.end()) != first.end();
}

bool allows(const Project& project, const Json& layer, const Json& definition) {
    const Json& rules = project.definition("layers", valueAt(layer, "layerDefUid"));
    const Json& required = valueAt(rules, "requiredTags");
    const Json& tags = valueAt(definition, "tags");
    return layer.at("__type") == "Entities" && (required.empty() || shareAny(required, tags)) &&
           !shareAny(valueAt(rules, "excludedTags"), tags);
}

/// How many entities of a kind a level has, on one layer or on all.
int countOf(const Json& definition, const Json& level, const Json* onlyLayer = nullptr) {
    int count = 0;
    forEachEntity(level, [&](const Json& entity, const Json& layer) {
        count += entity.at("defUid") == definition.at("uid") && (onlyLayer == nullptr || &layer == onlyLayer) ? 1 : 0;
    });
    return count;
}

/// How many of an entity a level may have, once the other levels have had their share; nothing if there is no limit.
std::optional<int> limitOf(Project& project, Project::Level& level, const Json& definition) {
    int most = definition.value("maxCount", 0);
    if (most <= 0) {
        return std::nullopt;
    }
    if (textAt(definition, "limitScope") == "PerWorld") {
        for (Project::Level* other : project.presentLevels()) {
            try {
                most -= other != &level && other->world == level.world ? countOf(definition, other->json()) : 0;
            } catch (const Error&) {
                continue; // A damaged level says so when it is opened, and must not keep the others shut.
            }
        }
    }
    return std::max(0, most);
}

bool hasRoom(Project& project, Project::Level& level, const Json& layer, const Json& definition) {
    const auto most = limitOf(project, level, definition);
    return !most ||
           countOf(definition, level.json(), textAt(definition, "limitScope") == "PerLayer" ? &layer : nullptr) < *most;
}

/// An unused identifier in UUID form, which is the same every time this piece is saved.
std::string identifierFor(const MapObject& piece, const Json& level) {
    std::set<std::string> used;
    forEachEntity(level, [&](const Json& entity, const Json&) { used.insert(textAt(entity, "iid")); });
    Random random(
        stableHash(fmt::format("{} {} {} {}", textAt(level, "iid"), piece.type, piece.position.x, piece.position.y)));
    while (true) {
        const std::uint64_t first = random.next();
        const std::string digits = fmt::format("{:016x}{:016x}", first, random.next());
        std::string iid = fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                                      digits.substr(13, 3), digits.substr(17, 3), digits.substr(20));
        if (!used.contains(iid)) {
            return iid;
        }
    }
}

void moveEntity(Json& entity, MapPoint position, int gridSize) {
    const auto shift = [&](const char* worldKey, std::size_t axis, double to) {
        const auto pixel = static_cast<int>(std::lround(to));
        const int from = entity["px"][axis];
        if (pixel != from && entity.contains(worldKey) && entity[worldKey].is_number()) {
            entity[worldKey] = entity[worldKey].get<int>() + pixel - from;
        }
        if (pixel != from) {
            entity["px"][axis] = pixel;
            // A pivot on the right or bottom edge lies in the cell before it.
            const int inward = entity.value("__pivot", Json{0, 0}).at(axis) == 1 ? 1 : 0;
            entity["__grid"][axis] = (pixel - inward) / std::max(1, gridSize);
        }
    };
    shift("__worldX", 0, position.x);
    shift("__worldY", 1, position.y);
}

Json newEntity(const Project& project, Project::Level& level, const Json& layer, const Json& definition,
               const MapObject& piece, std::set<std::string>& unfilled) {
    Json entity{{"__identifier", definition.at("identifier")},
                {"__grid", {0, 0}},
                {"__pivot", {definition.value("pivotX", Json(0)), definition.value("pivotY", Json(0))}},
                {"__tags", definition.value("tags", Json::array())},
                {"__tile", nullptr},
                {"__smartColor", nullptr},
                {"iid", identifierFor(piece, level.json())},
                {"width", definition.at("width")},
                {"height", definition.at("height")},
                {"defUid", definition.at("uid")},
                {"px", {0, 0}},
                {"fieldInstances", Json::array()}};
    if (const std::string layout = textAt(*level.world, "worldLayout"); layout == "Free" || layout == "GridVania") {
        entity["__worldX"] = level.json().value("worldX", 0);
        entity["__worldY"] = level.json().value("worldY", 0);
    }
    // One that is larger than the piece's cell stands in the middle of it.
    const MapPoint size{std::max(piece.size.x, definition.value("width", 0.0)),
                        std::max(piece.size.y, definition.value("height", 0.0))};
    const MapPoint foot{piece.position.x + (piece.size.x / 2) - layer.value("__pxTotalOffsetX", 0.0),
                        piece.position.y + piece.size.y - layer.value("__pxTotalOffsetY", 0.0)};
    moveEntity(entity,
               {foot.x + ((definition.value("pivotX", 0.0) - 0.5) * size.x),
                foot.y + ((definition.value("pivotY", 0.0) - 1) * size.y)},
               layer.at("__gridSize"));
    addFields(project, definition, entity, unfilled);
    if (textAt(project.json(), "jsonVersion").starts_with("0.")) { // These came with version 1.0.
        for (const char* key : {"__tags", "__smartColor", "iid", "__worldX", "__worldY"}) {
            entity.erase(key);
        }
        for (Json& field : entity["fieldInstances"]) {
            field.erase("__tile");
        }
    }
    return entity;
}

} // namespace

MapObject objectFrom(const Project& project, const Json& entity) {
    const Json& definition = project.definition("entities", entity.at("defUid"));
    return {.type = textAt(entity, "__identifier"),
            .position = {entity.at("px").at(0), entity.at("px").at(1)},
            .size = {entity.value("width", definition.value("width", 0.0)),
                     entity.value("height", definition.value("height", 0.0))},
            .anchor = {definition.value("pivotX", 0.0), definition.value("pivotY", 0.0)},
            .role = roleOfEntity(definition),
            .properties = propertiesOf(entity)};
}

void patchEntity(const Project& project, Json& entity, const MapObject& object, int gridSize) {
    if (objectFrom(project, entity).size != object.size) {
        entity["width"] = std::lround(object.size.x);
        entity["height"] = std::lround(object.size.y);
    }
    moveEntity(entity, object.position, gridSize);
    patchFields(project, entity, object.properties);
}

Json entityFor(const Project& project, Project::Level& level, const Json& layer, const MapObject& object,
               const Json& original, std::set<std::string>& unfilled) {
    const Json& definitions = project.json().at("defs").at("entities");
    const auto definition = std::find_if(definitions.begin(), definitions.end(),
                                         [&](const Json& each) { return textAt(each, "identifier") == object.type; });
    if (definition == definitions.end()) {
        throw Error(fmt::format("the project has no entity \"{}\" any more", object.type));
    }
    std::set<std::string> empty;
    Json entity = original.is_null() ? newEntity(project, level, layer, *definition, object, empty) : original;
    if (entity.contains("iid")) {
        entity["iid"] = identifierFor(object, level.json());
    }
    patchEntity(project, entity, object, layer.at("__gridSize"));
    for (const Property& property : object.properties) {
        if (const std::string name = object.type + "." + property.name;
            empty.contains(name) && (property.value.empty() || property.value == "[]")) {
            unfilled.insert(name);
        }
    }
    return entity;
}

std::vector<std::pair<ObjectClass, Json>> classesFor(Project& project, Project::Level& level) {
    std::vector<std::pair<ObjectClass, Json>> classes;
    const Json& layers = level.json().at("layerInstances");
    const MapPoint cell{project.json().value("defaultGridSize", 16.0), project.json().value("defaultGridSize", 16.0)};
    for (const Json& definition : valueAt(project.json().at("defs"), "entities")) {
        ObjectClass known{.resizesAcross = valueAt(definition, "resizableX") == true,
                          .resizesDown = valueAt(definition, "resizableY") == true,
                          .choices = choicesOf(project, definition)};
        for (int key = 0; key < std::ssize(layers); ++key) {
            if (allows(project, layers[key], definition)) {
                known.layers.push_back(key);
            }
        }
        if (known.layers.empty() || !definition.contains("width")) {
            continue;
        }
        const int shares = textAt(definition, "limitScope") == "PerLayer" ? static_cast<int>(known.layers.size()) : 1;
        known.most =
            limitOf(project, level, definition).transform([&](int most) { return std::min(most, 1'000'000) * shares; });
        std::set<std::string> unfilled;
        Json entity = newEntity(project, level, layers[known.layers.front()], definition, {.size = cell}, unfilled);
        known.model = objectFrom(project, entity);
        classes.emplace_back(std::move(known), std::move(entity));
    }
    return classes;
}

std::vector<Tile> rolesWithEntities(Project& project, Project::Level& level) {
    std::vector<Tile> roles;
    const Json& layers = level.json().at("layerInstances");
    for (const Json& definition : valueAt(project.json().at("defs"), "entities")) {
        const auto role = roleOfEntity(definition);
        if (role && std::any_of(layers.begin(), layers.end(),
                                [&](const Json& layer) { return allows(project, layer, definition); })) {
            roles.push_back(*role);
        }
    }
    return roles;
}

bool addEntity(Project& project, Project::Level& level, const MapObject& piece, std::set<std::string>& unfilled) {
    // The level's own habits decide between several kinds and layers.
    const Json* kind = nullptr;
    Json* home = nullptr;
    int most = -1;
    for (const Json& definition : project.json().at("defs").at("entities")) {
        for (Json& layer : level.json().at("layerInstances")) {
            if (allows(project, layer, definition) && roleOfEntity(definition) == piece.role &&
                countOf(definition, level.json(), &layer) > most && hasRoom(project, level, layer, definition)) {
                most = countOf(definition, level.json(), &layer);
                kind = &definition;
                home = &layer;
            }
        }
    }
    if (kind == nullptr) {
        return false;
    }
    Json entity = newEntity(project, level, *home, *kind, piece, unfilled);
    home->at("entityInstances").push_back(std::move(entity));
    return true;
}

} // namespace triptych::levels::ldtk
