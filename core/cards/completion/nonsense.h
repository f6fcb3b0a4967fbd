#pragma once

#include "core/cards/card.h"

#include <string>

namespace triptych::cards {

/// Why a Magic player would frown at this generated rules text, or "" if nothing stands out. These are the model's
/// habits: designers do such things on purpose, so the checker does not report them.
std::string findNonsense(const Face& face);

} // namespace triptych::cards
