#pragma once

#include "core/levels/formats/map_file.h"

#include <string>
#include <string_view>

namespace triptych::levels {

/// Reads Mario AI Framework or VGLC text. Each symbol is its own tile number, so unknown ones survive a save.
OpenedMap readTextMap(const std::filesystem::path& file, const std::filesystem::path& legend, const Definition& game);

/// Adds to `losses` what text cannot hold.
std::string writeTextMap(const Map& map, const SaveOptions& options, std::vector<std::string>& losses);

/// Whether most of the text's symbols are those of a level.
bool looksLikeTextMap(std::string_view text);

} // namespace triptych::levels
