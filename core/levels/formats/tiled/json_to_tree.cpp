#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/formats/tiled/json_bridge.h"

#include <set>

namespace triptych::levels::tiled {
namespace {

/// Keys whose content is rebuilt from the tree, and so need not be kept twice.
const std::set<std::string_view> kRebuilt{"layers", "objects", "tilesets", "tiles", "data", "chunks"};
/// Plain values that TMX spells as an element, or as an attribute of one.
const std::set<std::string_view> kNotAttributes{"image", "imagewidth", "imageheight", "transparentcolor",
                                                "data",  "encoding",   "compression", "ellipse",
                                                "point", "capsule"};

std::string textOf(const Json& value) {
    if (value.is_boolean()) {
        return value.get<bool>() ? "1" : "0";
    }
    if (value.is_array()) {
        std::string list;
        for (const Json& item : value) {
            list += list.empty() ? "" : ",";
            // A layer has millions of these, and dump() sets up a whole writer for each.
            list += item.is_number_unsigned() ? std::to_string(item.get<std::uint64_t>()) : item.dump();
        }
        return list;
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void copyAttribute(const Json& json, const char* key, pugi::xml_node node, const char* name) {
    if (json.contains(key) && !textOf(json[key]).empty()) {
        setAttribute(node, name, textOf(json[key]).c_str());
    }
}

void addProperties(pugi::xml_node parent, const Json& properties);

void addValue(pugi::xml_node node, const Json& value) {
    if (value.is_object()) {
        addProperties(node, value);
    } else if (value.is_array()) {
        for (const Json& item : value) {
            const pugi::xml_node child = node.append_child("item");
            copyAttribute(item, "type", child, "type");
            copyAttribute(item, "propertytype", child, "propertytype");
            addValue(child, item.is_object() && item.contains("value") ? item["value"] : item);
        }
    } else if (const std::string text = textOf(value);
               text.contains('\n') && !text.contains('\r') && !trim(text).empty()) {
        node.text() = text.c_str(); // As Tiled writes several lines.
    } else {
        setAttribute(node, "value", (value.is_boolean() ? value.dump() : text).c_str());
    }
}

/// Takes a list of properties, or the plain object that holds a class's members.
void addProperties(pugi::xml_node parent, const Json& properties) {
    pugi::xml_node list = parent.append_child("properties");
    for (const auto& [key, entry] : properties.items()) {
        const pugi::xml_node node = list.append_child("property");
        if (properties.is_array()) {
            for (const char* attribute : {"name", "type", "propertytype"}) {
                copyAttribute(entry, attribute, node, attribute);
            }
            addValue(node, entry.value("value", Json("")));
            continue;
        }
        setAttribute(node, "name", key.c_str());
        if (!entry.is_string()) {
            const char* const number = entry.is_number_float() ? "float" : "int";
            const char* const compound = entry.is_array() ? "list" : "class";
            setAttribute(node, "type", entry.is_boolean() ? "bool" : (entry.is_number() ? number : compound));
        }
        addValue(node, entry);
    }
}

void addData(pugi::xml_node layer, const Json& json) {
    pugi::xml_node data = layer.append_child("data");
    setAttribute(data, "encoding", json.value("encoding", "csv").c_str());
    copyAttribute(json, "compression", data, "compression");
    for (const Json& chunk : json.value("chunks", Json())) {
        const pugi::xml_node node = data.append_child("chunk");
        for (const char* attribute : {"x", "y", "width", "height"}) {
            copyAttribute(chunk, attribute, node, attribute);
        }
        node.text() = textOf(chunk.at("data")).c_str();
    }
    if (data.first_child().empty() && json.contains("data") && !json["data"].is_null()) {
        data.text() = textOf(json["data"]).c_str();
    }
}

void addShape(pugi::xml_node object, const Json& json) {
    for (const char* shape : {"ellipse", "point", "capsule"}) {
        if (json.value(shape, false)) {
            object.append_child(shape);
        }
    }
    for (const char* shape : {"polygon", "polyline"}) {
        std::string points;
        for (const Json& point : json.value(shape, Json::array())) {
            points += (points.empty() ? "" : " ") + point.at("x").dump() + "," + point.at("y").dump();
        }
        if (!points.empty()) {
            setAttribute(object.append_child(shape), "points", points.c_str());
        }
    }
}

std::string layerElement(const Json& layer) {
    const std::string type = layer.value("type", "tilelayer");
    return type == "tilelayer" ? "layer" : type;
}

pugi::xml_node addElement(pugi::xml_node parent, const std::string& name, const Json& json);

void addChildren(pugi::xml_node node, const Json& json) {
    const auto addAll = [&](const char* key, pugi::xml_node parent, const std::string& name) {
        if (const auto list = json.find(key); list != json.end()) {
            for (const auto& [index, item] : list->items()) {
                const pugi::xml_node child = addElement(parent, name.empty() ? layerElement(item) : name, item);
                if (list->is_object()) { // Before Tiled 1.2, tiles were keyed by their number.
                    setAttribute(child, "id", index.c_str());
                }
            }
        }
    };
    for (const char* single : {"tileoffset", "grid", "transformations", "tileset", "object", "objectgroup", "text"}) {
        if (json.contains(single) && json[single].is_object()) {
            addElement(node, single, json[single]);
        }
    }
    addAll("tilesets", node, "tileset");
    addAll("tiles", node, "tile");
    addAll("layers", node, "");
    addAll("objects", node, "object");
    addAll("colors", node, "wangcolor");
    addAll("wangtiles", node, "wangtile");
    if (json.contains("animation")) {
        addAll("animation", node.append_child("animation"), "frame");
    }
    if (json.contains("wangsets")) {
        addAll("wangsets", node.append_child("wangsets"), "wangset");
    }
}

pugi::xml_node addElement(pugi::xml_node parent, const std::string& name, const Json& json) {
    pugi::xml_node node = parent.append_child(name.c_str());
    const bool typeIsClass = name == "object" || name == "tile" || name == "wangset";
    Json original = Json::object();
    for (const auto& [key, value] : json.items()) {
        original[key] = kRebuilt.contains(key) ? Json() : value;
        if (name == "text" && key == "text") {
            node.text() = textOf(value).c_str();
        } else if ((value.is_primitive() || key == "wangid") && !value.is_null() && !kNotAttributes.contains(key) &&
                   (key != "type" || typeIsClass)) {
            node.append_attribute(key.c_str()) = textOf(value).c_str();
        }
    }
    node.append_attribute(kOriginalJson) = dumpJson(original).c_str();
    if (json.contains("properties")) {
        addProperties(node, json["properties"]);
    }
    if (!json.value("image", "").empty()) {
        const pugi::xml_node image = node.append_child("image");
        copyAttribute(json, "image", image, "source");
        copyAttribute(json, "imagewidth", image, "width");
        copyAttribute(json, "imageheight", image, "height");
        copyAttribute(json, "transparentcolor", image, "trans");
    }
    if (name == "layer") {
        addData(node, json);
    }
    addShape(node, json);
    addChildren(node, json);
    return node;
}

} // namespace

void jsonToTree(const std::string& text, const std::filesystem::path& file, pugi::xml_document& tree) {
    const Json json = parseJson(text, {file});
    try {
        const char* const untyped = json.contains("tilecount") || json.contains("tiles") ? "tileset" : "json";
        addElement(tree, json.contains("layers") && json.contains("tilewidth") ? "map" : json.value("type", untyped),
                   json);
    } catch (const Json::exception& error) {
        throw Error({file}, "this is not Tiled's JSON format: " + causeOf(error));
    }
}

} // namespace triptych::levels::tiled
