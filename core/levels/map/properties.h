#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// In small letters, without spaces or punctuation: "nextlevel" for "Next_Level".
std::string plainName(std::string_view name);

/// An object's own properties, then those of its tile.
std::vector<Property> propertiesOf(const Map& map, const MapObject& object);

/// The first property that has a value and one of these plain names; or null.
const Property* findProperty(std::span<const Property> properties, std::initializer_list<std::string_view> names);
std::optional<double> findNumber(std::span<const Property> properties, std::initializer_list<std::string_view> names);

/// The words by which a key and its door could know each other: its name, and its properties' values, made plain.
std::vector<std::string> tokensOf(const MapObject& object);

} // namespace triptych::levels
