#include "core/levels/formats/tiled/document.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "core/levels/formats/tiled/json_bridge.h"

#include <fmt/format.h>

#include <cmath>
#include <locale>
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

bool isXmlName(std::string_view name) {
    const auto isLetter = [](char byte) { return std::isalpha(byte, std::locale::classic()) || byte == '_'; };
    const auto mayFollow = [&](char byte) { return isLetter(byte) || std::string_view("0123456789-.").contains(byte); };
    return !name.empty() && isLetter(name.front()) && std::ranges::all_of(name, mayFollow);
}

/// A key in JSON may be any text, and one such name would make the whole of an XML file unreadable.
void dropWhatXmlCannotHold(pugi::xml_node node) {
    for (pugi::xml_attribute next = node.first_attribute(); !next.empty();) {
        const pugi::xml_attribute attribute = std::exchange(next, next.next_attribute());
        if (!isXmlName(attribute.name()) || std::string_view(attribute.name()) == kOriginalJson) {
            node.remove_attribute(attribute);
        }
    }
    for (pugi::xml_node next = node.first_child(); !next.empty();) {
        const pugi::xml_node child = std::exchange(next, next.next_sibling());
        if (child.type() == pugi::node_element && !isXmlName(child.name())) {
            node.remove_child(child);
        } else {
            dropWhatXmlCannotHold(child);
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
        throw errorAt(node, fmt::format(R"(the {} of this {} is "{}", which is not a usable number)", attribute,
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
    if (fromJson) {
        dropWhatXmlCannotHold(root());
    }
    std::ostringstream stream;
    stream << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
    for (const pugi::xml_node& node : tree_.children()) {
        if (node.type() != pugi::node_declaration) {
            node.print(stream, " ",
                       fromJson ? pugi::format_indent | pugi::format_skip_control_chars : pugi::format_raw);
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
