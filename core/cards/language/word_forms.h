#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// The word as it stands, then what it may be the plural or a form of.
std::vector<std::string> formsOf(std::string_view word);

} // namespace triptych::cards
