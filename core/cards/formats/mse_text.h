#pragma once

#include <triptych/error.h>

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// One "key: value" of Magic Set Editor's file syntax. A value of several lines, or a nested block, is indented by
/// a tab in the file and given here without it.
struct MseEntry {
    /// With underscores, as version 2 writes them; older versions have spaces.
    std::string key;
    std::string value;
    bool isBlock = false;
    int line = 0;
};

/// `start` is the place of the first line. Throws Error.
std::vector<MseEntry> parseMseEntries(std::string_view text, Place start);
std::string formatMseEntries(const std::vector<MseEntry>& entries);

/// Plain text from MSE's tagged text: symbols get braces, and the other tags go.
std::string fromMseMarkup(std::string_view tagged);
std::string toMseMarkup(std::string_view plain);

} // namespace triptych::cards
