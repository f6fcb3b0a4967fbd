#pragma once

#include "core/games/learning/discovery/take.h"

#include <functional>

namespace triptych::games {

/// Decodes a film's video, fills in its times and views, and hands it over take by take. Only one take is in memory,
/// so a long scene comes in several. `shown` has, for each video frame from `first` on, the take's frame that it shows.
/// Titles that flash by and fades make no take. Reading ends when `use` returns false.
using TakeUser = std::function<bool(const Take& take, int first, std::span<const int> shown)>;
void readTakes(Film& film, const TakeUser& use, const Job& job);

/// The same for a few seconds, from some share of the way into the video.
void peekAtTakes(Film film, double from, const TakeUser& use, const Job& job);

} // namespace triptych::games
