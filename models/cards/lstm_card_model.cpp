#include "models/cards/lstm_card_model.h"

#include "core/io/resources.h"
#include "models/cards/model_file.h"
#include "models/cards/trainer.h"
#include <triptych/error.h>

#include <algorithm>
#include <format>

namespace triptych::cards {
namespace {

class LstmCardModel : public CardModel {
public:
    explicit LstmCardModel(StoredModel stored) : stored_(std::move(stored)) {}

    const Language& language() const override { return stored_; }

    Memory encode(std::span<const TokenId> tokens) const override {
        const c10::InferenceMode inference;
        useCpuThreads(1);
        return stored_.network->encode(tokens);
    }

    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                         bool ofNames) const override {
        const c10::InferenceMode inference;
        std::vector<Network::Memory> own;
        for (const Memory& memory : memories) {
            own.push_back(std::any_cast<Network::Memory>(memory));
        }
        const torch::Tensor predicted = stored_.network->predict(stored_.network->step(own, tokens), ofNames).cpu();
        std::ranges::move(own, memories.begin());

        std::vector<std::vector<float>> rows;
        for (const torch::Tensor& row : predicted.unbind()) {
            rows.emplace_back(row.data_ptr<float>(), row.data_ptr<float>() + row.numel());
        }
        return rows;
    }

    double loss(std::vector<Example> examples) const override {
        useCpuThreads(1);
        return totalLoss(*stored_.network, std::move(examples));
    }

private:
    StoredModel stored_;
};

} // namespace

std::shared_ptr<const CardModel> loadCardModel(const std::filesystem::path& file, Device device) {
    const torch::Device target(deviceName(device));
    useCpuThreads(1);
    StoredModel stored;
    loadWeights(file, kModelFormat, [&](const Weights& weights) { stored = unpackModel(weights); });
    stored.network->to(target);
    return std::make_shared<LstmCardModel>(std::move(stored));
}

std::filesystem::path defaultCardModelPath(const Schema& schema) {
    if (schema.isBuiltIn()) {
        return resourcePath(std::format("weights/card-{}.safetensors", schema.id));
    }
    const auto beside = std::filesystem::path(schema.file).replace_extension(".safetensors");
    if (!std::filesystem::exists(beside)) {
        throw Error(std::format(
            "there is no model for {} yet. Train one with: triptych card train CARDS --game \"{}\" -o \"{}\"",
            schema.title, schema.file.string(), beside.string()));
    }
    return beside;
}

} // namespace triptych::cards
