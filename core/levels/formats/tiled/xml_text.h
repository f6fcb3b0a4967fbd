#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

namespace triptych::levels::tiled {

/// XML text with the changes made in it that turn `before` into `after`, both of which were parsed from it with
/// their white space. Quotes, entities, comments and spacing stay letter for letter wherever nothing changed.
std::string patchedXml(std::string_view text, const pugi::xml_node& before, const pugi::xml_node& after);

} // namespace triptych::levels::tiled
