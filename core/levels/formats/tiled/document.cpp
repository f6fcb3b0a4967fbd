#include "core/levels/formats/tiled/document.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "core/levels/formats/tiled/json_bridge.h"

#include <cmath>
#include <format>
#include <sstream>
#include <utility>

namespace triptych::levels::tiled {
namespace {

constexpr double kLargestNumber = 1e9;

void collectLayers(const pugi::xml_node& parent, std::vector<pugi::xml_node>& layers) {
    for (const pugi::xml_node& child : parent.children()) {
        const std::string_view name = child.name();
        if (name == "group") {
            collectLayers(child, layers);
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer") {
            layers.push_back(child);
        }
    }
}

} // namespace

Document::Document(std::filesystem::path file, std::string_view bytes)
    : file_(std::move(file)), text_(decodeText(bytes, file_)) {
    const bool namedAsJson = suffixOf(file_) == ".json" || suffixOf(file_).ends_with('j');
    if (trim(text_).starts_with('{') || (namedAsJson && !trim(text_).starts_with('<'))) {
        jsonToTree(std::exchange(text_, {}), file_, tree_);
        return;
    }
    tree_ = parseXml(text_, file_, pugi::parse_full | pugi::parse_ws_pcdata);
}

std::filesystem::path Document::resolve(const pugi::xml_attribute& path) const {
    return (file_.parent_path() / replaceAll(path.value(), "\\", "/")).lexically_normal();
}

Error Document::errorAt(const pugi::xml_node& node, const std::string& cause) const {
    const bool placed = !text_.empty() && node.offset_debug() >= 0;
    return {placed ? placeAt(text_, static_cast<std::size_t>(node.offset_debug()), file_) : Place{file_}, cause};
}

double Document::number(const pugi::xml_node& node, const char* attribute, double fallback) const {
    const pugi::xml_attribute text = node.attribute(attribute);
    const auto value = text.empty() ? fallback : parseNumber(text.value());
    if (!value || std::abs(*value) > kLargestNumber) {
        throw errorAt(node, std::format(R"(the {} of this {} is "{}", which is not a usable number)", attribute,
                                        node.name(), text.value()));
    }
    return *value;
}

int Document::integer(const pugi::xml_node& node, const char* attribute, int fallback) const {
    return static_cast<int>(number(node, attribute, fallback));
}

std::vector<pugi::xml_node> Document::layers() const {
    std::vector<pugi::xml_node> found;
    collectLayers(root(), found);
    return found;
}

std::string Document::toXml() {
    const bool fromJson = text_.empty();
    forEachElement(root(), [](pugi::xml_node node) { node.remove_attribute(kOriginalJson); });
    std::ostringstream stream;
    stream << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
    for (const pugi::xml_node& node : tree_.children()) {
        if (node.type() != pugi::node_declaration) {
            node.print(stream, " ", fromJson ? pugi::format_indent : pugi::format_raw);
            stream << (fromJson ? "" : "\n");
        }
    }
    return stream.str();
}

std::string Document::toJson() const {
    return treeToJson(*this);
}

bool isShown(pugi::xml_node layer) {
    return layer.empty() || (layer.attribute("visible").as_bool(true) && isShown(layer.parent()));
}

} // namespace triptych::levels::tiled
