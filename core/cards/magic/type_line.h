#pragma once

#include "core/cards/card.h"

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

bool isSupertype(std::string_view word);
bool isCardType(std::string_view word);

/// Sets supertypes, types and subtypes from a line with any dash and letter case. A blank line clears them.
/// "Creature" leaves its subtypes to be filled and "Instant" has none; "Artifact —" asks for one.
void setTypeLine(Face& face, std::string_view typed);
/// "Legendary Creature — Elf Druid".
std::string typeLineOf(const Face& face);
/// The same as a designer would type it: with a last dash where subtypes are left open by choice.
std::string typedTypeLine(const Face& face);

/// The subtypes one by one, with "Time Lord" as one.
std::vector<std::string> subtypesOf(const Face& face);

/// Whether the face has a card type that Magic lacks, which may have any numbers.
bool hasOwnType(const Face& face);
bool isPermanent(const Face& face);
/// Creatures, planeswalkers, battles and kindred cards are incomplete without one.
bool needsSubtype(const Face& face);

} // namespace triptych::cards
