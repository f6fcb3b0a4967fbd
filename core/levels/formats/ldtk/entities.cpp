#include "core/levels/formats/ldtk/entities.h"

#include "core/common/random.h"
#include "core/io/text.h"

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

bool hasRoom(Project& project, Project::Level& level, const Json& layer, const Json& definition) {
    const int most = definition.value("maxCount", 0);
    const std::string scope = textAt(definition, "limitScope");
    int count = countOf(definition, level.json(), scope == "PerLayer" ? &layer : nullptr);
    if (most > 0 && scope == "PerWorld") {
        for (Project::Level* other : project.presentLevels()) {
            count += other != &level && other->world == level.world ? countOf(definition, other->json()) : 0;
        }
    }
    return most <= 0 || count < most;
}

Json tileFrom(const Json& field, const std::string& box) {
    const auto sides = split(box, ',');
    Json tile{{"tilesetUid", valueAt(field, "tilesetUid")}};
    for (std::size_t index = 0; index < std::min<std::size_t>(4, sides.size()); ++index) {
        tile[std::string(1, std::string_view("xywh")[index])] = parseInteger(sides[index]).value_or(0);
    }
    return sides.size() == 4 ? tile : Json();
}

Json defaultOf(const Json& field) {
    static const Json kPlainest{{"F_Int", 0},      {"F_Float", 0},   {"F_Color", 0},
                                {"F_Bool", false}, {"F_String", ""}, {"F_Text", ""}};
    if (field.value("isArray", false)) {
        return Json::array();
    }
    const std::string type = textAt(field, "type");
    const Json& chosen = valueAt(field, "defaultOverride");
    Json value = chosen.is_object() ? chosen.at("params").at(0)
                                    : (field.value("canBeNull", false) ? Json() : valueAt(kPlainest, type.c_str()));
    if (value.is_number() && type == "F_Color") {
        return fmt::format("#{:06X}", value.get<int>());
    }
    if (const Json& least = valueAt(field, "min"); value.is_number() && least.is_number()) {
        value = std::max(value, least);
    }
    if (const Json& most = valueAt(field, "max"); value.is_number() && most.is_number()) {
        value = std::min(value, most);
    }
    return type == "F_Tile" && value.is_string() ? tileFrom(field, value) : value;
}

/// The definition of an enum field's value; null for any other field.
const Json& enumValueOf(const Project& project, const Json& field, const Json& value) {
    const std::string type = textAt(field, "type");
    const int uid = type.starts_with("F_Enum(") ? parseInteger(type.substr(7, type.size() - 8)).value_or(-1) : -1;
    for (const char* kind : {"enums", "externalEnums"}) {
        for (const Json& each : valueAt(project.definition(kind, uid), "values")) {
            if (valueAt(each, "id") == value) {
                return each;
            }
        }
    }
    return valueAt(field, "");
}

/// The first field that can give the entity its picture or its colour does.
void addFields(const Project& project, const Json& definition, Json& entity, std::set<std::string>& unfilled) {
    Json picture;
    Json colour;
    for (const Json& field : valueAt(definition, "fieldDefs")) {
        const Json value = defaultOf(field);
        const Json& choice = enumValueOf(project, field, value);
        const Json tile = textAt(field, "editorDisplayMode") != "EntityTile"
                              ? Json()
                              : (value.is_object() ? value : valueAt(choice, "tileRect"));
        entity["fieldInstances"].push_back({{"__identifier", field.at("identifier")},
                                            {"__type", field.at("__type")},
                                            {"__value", value},
                                            {"__tile", tile},
                                            {"defUid", field.at("uid")},
                                            {"realEditorValues", Json::array()}});
        picture = picture.is_null() ? tile : picture;
        if (colour.is_null() && field.value("useForSmartColor", false)) {
            const Json& ofChoice = valueAt(choice, "color");
            colour = ofChoice.is_number() ? Json(fmt::format("#{:06X}", ofChoice.get<int>()))
                                          : (field.at("__type") == "Color" && value.is_string() ? value : Json());
        }
        if (value.is_array() ? valueAt(field, "arrayMinLength") > 0
                             : value.is_null() && !field.value("canBeNull", false)) {
            unfilled.insert(textAt(definition, "identifier") + "." + textAt(field, "identifier"));
        }
    }
    entity["__tile"] = picture.is_null() ? valueAt(definition, "tileRect") : picture;
    entity["__smartColor"] = colour.is_null() ? Json(definition.value("color", "#FFFFFF")) : colour;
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

Json newEntity(Project::Level& level, const Json& layer, const Json& definition, const MapObject& piece) {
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
    return entity;
}

} // namespace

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
    Json entity = newEntity(level, *home, *kind, piece);
    addFields(project, *kind, entity, unfilled);
    if (textAt(project.json(), "jsonVersion").starts_with("0.")) { // These came with version 1.0.
        for (const char* key : {"__tags", "__smartColor", "iid", "__worldX", "__worldY"}) {
            entity.erase(key);
        }
        for (Json& field : entity["fieldInstances"]) {
            field.erase("__tile");
        }
    }
    home->at("entityInstances").push_back(std::move(entity));
    return true;
}

} // namespace triptych::levels::ldtk
