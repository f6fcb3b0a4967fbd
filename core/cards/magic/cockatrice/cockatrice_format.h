#pragma once

#include "core/cards/record.h"

namespace triptych::cards {

/// Reads versions 3 and 4 of Cockatrice's card database.
void importCockatrice(const std::filesystem::path& file, Import& into);
/// Writes version 4. Whatever has not been edited since an import is written as it was read.
std::string formatCockatrice(const CardSet& set);

/// Whether the card came from Cockatrice with the address of a picture, and still says what that shows.
bool hasCockatricePicture(const CardSet& set, std::size_t card);

} // namespace triptych::cards
