#pragma once

#include "core/cards/set_rules.h"

namespace triptych::cards {

/// Reads which tokens and emblems each card makes from its text, and from the reminders of the set's keywords in it.
TokenLinks linkTokens(const CardSet& set);

} // namespace triptych::cards
