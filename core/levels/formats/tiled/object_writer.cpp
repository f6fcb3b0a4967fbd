#include "core/levels/formats/tiled/object_writer.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels::tiled {
namespace {

std::string spelled(double number) {
    return fmt::format("{}", (std::round(number * 1e4) / 1e4) + 0.0); // Adding zero takes the sign off a zero.
}

bool differ(double first, double second) {
    return std::abs(first - second) > 1e-6;
}

void patchShape(const pugi::xml_node& node, const MapObject& asRead, const MapObject& now) {
    using enum MapObject::Shape;
    static const std::map<MapObject::Shape, const char*> kElements{
        {Ellipse, "ellipse"}, {Capsule, "capsule"}, {Polygon, "polygon"}, {Line, "polyline"}};
    if (now.shape == Box || (now.shape == asRead.shape && now.points == asRead.points)) {
        return;
    }
    const char* name = kElements.at(now.shape);
    const pugi::xml_node element = node.child(name).empty() ? addLine(node, name) : node.child(name);
    std::string points;
    for (const auto [x, y] : now.points) {
        points += (points.empty() ? "" : " ") + spelled(x) + "," + spelled(y);
    }
    if (!points.empty()) {
        setAttribute(element, "points", points.c_str());
    }
}

void writeProperty(const pugi::xml_node& list, const Property& property) {
    pugi::xml_node node = list.find_child_by_attribute("property", "name", property.name.c_str());
    if (node.empty()) {
        node = addLine(list, "property");
        setAttribute(node, "name", property.name.c_str());
    }
    if (property.type.empty()) {
        node.remove_attribute("type");
    } else {
        setAttribute(node, "type", property.type.c_str());
    }
    node.remove_children();
    if (property.value.contains('\n')) { // As Tiled writes several lines.
        node.remove_attribute("value");
        node.text() = property.value.c_str();
    } else if (property.type != "class" && property.type != "list") {
        setAttribute(node, "value", property.value.c_str());
    }
}

void patchProperties(const pugi::xml_node& node, const MapObject& asRead, const MapObject& now) {
    if (now.properties == asRead.properties) {
        return;
    }
    const pugi::xml_node list =
        node.child("properties").empty() ? addLine(node, "properties") : node.child("properties");
    for (const Property& property : asRead.properties) {
        const pugi::xml_node element = list.find_child_by_attribute("property", "name", property.name.c_str());
        if (!element.empty() && !std::ranges::contains(now.properties, property.name, &Property::name)) {
            removeLine(element);
        }
    }
    for (const Property& property : now.properties) {
        if (!std::ranges::contains(asRead.properties, property)) {
            writeProperty(list, property);
        }
    }
    if (list.child("property").empty()) {
        removeLine(list);
    }
}

} // namespace

void patchObject(const Document& document, pugi::xml_node node, const MapObject& asRead, const MapObject& now) {
    const auto patchText = [&](const char* name, const std::string& before, const std::string& after) {
        if (before != after && after.empty() && !document.isJson() && node.attribute("template").empty()) {
            node.remove_attribute(name);
        } else if (before != after) {
            setAttribute(node, name, after.c_str());
        }
    };
    const auto setNumber = [&](const char* name, double value) {
        if (node.attribute(name).empty() || differ(document.number(node, name), value)) {
            setAttribute(node, name, spelled(value).c_str());
        }
    };
    // Tiled 1.9 alone called an object's type its class.
    const bool saysClass =
        node.attribute("type").empty() &&
        (!node.attribute("class").empty() || std::string_view(document.root().attribute("version").value()) == "1.9");
    patchText("name", asRead.name, now.name);
    patchText(saysClass ? "class" : "type", asRead.type, now.type);
    if (now.tile != asRead.tile) {
        setAttribute(node, "gid", now.tile);
    }
    if (now.id == 0 || differ(document.number(node, "x"), now.position.x) ||
        differ(document.number(node, "y"), now.position.y)) {
        setNumber("x", now.position.x);
        setNumber("y", now.position.y);
    }
    if (differ(now.size.x, asRead.size.x) || differ(now.size.y, asRead.size.y)) {
        setNumber("width", now.size.x);
        setNumber("height", now.size.y);
    }
    if (differ(now.rotation, asRead.rotation)) {
        setNumber("rotation", now.rotation);
    }
    patchProperties(node, asRead, now);
    patchShape(node, asRead, now);
}

} // namespace triptych::levels::tiled
