#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

struct OpenedMap {
    Map map;
    std::vector<std::string> warnings;
    /// The names of all the file's levels, if its format can hold several.
    std::vector<std::string> parts;
};

/// Throws Error, naming the limit, if a level of this size is too large or has no cells.
void requireSaneSize(std::int64_t width, std::int64_t height, const std::filesystem::path& file);

} // namespace triptych::levels
