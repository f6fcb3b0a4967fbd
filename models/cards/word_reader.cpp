#include "models/cards/word_reader.h"

#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "models/common/device.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kFeatures = 192;
constexpr std::array kReaderNames{"name", "flavor", "brief"};

/// Each step of [texts, steps, features] beside the one before it and the one after.
torch::Tensor withNeighbors(const torch::Tensor& steps) {
    const torch::Tensor padded = torch::constant_pad_nd(steps, {0, 0, 1, 1});
    return torch::cat({padded.slice(1, 0, -2), steps, padded.slice(1, 2)}, 2);
}

} // namespace

WordReader::WordReader(std::vector<Trait> traits, std::int64_t vectorWidth) : traits_(std::move(traits)) {
    usualChances_ = register_buffer("usual_chances", torch::ones({std::ssize(traits_)}));
    words_ = register_module("words", torch::nn::Linear(3 * vectorWidth, kFeatures));
    phrases_ = register_module("phrases", torch::nn::Linear(3 * kFeatures, kFeatures));
    context_ = register_module("context", torch::nn::Linear(kFeatures, kFeatures));
    output_ = register_module("output", torch::nn::Linear(kFeatures, std::ssize(traits_)));
}

void WordReader::expect(const torch::Tensor& usualChances) {
    const torch::NoGradGuard noGradients;
    usualChances_.copy_(usualChances);
    output_->bias.copy_(usualChances.logit(1e-4));
}

torch::Tensor WordReader::forward(const torch::Tensor& vectors, std::span<const std::vector<int>> texts,
                                  double dropout) {
    const auto longest = std::ssize(std::ranges::max(texts, {}, &std::vector<int>::size));
    const torch::Tensor rows = torch::full({std::ssize(texts), longest}, int{Lexicon::Padding}, torch::kInt);
    for (std::size_t text = 0; text < texts.size(); ++text) {
        std::ranges::copy(texts[text], rows.data_ptr<int>() + (text * longest));
    }
    // One mask for all steps of a text is far cheaper to draw.
    const auto drop = [&](const torch::Tensor& steps) {
        return dropout == 0 ? steps : steps * torch::dropout(torch::ones_like(steps.narrow(1, 0, 1)), dropout, true);
    };
    const torch::Tensor isWord = (rows != int{Lexicon::Padding}).unsqueeze(2);
    constexpr double kScale = 8 / LearnedWordSense::kVectorLength;
    const torch::Tensor words =
        words_(withNeighbors(drop(torch::embedding(vectors, rows).to(torch::kFloat) * kScale))).relu() * isWord;
    const torch::Tensor phrases = (words + phrases_(withNeighbors(drop(words)))).relu() * isWord;
    const torch::Tensor places = (phrases + context_(drop(phrases.amax(1, true)))).relu();
    return output_(drop(places)).masked_fill(~isWord, -1e4).amax(1);
}

Weights LearnedWordSense::pack() const {
    Weights weights{.metadata = {{"words", join(lexicon.words(), " ")}}, .tensors = {{"vectors", vectors}}};
    for (std::size_t prose = 0; prose < readers.size(); ++prose) {
        weights.store(*readers[prose], fmt::format("{}.", kReaderNames[prose]), torch::kHalf);
        weights.metadata[kReaderNames[prose]] = dumpJson(
            mapped(readers[prose]->traits(), [](const Trait& trait) { return std::pair(trait.key, trait.value); }));
    }
    return weights;
}

LearnedWordSense LearnedWordSense::unpack(const Weights& weights) {
    LearnedWordSense sense;
    sense.lexicon = Lexicon(splitWords(weights.text("words")));
    sense.vectors = weights.tensor("vectors");
    if (sense.vectors.dim() != 2 || sense.vectors.size(0) != Lexicon::Marks + std::ssize(sense.lexicon.words())) {
        throw Error("its words do not match its vectors");
    }
    for (std::size_t prose = 0; prose < sense.readers.size(); ++prose) {
        auto traits = mapped(parseJson(weights.text(kReaderNames[prose]), {}), [](const Json& trait) {
            return Trait{trait.at(0).get<std::string>(), trait.at(1).get<std::string>()};
        });
        sense.readers[prose] = std::make_shared<WordReader>(std::move(traits), sense.vectors.size(1));
        weights.restore(*sense.readers[prose], fmt::format("{}.", kReaderNames[prose]));
    }
    return sense;
}

std::vector<Associations> LearnedWordSense::read(Prose prose, std::span<const std::string> texts) const {
    if (texts.empty()) {
        return {};
    }
    useCpuThreads(1);
    const c10::InferenceMode inference;
    WordReader& reader = *readers.at(std::to_underlying(prose));
    const auto rows = mapped(texts, [this](const std::string& text) { return lexicon.rowsOf(text); });
    const torch::Tensor chances = reader.forward(vectors, rows).sigmoid().contiguous();
    const auto* chance = chances.data_ptr<float>();
    std::vector<Associations> all(texts.size());
    for (Associations& associations : all) {
        const auto* usual = reader.usualChances().data_ptr<float>();
        associations =
            mapped(reader.traits(), [&](const Trait& trait) { return Association{&trait, *chance++, *usual++}; });
    }
    return all;
}

bool LearnedWordSense::isEnglish(std::string_view word) const {
    return lexicon.find(toLower(word)) != Lexicon::Unknown;
}

} // namespace triptych::cards
