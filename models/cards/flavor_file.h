#pragma once

#include "core/cards/flavor/flavor_model.h"

#include <filesystem>

namespace triptych::cards {

/// A flavour model's file is a card model's, with this tensor besides.
inline const std::string kRealLinesTensor = "real_lines";

std::filesystem::path defaultFlavorModelPath();
/// It always runs on the CPU. Throws Error, naming the file.
std::shared_ptr<const FlavorModel> loadFlavorModel(const std::filesystem::path& file = defaultFlavorModelPath());

} // namespace triptych::cards
