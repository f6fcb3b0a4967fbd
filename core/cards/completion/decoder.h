#pragma once

#include "core/cards/completion/card_model.h"
#include "core/common/job.h"

#include <map>

namespace triptych::cards {

/// One card on its way to being complete.
struct Draft {
    Face face;
    CardModel::Memory memory;
    /// What the rules text must begin with, as the designer wrote it.
    std::string textStart;
    /// Words and pairs of words that the rules text must contain.
    std::vector<Tokens> mentions;
    double logProbability = 0;
    int tokens = 0;
};

/// How to choose among the tokens that a field's grammar allows.
struct Choice {
    /// 0 takes the likeliest value, by beam search.
    double temperature = 0;
    /// Tokens less likely than this share of the likeliest are never drawn. This is what keeps re-rolls coherent.
    double cutoff = 0;
    /// Added to the log-probabilities of these tokens.
    std::map<TokenId, double> boosts;
};

/// Fills drafts one field at a time, all in one batch.
class Decoder {
public:
    Decoder(const CardModel& model, Random& random, Job job);

    /// Has the encoder read the face's fields, and the hints at its rules text.
    Draft start(Face given, const std::vector<Tokens>& mentions = {}, const Tokens& tags = {}) const;

    /// Fills the field where it is blank. Drafts that reach a dead end are dropped.
    void fill(std::vector<Draft>& drafts, const Field& field, const Choice& choice) const;

    /// The probability of each value of a one-token field that is next to be filled.
    std::map<std::string, double> distribution(const Draft& draft, const Field& field) const;

private:
    const CardModel* model_;
    Random* random_;
    Job job_;
};

} // namespace triptych::cards
