#pragma once

#include "core/cards/card.h"

#include <filesystem>
#include <span>

namespace triptych::cards {

/// What stands for a card in a table of briefs, so that the table holds nothing of the card itself.
std::string briefKeyOf(const Face& face);

/// Adds a line to a face's brief for each row of the table whose `card` is its name or its key. Returns how many faces
/// have a brief then. Throws Error if the table lacks that column or `brief`.
std::size_t addBriefs(const std::filesystem::path& file, std::span<Face> faces);

} // namespace triptych::cards
