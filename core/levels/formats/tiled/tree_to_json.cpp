#include "core/io/text.h"
#include "core/levels/formats/tiled/json_bridge.h"
#include "core/levels/formats/tiled/layer_data.h"

#include <cmath>
#include <map>
#include <set>

namespace triptych::levels::tiled {
namespace {

const std::set<std::string_view> kTextKeys{"name",     "type",         "class", "source",     "template",
                                           "version",  "tiledversion", "color", "fontfamily", "backgroundcolor",
                                           "tintcolor"};
const std::set<std::string_view> kFlagKeys{"infinite",  "visible", "locked", "repeatx", "repeaty",
                                           "wrap",      "bold",    "italic", "kerning", "underline",
                                           "strikeout", "hflip",   "vflip",  "rotate",  "preferuntransformed"};
/// The list that each kind of child element belongs to.
const std::map<std::string_view, const char*> kLists{
    {"tileset", "tilesets"},   {"tile", "tiles"},        {"layer", "layers"},
    {"objectgroup", "layers"}, {"imagelayer", "layers"}, {"group", "layers"},
    {"object", "objects"},     {"wangcolor", "colors"},  {"wangtile", "wangtiles"}};

Json numberOr(std::string_view text) {
    const auto number = parseNumber(text);
    if (!number) {
        return text;
    }
    return *number == std::floor(*number) && std::abs(*number) < 1e15 ? Json(static_cast<std::int64_t>(*number))
                                                                      : Json(*number);
}

Json valueOf(const pugi::xml_attribute& attribute) {
    const std::string_view key = attribute.name();
    if (key == "wangid") {
        Json numbers = Json::array();
        std::ranges::transform(split(attribute.value(), ','), std::back_inserter(numbers), numberOr);
        return numbers;
    }
    if (kFlagKeys.contains(key)) {
        return attribute.as_bool();
    }
    return kTextKeys.contains(key) ? Json(attribute.value()) : numberOr(attribute.value());
}

Json propertyValue(const pugi::xml_node& node);

Json propertyJson(const pugi::xml_node& node) {
    Json json = node.attribute("name").empty() ? Json::object() : Json{{"name", node.attribute("name").value()}};
    json["type"] = node.attribute("type").as_string("string");
    if (!node.attribute("propertytype").empty()) {
        json["propertytype"] = node.attribute("propertytype").value();
    }
    json["value"] = propertyValue(node);
    return json;
}

Json propertyValue(const pugi::xml_node& node) {
    const std::string_view type = node.attribute("type").value();
    const std::string_view text = node.attribute("value").as_string(textNodeOf(node).value());
    Json compound = type == "list" ? Json::array() : Json::object();
    for (const pugi::xml_node& member : node.child("properties").children("property")) {
        compound[member.attribute("name").value()] = propertyValue(member);
    }
    for (const pugi::xml_node& item : node.children("item")) {
        compound.push_back(propertyJson(item));
    }
    if (type == "class" || type == "list") {
        return compound;
    }
    if (type == "bool") {
        return text == "true";
    }
    return type == "int" || type == "float" || type == "object" ? numberOr(text) : Json(text);
}

/// What Tiled's JSON reader needs and TMX may leave unsaid.
Json defaultsFor(const pugi::xml_node& node) {
    const std::string_view name = node.name();
    if (name == "map") {
        return {{"type", "map"}, {"infinite", false}, {"tilesets", nullptr}, {"layers", nullptr}};
    }
    if (name == "object" && node.attribute("template").empty()) {
        return {{"name", ""}, {"type", ""},  {"x", 0},        {"y", 0},
                {"width", 0}, {"height", 0}, {"rotation", 0}, {"visible", true}};
    }
    if (name != "layer" && name != "objectgroup" && name != "imagelayer" && name != "group") {
        return Json::object();
    }
    Json json{{"type", name == "layer" ? "tilelayer" : name},
              {"name", ""},
              {"x", 0},
              {"y", 0},
              {"opacity", 1},
              {"visible", true}};
    if (name == "objectgroup" || name == "group") {
        json[name == "group" ? "layers" : "objects"] = nullptr;
    }
    return json;
}

class Translation {
public:
    explicit Translation(const Document& document) : document_(&document) {}

    Json of(const pugi::xml_node& node) const {
        const pugi::xml_attribute original = node.attribute(kOriginalJson);
        Json json = original.empty() ? defaultsFor(node) : Json::parse(original.value());
        for (const auto& [element, list] : kLists) {
            if (json.contains(list)) {
                json[list] = Json::array();
            }
        }
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            if (attribute != original && !keeps(json, attribute)) {
                json[attribute.name()] = valueOf(attribute);
            }
        }
        if (std::string_view(node.name()) == "text") {
            json["text"] = node.text().get();
        }
        if (node.child("properties").empty()) {
            json.erase("properties");
        }
        for (const pugi::xml_node& child : node.children()) {
            addChild(json, child, original.empty());
        }
        return json;
    }

private:
    /// Whether the original object already has this value, perhaps as another type than would be guessed.
    static bool keeps(const Json& json, const pugi::xml_attribute& attribute) {
        const auto found = json.find(attribute.name());
        if (found == json.end()) {
            return false;
        }
        return found->is_boolean() ? *found == attribute.as_bool()
                                   : *found == attribute.value() || found->dump() == attribute.value();
    }

    void addChild(Json& json, const pugi::xml_node& child, bool isNew) const {
        const std::string name = child.name();
        const bool ofTile = std::string_view(child.parent().name()) == "tile";
        if (name == "data") {
            addData(json, child);
        } else if (name == "image") {
            addImage(json, child);
        } else if (kLists.contains(name) && !ofTile) {
            json[kLists.at(name)].push_back(of(child));
        } else if (name == "objectgroup" || name == "tileoffset" || name == "grid" || name == "transformations" ||
                   name == "text") {
            json[name] = of(child);
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            json[name] = true;
        } else if (name == "polygon" || name == "polyline") {
            json[name] = Json::array();
            for (const std::string& point : splitWords(child.attribute("points").value())) {
                json[name].push_back(
                    {{"x", numberOr(split(point, ',').front())}, {"y", numberOr(split(point, ',').back())}});
            }
        } else if (name == "properties" || name == "animation" || name == "wangsets") {
            addList(json, child, isNew);
        }
    }

    void addList(Json& json, const pugi::xml_node& list, bool isNew) const {
        const bool properties = std::string_view(list.name()) == "properties";
        Json items = Json::array();
        for (const pugi::xml_node& item : list.children()) {
            if (item.type() == pugi::node_element) {
                items.push_back(properties ? propertyJson(item) : of(item));
            }
        }
        if (properties && json.value("properties", Json()).is_object()) { // Before Tiled 1.2, they were keyed by name.
            json["properties"] = Json::object();
            for (const Json& item : items) {
                json["properties"][item.value("name", "")] = item["value"];
            }
        } else if (properties || isNew) {
            json[list.name()] = std::move(items);
        }
    }

    static void addImage(Json& json, const pugi::xml_node& image) {
        json["image"] = image.attribute("source").value();
        if (!image.attribute("width").empty()) {
            json["imagewidth"] = image.attribute("width").as_int();
            json["imageheight"] = image.attribute("height").as_int();
        }
        if (const std::string colour = image.attribute("trans").value(); !colour.empty()) {
            json["transparentcolor"] = colour.starts_with('#') ? colour : "#" + colour;
        }
    }

    void addData(Json& json, const pugi::xml_node& data) const {
        const bool base64 = std::string_view(data.attribute("encoding").value()) == "base64";
        const auto tilesOf = [&](const Block& block) {
            return base64 ? Json(trim(textNodeOf(block.node).value())) : Json(decodeTiles(*document_, block));
        };
        if (base64) {
            json["encoding"] = "base64";
        }
        if (!data.attribute("compression").empty()) {
            json["compression"] = data.attribute("compression").value();
        }
        const std::vector<Block> blocks = blocksOf(*document_, data.parent());
        if (!blocks.empty() && blocks.front().node == data) {
            json["width"] = blocks.front().area.width;
            json["height"] = blocks.front().area.height;
            json["data"] = tilesOf(blocks.front());
            return;
        }
        json.erase("data");
        json["chunks"] = Json::array();
        Area all;
        for (const Block& block : blocks) {
            const auto [x, y, width, height] = block.area;
            json["chunks"].push_back(
                {{"data", tilesOf(block)}, {"height", height}, {"width", width}, {"x", x}, {"y", y}});
            all = united(all, block.area);
        }
        // Game engines place the chunks by these.
        json.update({{"startx", all.x}, {"starty", all.y}, {"width", all.width}, {"height", all.height}});
    }

    const Document* document_;
};

} // namespace

Json treeToJson(const Document& document) {
    try {
        return Translation(document).of(document.root());
    } catch (const Json::exception& error) {
        throw Error({document.file()}, "this is not Tiled's JSON format: " + causeOf(error));
    }
}

} // namespace triptych::levels::tiled
