#pragma once

#include "core/cards/magic/rules/lines.h"

namespace triptych::cards {

/// Why no player would have a use for one of the card's abilities, though it is well formed; or "".
std::string findWaste(const Face& face, const Lines& lines);

} // namespace triptych::cards
