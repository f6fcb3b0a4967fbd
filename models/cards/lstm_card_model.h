#pragma once

#include "core/cards/completion/card_model.h"
#include "models/common/device.h"

#include <filesystem>

namespace triptych::cards {

/// On the CPU, which is where cards are completed fastest, this runs fused steps with 8-bit weights.
/// Throws Error, naming the file.
std::shared_ptr<const CardModel> loadCardModel(const std::filesystem::path& file, Device device);

/// The same model at full precision through torch::nn::LSTM: what a GPU runs, and what the fused steps are held to.
std::shared_ptr<const CardModel> loadPlainCardModel(const std::filesystem::path& file, Device device);

/// Writes a copy of a model's file that has this judge.
void saveWithJudge(const std::filesystem::path& model, const Judge& judge, const std::filesystem::path& output);

/// Where the model of a designer's own game belongs: NAME.safetensors beside its schema file.
std::filesystem::path ownModelPath(const Schema& schema);
/// That one, or the model that ships for a bundled game. Throws Error if there is none.
std::filesystem::path defaultCardModelPath(const Schema& schema);

} // namespace triptych::cards
