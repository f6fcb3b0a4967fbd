#pragma once

#include "core/levels/tile.h"

#include <filesystem>
#include <map>
#include <optional>
#include <set>

namespace triptych::levels {

/// What the symbols of another game's text levels mean, from a Video Game Level Corpus legend.
struct Legend {
    std::filesystem::path file;
    std::map<char32_t, Tile> roles;
    char blank = '-';
};

/// Reads `{"tiles": {symbol: [tags]}}`. Throws Error.
Legend readLegend(const std::filesystem::path& file);

/// A legend that explains a level's symbols, and not as the usual ones: in its folder or, as the corpus has it, in
/// the one above.
std::optional<Legend> findLegendFor(const std::filesystem::path& level, const std::set<char32_t>& symbols);

} // namespace triptych::levels
