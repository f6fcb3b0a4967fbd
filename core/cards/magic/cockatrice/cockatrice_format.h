#pragma once

#include "core/cards/formats/record.h"

namespace triptych::cards {

/// Reads versions 3 and 4 of Cockatrice's card database.
void importCockatrice(const std::filesystem::path& file, Import& into);
/// Writes version 4. Whatever has not been edited since an import is written as it was read.
std::string formatCockatrice(const CardSet& set);

/// The name that Cockatrice knows one side of a card by. It has no place for a card without one.
std::string cockatriceName(const CardSet& set, std::size_t card, std::size_t side);

/// Whether the card came from Cockatrice with the address of a picture, and still says what that shows.
bool hasCockatricePicture(const CardSet& set, std::size_t card);

} // namespace triptych::cards
