#pragma once

#include "core/games/graph/blend.h"
#include "core/io/json.h"

namespace triptych::games {

Json termsToJson(std::span<const Term> terms);
/// Reads the list under "terms". Throws Error, without a place, unless each fits a node of the blend's sources.
std::vector<Term> termsIn(const Json& json, const Blend& blend);

} // namespace triptych::games
