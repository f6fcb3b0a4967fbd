#pragma once

#include "core/cards/card.h"

/// The keys of Magic's schema, which are MTGJSON's.
namespace triptych::cards::key {

inline const std::string kTypes = "types";
inline const std::string kManaCost = "manaCost";
inline const std::string kManaValue = "manaValue";
inline const std::string kColors = "colors";
inline const std::string kPower = "power";
inline const std::string kToughness = "toughness";
inline const std::string kLoyalty = "loyalty";
inline const std::string kDefense = "defense";

/// Two columns that files have besides the fields, each of which fills several.
inline const std::string kTypeLine = "type";
inline const std::string kPowerToughness = "pt";

} // namespace triptych::cards::key
