#pragma once

#include "core/cards/sense/lexicon.h"
#include "core/cards/sense/word_sense.h"
#include "models/common/weights_file.h"

#include <torch/nn/modules/linear.h>

#include <array>

namespace triptych::cards {

inline constexpr WeightsFormat kWordSenseFormat{"triptych-word-sense", 1};

/// Tells traits from word vectors: two convolutions, each over three words, and a summary of the whole text. A trait
/// is as likely as the place that speaks most for it says.
class WordReader : public torch::nn::Module {
public:
    WordReader(std::vector<Trait> traits, std::int64_t vectorWidth);

    const std::vector<Trait>& traits() const { return traits_; }
    const torch::Tensor& usualChances() const { return usualChances_; }
    /// Starts each trait at the share of examples that have it.
    void expect(const torch::Tensor& usualChances);

    /// The log-odds of each trait, [texts, traits]. `vectors` has a row of bytes for each row of the lexicon.
    torch::Tensor forward(const torch::Tensor& vectors, std::span<const std::vector<int>> texts, double dropout = 0);

private:
    std::vector<Trait> traits_;
    torch::Tensor usualChances_;
    torch::nn::Linear words_{nullptr};
    torch::nn::Linear phrases_{nullptr};
    torch::nn::Linear context_{nullptr};
    torch::nn::Linear output_{nullptr};
};

/// A lexicon with its vectors, and a reader for each kind of prose.
class LearnedWordSense : public WordSense {
public:
    /// The length of a word's vector, in the units of its bytes.
    static constexpr double kVectorLength = 300;

    Lexicon lexicon;
    torch::Tensor vectors;
    std::array<std::shared_ptr<WordReader>, 3> readers;

    Weights pack() const;
    static LearnedWordSense unpack(const Weights& weights);

    std::vector<Associations> read(Prose prose, std::span<const std::string> texts) const override;
    bool isEnglish(std::string_view word) const override;
};

} // namespace triptych::cards
