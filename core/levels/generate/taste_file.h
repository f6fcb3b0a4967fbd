#pragma once

#include "core/levels/suggest/taste.h"

#include <filesystem>

namespace triptych::levels {

/// One that has learned nothing if there is no such file. Throws Error if it is damaged.
Taste readTaste(const std::filesystem::path& file);
/// Throws Error.
void writeTaste(const Taste& taste, const std::filesystem::path& file);

} // namespace triptych::levels
