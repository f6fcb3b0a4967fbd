#include "models/cards/lstm_card_model.h"

#include "core/common/mapped.h"
#include "core/io/resources.h"
#include "models/cards/model_file.h"
#include "models/cards/word_reader.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::cards {
namespace {

/// A Network or a FusedNetwork behind core's interface.
template <typename Engine>
class LstmCardModel : public CardModel {
public:
    LstmCardModel(Language language, std::shared_ptr<Engine> engine, std::shared_ptr<const FusedNetwork> reader)
        : language_(std::move(language)), engine_(std::move(engine)), reader_(std::move(reader)) {}

    const Language& language() const override { return language_; }

    Memory encode(std::span<const TokenId> tokens) const override { return share(engine_->encode(tokens)); }

    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                         bool ofNames) const override {
        // Drafts that are copies of one stay so until they write different tokens.
        std::vector<std::pair<Shared, TokenId>> distinct;
        std::vector<std::size_t> places;
        for (std::size_t card = 0; card < memories.size(); ++card) {
            const std::pair input(std::any_cast<const Shared&>(memories[card]), tokens[card]);
            places.push_back(std::ranges::find(distinct, input) - distinct.begin());
            if (places.back() == distinct.size()) {
                distinct.push_back(input);
            }
        }
        auto own = mapped(distinct, [](const auto& input) { return *input.first; });
        const auto predictions =
            engine_->step(own, mapped(distinct, [](const auto& input) { return input.second; }), ofNames);
        const auto next = own | std::views::as_rvalue | std::views::transform(share) | std::ranges::to<std::vector>();
        std::ranges::transform(places, memories.begin(), [&](std::size_t place) { return next[place]; });
        return mapped(places, [&](std::size_t place) { return predictions[place]; });
    }

    std::vector<double> losses(std::span<const Example> examples) const override { return engine_->losses(examples); }
    std::vector<CardReading> read(std::span<const Tokens> cards) const override { return reader_->read(cards); }

private:
    using Shared = std::shared_ptr<const typename Engine::Memory>;

    static Shared share(Engine::Memory memory) { return std::make_shared<typename Engine::Memory>(std::move(memory)); }

    Language language_;
    std::shared_ptr<Engine> engine_;
    std::shared_ptr<const FusedNetwork> reader_;
};

/// One serves every model of its game, the designer's own too.
std::shared_ptr<const WordSense> loadWordSense(const Schema& schema) {
    if (schema.rules->effects().empty()) {
        return nullptr;
    }
    std::shared_ptr<const WordSense> sense;
    loadWeights(resourcePath("weights/card-magic-words.safetensors"), kWordSenseFormat, [&](const Weights& weights) {
        sense = std::make_shared<LearnedWordSense>(LearnedWordSense::unpack(weights));
    });
    sense->read(Prose::Name, ""); // The first product loads a library, which the first completion should not wait for.
    return sense;
}

StoredModel readModel(const std::filesystem::path& file) {
    useCpuThreads(1);
    StoredModel stored;
    loadWeights(file, kModelFormat, [&](const Weights& weights) { stored = unpackModel(weights); });
    stored.sense = loadWordSense(*stored.schema);
    return stored;
}

} // namespace

std::shared_ptr<const CardModel> loadCardModel(const std::filesystem::path& file, Device device) {
    if (resolveDevice(device, Device::Cpu) == Device::Cuda) {
        return loadPlainCardModel(file, Device::Cuda);
    }
    StoredModel stored = readModel(file);
    auto fused = std::make_shared<FusedNetwork>(stored.network->fused());
    return std::make_shared<LstmCardModel<FusedNetwork>>(std::move(stored), fused, fused);
}

std::shared_ptr<const CardModel> loadPlainCardModel(const std::filesystem::path& file, Device device) {
    const torch::Device target(deviceName(device));
    StoredModel stored = readModel(file);
    auto network = std::move(stored.network);
    auto fused = std::make_shared<FusedNetwork>(network->fused());
    network->to(target);
    return std::make_shared<LstmCardModel<Network>>(std::move(stored), std::move(network), std::move(fused));
}

void saveWithJudge(const std::filesystem::path& model, const Judge& judge, const std::filesystem::path& output) {
    Weights weights;
    loadWeights(model, kModelFormat, [&](const Weights& stored) { weights = stored; });
    packJudge(judge, weights);
    saveWeights(output, kModelFormat, std::move(weights));
}

std::filesystem::path ownModelPath(const Schema& schema) {
    return std::filesystem::path(schema.file).replace_extension(".safetensors");
}

std::filesystem::path defaultCardModelPath(const Schema& schema) {
    if (schema.isBuiltIn()) {
        return resourcePath(fmt::format("weights/card-{}.safetensors", schema.id));
    }
    const auto beside = ownModelPath(schema);
    if (!std::filesystem::exists(beside)) {
        throw Error({beside},
                    fmt::format("{} has no model yet. Game › Train on This Set makes one, and so does `card train`",
                                schema.title));
    }
    return beside;
}

} // namespace triptych::cards
