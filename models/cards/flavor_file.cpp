#include "models/cards/flavor_file.h"

#include "core/io/resources.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/model_file.h"
#include <triptych/error.h>

namespace triptych::cards {

std::filesystem::path defaultFlavorModelPath() {
    return resourcePath("weights/card-flavor.safetensors");
}

std::shared_ptr<const FlavorModel> loadFlavorModel(const std::filesystem::path& file) {
    auto model = std::make_shared<FlavorModel>();
    loadWeights(file, kModelFormat, [&](const Weights& weights) {
        if (!weights.tensors.contains(kRealLinesTensor)) {
            throw Error("this model completes cards, and writes no flavour text");
        }
        const torch::Tensor bits = weights.tensor(kRealLinesTensor).to(torch::kLong).contiguous();
        const auto* first = bits.data_ptr<std::int64_t>();
        model->realLines = RealLines(std::vector<std::uint64_t>(first, first + bits.numel()));
    });
    model->network = loadCardModel(file, Device::Cpu);
    return model;
}

} // namespace triptych::cards
