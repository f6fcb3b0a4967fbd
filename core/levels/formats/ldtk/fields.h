#pragma once

#include "core/levels/formats/ldtk/project.h"

#include <set>

/// The fields of entities.
namespace triptych::levels::ldtk {

/// A field that is no plain value, such as a list or a point, has its JSON for a value.
std::vector<Property> propertiesOf(const Json& entity);

/// The values that each enum field of an entity's definition can have. An empty one stands for none.
std::map<std::string, std::vector<std::string>> choicesOf(const Project& project, const Json& definition);

/// Gives a new entity its fields at their defaults. Those that need a value and have none are added to `unfilled`.
void addFields(const Project& project, const Json& definition, Json& entity, std::set<std::string>& unfilled);

/// Stores the properties that differ from an entity's fields.
void patchFields(const Project& project, Json& entity, const std::vector<Property>& properties);

} // namespace triptych::levels::ldtk
