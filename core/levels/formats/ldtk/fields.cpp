#include "core/levels/formats/ldtk/fields.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <charconv>

namespace triptych::levels::ldtk {
namespace {

Json tileFrom(const Json& field, const std::string& box) {
    const auto sides = split(box, ',');
    Json tile{{"tilesetUid", valueAt(field, "tilesetUid")}};
    for (std::size_t index = 0; index < std::min<std::size_t>(4, sides.size()); ++index) {
        tile[std::string(1, std::string_view("xywh")[index])] = parseInteger(sides[index]).value_or(0);
    }
    return sides.size() == 4 ? tile : Json();
}

Json withinLimits(Json value, const Json& field) {
    if (const Json& least = valueAt(field, "min"); value.is_number() && least.is_number()) {
        value = std::max(value, least);
    }
    if (const Json& most = valueAt(field, "max"); value.is_number() && most.is_number()) {
        value = std::min(value, most);
    }
    return value;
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
    value = withinLimits(value, field);
    return type == "F_Tile" && value.is_string() ? tileFrom(field, value) : value;
}

/// The definitions of an enum field's values; null for any other field.
const Json& enumValuesOf(const Project& project, const Json& field) {
    const std::string type = textAt(field, "type");
    const Json& parameters = valueAt(valueAt(field, "type"), "params"); // As it was written before version 1.0.
    const Json uid = type.starts_with("F_Enum(") ? Json(parseInteger(type.substr(7, type.size() - 8)).value_or(-1))
                                                 : (parameters.empty() ? Json(-1) : parameters.front());
    const Json& own = valueAt(project.definition("enums", uid), "values");
    return own.is_null() ? valueAt(project.definition("externalEnums", uid), "values") : own;
}

const Json& fieldDefinition(const Json& definition, const Json& instance) {
    const Json& fields = valueAt(definition, "fieldDefs");
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const Json& field) { return field.at("uid") == valueAt(instance, "defUid"); });
    return found == fields.end() ? valueAt(definition, "") : *found;
}

/// The first field that can give the entity its picture or its colour does.
void deriveLooks(const Project& project, const Json& definition, Json& entity) {
    Json picture;
    Json colour;
    for (Json& instance : entity.at("fieldInstances")) {
        const Json& field = fieldDefinition(definition, instance);
        const Json value = instance.at("__value");
        const Json& values = enumValuesOf(project, field);
        const auto found =
            std::find_if(values.begin(), values.end(), [&](const Json& each) { return valueAt(each, "id") == value; });
        const Json choice = found == values.end() ? Json() : *found;
        if (!value.is_array()) {
            const bool isShown = textAt(field, "editorDisplayMode") == "EntityTile";
            instance["__tile"] = !isShown ? Json() : (value.is_object() ? value : valueAt(choice, "tileRect"));
        }
        picture = picture.is_null() ? valueAt(instance, "__tile") : picture;
        if (colour.is_null() && valueAt(field, "useForSmartColor") == true) {
            const Json& ofChoice = valueAt(choice, "color");
            colour = ofChoice.is_number() ? Json(fmt::format("#{:06X}", ofChoice.get<int>()))
                                          : (field.at("__type") == "Color" && value.is_string() ? value : Json());
        }
    }
    entity["__tile"] = picture.is_null() ? valueAt(definition, "tileRect") : picture;
    entity["__smartColor"] = colour.is_null() ? definition.value("color", Json("#FFFFFF")) : colour;
}

/// A value as LDtk's editor stores it, which is what it reads back.
Json storedForm(std::string_view type, const Json& value) {
    const auto tagged = [](const char* tag, const Json& content) {
        return Json{{"id", tag}, {"params", Json::array({content})}};
    };
    if (value.is_null()) {
        return value;
    }
    if (value.is_object()) {
        const auto number = [&](const char* key) { return valueAt(value, key).dump(); };
        return tagged("V_String", type.contains("Point") ? number("cx") + "," + number("cy")
                                  : type.contains("Tile")
                                      ? fmt::format("{},{},{},{}", number("x"), number("y"), number("w"), number("h"))
                                      : textAt(value, "entityIid"));
    }
    if (value.is_string() && (type == "Color" || type == "Array<Color>")) {
        const std::string digits = replaceAll(value.get<std::string>(), "#", "");
        int colour = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), colour, 16);
        return tagged("V_Int", colour);
    }
    if (value.is_string()) {
        return tagged("V_String", value);
    }
    return tagged(value.is_boolean() ? "V_Bool" : (type.contains("Int") ? "V_Int" : "V_Float"), value);
}

Json valueOf(const Property& property, const Json& field) {
    const std::string& type = property.type;
    const bool isText = !type.starts_with("Array") && (type.contains("Enum.") || type == "String" ||
                                                       type == "Multilines" || type == "FilePath" || type == "Color");
    if (property.value.empty()) {
        return defaultOf(field);
    }
    return isText ? Json(property.value) : withinLimits(Json::parse(property.value), field);
}

} // namespace

std::vector<Property> propertiesOf(const Json& entity) {
    std::vector<Property> properties;
    for (const Json& field : valueAt(entity, "fieldInstances")) {
        const Json& value = valueAt(field, "__value");
        properties.push_back({.name = textAt(field, "__identifier"),
                              .type = textAt(field, "__type"),
                              .value = value.is_string() || value.is_null() ? textAt(field, "__value") : value.dump()});
    }
    return properties;
}

std::map<std::string, std::vector<std::string>> choicesOf(const Project& project, const Json& definition) {
    std::map<std::string, std::vector<std::string>> choices;
    for (const Json& field : valueAt(definition, "fieldDefs")) {
        const Json& values = enumValuesOf(project, field);
        if (values.empty()) {
            continue;
        }
        std::vector<std::string>& names = choices[textAt(field, "identifier")];
        names.resize(defaultOf(field).is_null() ? 1 : 0);
        std::transform(values.begin(), values.end(), std::back_inserter(names),
                       [](const Json& value) { return textAt(value, "id"); });
    }
    return choices;
}

void addFields(const Project& project, const Json& definition, Json& entity, std::set<std::string>& unfilled) {
    for (const Json& field : valueAt(definition, "fieldDefs")) {
        const Json value = defaultOf(field);
        entity["fieldInstances"].push_back({{"__identifier", field.at("identifier")},
                                            {"__type", field.at("__type")},
                                            {"__value", value},
                                            {"__tile", nullptr},
                                            {"defUid", field.at("uid")},
                                            {"realEditorValues", Json::array()}});
        if (value.is_array() ? valueAt(field, "arrayMinLength") > 0
                             : value.is_null() && !field.value("canBeNull", false)) {
            unfilled.insert(textAt(definition, "identifier") + "." + textAt(field, "identifier"));
        }
    }
    deriveLooks(project, definition, entity);
}

void patchFields(const Project& project, Json& entity, const std::vector<Property>& properties) {
    const Json& definition = project.definition("entities", entity.at("defUid"));
    const std::vector<Property> before = propertiesOf(entity);
    for (std::size_t index = 0; index < before.size(); ++index) {
        const auto now = std::ranges::find(properties, before[index].name, &Property::name);
        if (now == properties.end() || *now == before[index]) {
            continue;
        }
        Json& instance = entity["fieldInstances"][index];
        const Json& field = fieldDefinition(definition, instance);
        const Json value = valueOf(*now, field.is_null() ? Json::object() : field);
        instance["__value"] = value;
        instance["realEditorValues"] = Json::array();
        for (const Json& item : value.is_array() ? value : Json::array({now->value.empty() ? Json() : value})) {
            instance["realEditorValues"].push_back(storedForm(now->type, item));
        }
    }
    if (properties != before && entity.contains("__smartColor")) {
        deriveLooks(project, definition, entity);
    }
}

} // namespace triptych::levels::ldtk
