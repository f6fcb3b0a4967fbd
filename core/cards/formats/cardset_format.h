#pragma once

#include "core/cards/record.h"

namespace triptych::cards {

/// Triptych's own format, which holds everything exactly.
void parseCardSet(std::string_view text, const std::filesystem::path& file, Import& into);
std::string formatCardSet(const CardSet& set);

} // namespace triptych::cards
