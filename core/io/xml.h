#pragma once

#include <pugixml.hpp>

#include <filesystem>
#include <string_view>

namespace triptych {

/// Parses UTF-8. Entities that a DOCTYPE declares are never expanded. Throws Error with the line and column.
pugi::xml_document parseXml(std::string_view text, const std::filesystem::path& file,
                            unsigned options = pugi::parse_default);

} // namespace triptych
