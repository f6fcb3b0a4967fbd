#include "models/cards/model_file.h"

#include "core/cards/completion/judge.h"
#include "core/cards/games/games.h"
#include "core/cards/language/phrasebook.h"
#include "core/io/json_numbers.h"

#include <algorithm>

namespace triptych::cards {
namespace {

const std::string kJudgePrefix = "judge.";

torch::Tensor packHashes(const std::vector<std::uint64_t>& hashes) {
    return torch::tensor(std::vector<std::int64_t>(hashes.begin(), hashes.end()), torch::kLong);
}

std::vector<std::uint64_t> unpackHashes(const torch::Tensor& tensor) {
    const auto* first = tensor.data_ptr<std::int64_t>();
    return {first, first + tensor.numel()};
}

NetworkShape parseShape(const Weights& weights, const Vocabulary& vocabulary) {
    const Json json = parseJson(weights.text("network"), {});
    const NetworkShape shape{.vocabulary = vocabulary.size(),
                             .nameStart = vocabulary.nameStart(),
                             .width = wholeNumber(json.at("width")),
                             .layers = wholeNumber(json.at("layers")),
                             .attentionAfter = wholeNumber(json.at("attentionAfter")),
                             .sharesLayers = json.at("sharesLayers").get<bool>()};
    // Checked against the tensors before anything of that size is allocated.
    if (shape.width != weights.tensor("embedding").size(1) || shape.attentionAfter < 1 ||
        shape.attentionAfter > shape.layers || (!shape.sharesLayers && shape.attentionAfter != shape.layers) ||
        shape.layers > std::ssize(weights.tensors)) {
        throw Error("the network's shape does not match its tensors");
    }
    return shape;
}

JudgeTables unpackJudge(const Weights& weights) {
    JudgeTables tables{.coinedWords = unpackHashes(weights.tensor("coined_words"))};
    for (const auto& [name, tensor] : weights.tensors) {
        if (name.starts_with(kJudgePrefix)) {
            const torch::Tensor values = tensor.to(torch::kFloat).contiguous();
            if (!values.isfinite().all().item<bool>()) {
                throw Error("its judge is damaged");
            }
            const float* first = values.data_ptr<float>();
            tables.numbers[name.substr(kJudgePrefix.size())].assign(first, first + values.numel());
        }
    }
    return tables;
}

} // namespace

void packJudge(const Judge& judge, Weights& weights) {
    std::erase_if(weights.tensors, [](const auto& tensor) { return tensor.first.starts_with(kJudgePrefix); });
    weights.tensors["coined_words"] = packHashes(judge.tables().coinedWords);
    for (const auto& [name, values] : judge.tables().numbers) {
        weights.tensors[kJudgePrefix + name] = torch::tensor(values).to(torch::kHalf);
    }
}

Weights packModel(const StoredModel& model, torch::Dtype precision) {
    const NetworkShape& shape = model.network->shape();
    Weights weights;
    weights.store(*model.network, "", precision);
    weights.tensors["real_texts"] = packHashes(model.facts.textHashes);
    weights.tensors["real_names"] = packHashes(model.facts.nameHashes);
    if (model.facts.phrases) {
        const auto& [phrases, dependents, companions] = model.facts.phrases->tables();
        weights.tensors["phrases"] = packHashes(phrases);
        weights.tensors["dependents"] = packHashes(dependents);
        weights.tensors["companions"] = packHashes(companions);
    }
    weights.metadata = {{"schema", model.schema->source},
                        {"vocabulary", model.vocabulary.serialize()},
                        {"recipe", recipeName(model.recipe)},
                        {"usage", model.facts.serializeUsage()},
                        {"network", dumpJson({{"width", shape.width},
                                              {"layers", shape.layers},
                                              {"attentionAfter", shape.attentionAfter},
                                              {"sharesLayers", shape.sharesLayers}})}};
    return weights;
}

StoredModel unpackModel(const Weights& weights) {
    StoredModel model{{.schema = std::make_shared<Schema>(parseSchema(weights.text("schema"), {})),
                       .vocabulary = Vocabulary::parse(weights.text("vocabulary")),
                       .recipe = parseRecipe(weights.text("recipe"))}};
    for (const Field& field : model.schema->fields | std::views::filter(&Field::isModelled)) {
        // These throw if the vocabulary is not of this schema, which is better learned now than in mid-completion.
        model.vocabulary.spelling(model.vocabulary.missingMarkerOf(field));
        model.vocabulary.tokensOf(field);
    }
    model.facts.textHashes = unpackHashes(weights.tensor("real_texts"));
    model.facts.nameHashes = unpackHashes(weights.tensor("real_names"));
    model.facts.parseUsage(weights.text("usage"));
    if (weights.tensors.contains("phrases")) {
        model.facts.phrases = std::make_shared<Phrasebook>(
            Phrasebook::Tables{unpackHashes(weights.tensor("phrases")), unpackHashes(weights.tensor("dependents")),
                               unpackHashes(weights.tensor("companions"))});
    }
    if (weights.tensors.contains("coined_words")) {
        model.judge = makeJudge(*model.schema, unpackJudge(weights));
    }
    model.network = std::make_shared<Network>(parseShape(weights, model.vocabulary));
    weights.restore(*model.network);
    model.network->eval();
    return model;
}

} // namespace triptych::cards
