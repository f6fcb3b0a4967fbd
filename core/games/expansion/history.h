#pragma once

#include "core/games/expansion/search.h"
#include "core/io/json.h"

namespace triptych::games {

/// A search's path as a list: each step's move and score, and the terms that it changed. The first step has all of
/// them.
Json toJson(std::span<const SearchStep> path);

/// Each step is `result` with that step's terms. Throws Error, without a place, if the list does not fit the blend.
std::vector<SearchStep> historyFromJson(const Json& json, const Blend& result);

} // namespace triptych::games
