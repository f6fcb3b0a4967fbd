#pragma once

#include "core/cards/formats/record.h"

namespace triptych::cards {

/// Starts the keys of extra fields that only Magic Set Editor understands.
inline constexpr std::string_view kMsePrefix = "mse:";

/// Reads an .mse-set archive, or the bare "set" file from inside one.
void importMse(const std::filesystem::path& file, Import& into);
void exportMse(const CardSet& set, const std::filesystem::path& file);

} // namespace triptych::cards
