#pragma once

#include "core/cards/language/corpus_facts.h"
#include "core/cards/language/corruption.h"

#include <any>
#include <memory>
#include <span>
#include <vector>

namespace triptych::cards {

class Judge;
class WordSense;

/// What a trained model knows besides its weights.
struct Language {
    std::shared_ptr<const Schema> schema;
    Vocabulary vocabulary;
    Recipe recipe = Recipe::Studio;
    CorpusFacts facts;
    /// Null if none was trained for it.
    std::shared_ptr<const Judge> judge;
    /// Null if the game has none.
    std::shared_ptr<const WordSense> sense;
};

/// A trained network, one token at a time. It may be used from several threads at once.
class CardModel {
public:
    /// The network's memory of one card so far. Copies are cheap and independent.
    using Memory = std::any;

    virtual ~CardModel() = default;

    virtual const Language& language() const = 0;

    virtual Memory encode(std::span<const TokenId> tokens) const = 0;
    /// Feeds each memory its token. Returns, for each, the log-probability of every rules token or, with `ofNames`,
    /// of every token from Vocabulary::nameStart() on.
    virtual std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                                 bool ofNames) const = 0;

    /// Each example's weighted negative log-likelihood.
    virtual std::vector<double> losses(std::span<const Example> examples) const = 0;

    /// Has the encoder read each card. The result is the same on every device.
    virtual std::vector<CardReading> read(std::span<const Tokens> cards) const = 0;
};

} // namespace triptych::cards
