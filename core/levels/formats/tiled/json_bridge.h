#pragma once

#include "core/io/json.h"
#include "core/levels/formats/tiled/document.h"

namespace triptych::levels::tiled {

/// The attribute in which an element made from JSON keeps its original object. Translating back starts from that
/// object, so keys that mean nothing here keep their values, their types and their order.
inline constexpr const char* kOriginalJson = "original-json";

/// Builds the TMX tree of a map, tileset or template in Tiled's JSON format. Throws Error.
void jsonToTree(const std::string& text, const std::filesystem::path& file, pugi::xml_document& tree);

Json treeToJson(const Document& document);

} // namespace triptych::levels::tiled
