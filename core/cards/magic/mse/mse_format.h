#pragma once

#include "core/cards/record.h"

namespace triptych::cards {

/// Reads a set that is a ZIP, a folder, or the bare "set" file of either.
void importMse(const std::filesystem::path& file, Import& into);
/// Whatever has not been edited since an import is written as it was read.
void exportMse(const CardSet& set, const std::filesystem::path& file);

} // namespace triptych::cards
