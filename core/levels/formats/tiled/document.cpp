#include "core/levels/formats/tiled/document.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "core/levels/formats/common/json_text.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/formats/tiled/json_bridge.h"
#include "core/levels/formats/tiled/xml_text.h"

#include <fmt/format.h>

#include <cmath>
#include <locale>
#include <sstream>
#include <utility>

namespace triptych::levels::tiled {
namespace {

constexpr double kLargestNumber = 1e9;
constexpr unsigned kKeepingEverything = pugi::parse_full | pugi::parse_ws_pcdata;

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

template <typename Holder>
void dropControlCodes(Holder holder) {
    std::string value = holder.value();
    if (std::erase_if(
            value, [](unsigned char code) { return code < ' ' && code != '\t' && code != '\n' && code != '\r'; }) > 0) {
        holder.set_value(value.c_str());
    }
}

/// JSON takes any text as a key or a value, and one that XML forbids would make the whole file unreadable.
void dropWhatXmlCannotHold(pugi::xml_node node) {
    dropControlCodes(node);
    for (pugi::xml_attribute next = node.first_attribute(); !next.empty();) {
        const pugi::xml_attribute attribute = std::exchange(next, next.next_attribute());
        dropControlCodes(attribute);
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

/// The line break and indentation before a node; empty if it does not start a line.
std::string lineBefore(const pugi::xml_node& node) {
    const std::string_view space =
        node.previous_sibling().type() == pugi::node_pcdata ? node.previous_sibling().value() : "";
    return std::string(trim(space).empty() && space.contains('\n') ? space.substr(space.rfind('\n')) : "");
}

bool isElement(const pugi::xml_node& node) {
    return node.type() == pugi::node_element;
}

} // namespace

Document::Document(std::filesystem::path file, std::string_view bytes)
    : file_(std::move(file)), bytes_(bytes), text_(decodeText(bytes, file_)) {
    const bool namedAsJson = suffixOf(file_) == ".json" || suffixOf(file_).ends_with('j');
    isJson_ = trim(text_).starts_with('{') || (namedAsJson && !trim(text_).starts_with('<'));
    if (isJson_) {
        jsonToTree(text_, file_, tree_);
    } else {
        tree_ = parseXml(text_, file_, kKeepingEverything);
    }
}

std::filesystem::path Document::resolve(const pugi::xml_attribute& path) const {
    return resolveReference(path.value(), file_.parent_path());
}

Error Document::errorAt(const pugi::xml_node& node, const std::string& cause) const {
    const bool placed = !isJson_ && node.offset_debug() >= 0;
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

std::string Document::toBytes(bool asJson) {
    if (asJson == isJson_) {
        const Document original(file_, bytes_);
        return encodedLike(asJson ? patchedJson(text_, treeToJson(original), treeToJson(*this))
                                  : patchedXml(text_, original.tree_, tree_),
                           bytes_);
    }
    if (asJson) {
        return prettyJson(treeToJson(*this));
    }
    dropWhatXmlCannotHold(root());
    std::ostringstream stream;
    stream << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
    root().print(stream, " ");
    return stream.str();
}

pugi::xml_node addLine(pugi::xml_node parent, const char* name, pugi::xml_node previous) {
    for (pugi::xml_node last = parent.last_child(); previous.empty() && !last.empty(); last = last.previous_sibling()) {
        previous = isElement(last) ? last : pugi::xml_node();
    }
    const pugi::xml_node root = parent.root().find_child(isElement);
    const std::string topLine = lineBefore(root.find_child(isElement));
    if (topLine.empty()) {
        return previous.empty() ? parent.append_child(name) : parent.insert_child_after(name, previous);
    }
    const std::string outerLine = parent == root ? "\n" : lineBefore(parent);
    if (parent.first_child().empty()) {
        parent.append_child(pugi::node_pcdata).set_value(outerLine.c_str());
    }
    pugi::xml_node line = previous.empty() ? parent.prepend_child(pugi::node_pcdata)
                                           : parent.insert_child_after(pugi::node_pcdata, previous);
    line.set_value((previous.empty() ? outerLine + topLine.substr(1) : lineBefore(previous)).c_str());
    return parent.insert_child_after(name, line);
}

void removeLine(const pugi::xml_node& node) {
    if (!lineBefore(node).empty()) {
        node.parent().remove_child(node.previous_sibling());
    }
    node.parent().remove_child(node);
}

pugi::xml_node textNodeOf(const pugi::xml_node& node) {
    return node.find_child([](const pugi::xml_node& child) {
        return (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) && !trim(child.value()).empty();
    });
}

bool isShown(pugi::xml_node layer) {
    return layer.empty() || (layer.attribute("visible").as_bool(true) && isShown(layer.parent()));
}

} // namespace triptych::levels::tiled
