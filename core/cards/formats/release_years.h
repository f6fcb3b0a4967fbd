#pragma once

#include "core/cards/card.h"

#include <filesystem>
#include <span>

namespace triptych::cards {

/// Gives each face that an MTGJSON atomic file names the year of its `originalReleaseDate`, which importing leaves
/// out. Throws Error if the file has no such dates.
void addReleaseYears(const std::filesystem::path& file, std::span<Face> faces);

} // namespace triptych::cards
