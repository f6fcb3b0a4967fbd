#pragma once

#include "core/cards/record.h"

namespace triptych::cards {

/// Reads cards as people post them, with an empty line between cards:
///
///     Ember Herald 1R
///     Creature — Elemental (C)
///     Haste
///     2/1
///
/// Any line may be left out, and "Field: value" lines work for every game.
void importPlainText(std::string_view text, const std::filesystem::path& file, Import& into);

/// The same shape, for reading at a terminal.
std::string formatPlainText(const Schema& schema, const Card& card);

} // namespace triptych::cards
