#pragma once

#include <triptych/error.h>

#include <pugixml.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::levels::tiled {

/// A map, tileset or template as an XML tree. Tiled's JSON is translated to the same tree, so that one reader and
/// one writer serve both formats.
class Document {
public:
    /// Throws Error.
    Document(std::filesystem::path file, std::string_view bytes);

    pugi::xml_node root() const { return tree_.document_element(); }
    const std::filesystem::path& file() const { return file_; }
    /// A path in one of its attributes, which is relative to it.
    std::filesystem::path resolve(const pugi::xml_attribute& path) const;
    Error errorAt(const pugi::xml_node& node, const std::string& cause) const;

    /// The attribute as a number, or `fallback` if it is absent. Throws Error if it is something else.
    double number(const pugi::xml_node& node, const char* attribute, double fallback = 0) const;
    int integer(const pugi::xml_node& node, const char* attribute, int fallback = 0) const;

    /// The tile, object and image layers from back to front, out of whatever groups they are in.
    std::vector<pugi::xml_node> layers() const;

    std::string toXml();
    std::string toJson() const;

private:
    std::filesystem::path file_;
    std::string text_; // Empty if it was JSON.
    pugi::xml_document tree_;
};

/// Sets an attribute, adding it if need be.
template <typename Value>
void setAttribute(pugi::xml_node node, const char* name, const Value& value) {
    (node.attribute(name).empty() ? node.append_attribute(name) : node.attribute(name)).set_value(value);
}

/// Calls `visit` with every element under `node`.
template <typename Visit>
void forEachElement(const pugi::xml_node& node, const Visit& visit) {
    for (const pugi::xpath_node& found : node.select_nodes("descendant-or-self::*")) {
        visit(found.node());
    }
}

/// Whether a layer and all the groups round it are visible.
bool isShown(pugi::xml_node layer);

} // namespace triptych::levels::tiled
