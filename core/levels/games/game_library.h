#pragma once

#include "core/levels/definition.h"

namespace triptych::levels {

/// The bundled games and then the user's. Each is named by its file's stem.
std::vector<std::filesystem::path> knownGames();
/// The bundled definitions, for their heroes' movement. The standard game comes first.
std::vector<SharedDefinition> movementPresets();

/// Loads a definition or a `.game`: the file of that name, relative to `folder`, or else the known game. Throws Error.
SharedDefinition loadDefinition(const std::string& nameOrFile, const std::filesystem::path& folder = {});

} // namespace triptych::levels
