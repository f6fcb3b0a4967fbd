#pragma once

#include "core/cards/completion/card_model.h"
#include "models/common/device.h"

#include <filesystem>

namespace triptych::cards {

/// Throws Error, naming the file.
std::shared_ptr<const CardModel> loadCardModel(const std::filesystem::path& file, Device device);

/// The model that ships for a game or, for a designer's own game, NAME.safetensors beside its schema file.
/// Throws Error if there is none.
std::filesystem::path defaultCardModelPath(const Schema& schema);

} // namespace triptych::cards
