#pragma once

#include <string>

/// The keys of Magic's schema, which are MTGJSON's.
namespace triptych::cards::key {

inline const std::string kSupertypes = "supertypes";
inline const std::string kTypes = "types";
inline const std::string kSubtypes = "subtypes";
inline const std::string kManaCost = "manaCost";
inline const std::string kManaValue = "manaValue";
inline const std::string kColors = "colors";
inline const std::string kPower = "power";
inline const std::string kToughness = "toughness";
inline const std::string kLoyalty = "loyalty";
inline const std::string kDefense = "defense";

} // namespace triptych::cards::key
