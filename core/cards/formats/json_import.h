#pragma once

#include "core/cards/record.h"

namespace triptych::cards {

/// Reads cards from any JSON that holds them: MTGJSON's atomic and set files, Scryfall's cards, lists and bulk files,
/// plain arrays such as HearthstoneJSON's and NetrunnerDB's, and JSON Lines. It may be gzipped.
void importJson(const std::filesystem::path& file, Import& into);

} // namespace triptych::cards
