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

    bool isJson() const { return isJson_; }
    /// The tree as a file. In the syntax that it was read in, only what has changed differs from the bytes read.
    std::string toBytes(bool asJson);

private:
    std::filesystem::path file_;
    std::string bytes_;
    std::string text_;
    bool isJson_ = false;
    pugi::xml_document tree_;
};

/// Sets an attribute, adding it if need be.
template <typename Value>
void setAttribute(pugi::xml_node node, const char* name, const Value& value) {
    (node.attribute(name).empty() ? node.append_attribute(name) : node.attribute(name)).set_value(value);
}

/// Adds an element on a line of its own, indented as the file is: after `previous`, or else after all the others.
pugi::xml_node addLine(pugi::xml_node parent, const char* name, pugi::xml_node previous = {});
/// Removes an element, and the line that it leaves.
void removeLine(const pugi::xml_node& node);

/// The child that holds an element's text, if it has more than white space.
pugi::xml_node textNodeOf(const pugi::xml_node& node);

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
