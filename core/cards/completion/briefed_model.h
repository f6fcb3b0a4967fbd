#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// A model that heeds a brief more than it learned to. It writes each draft both with the brief and without, and
/// favours the tokens that the brief made likelier (classifier-free guidance).
class BriefedModel : public CardModel {
public:
    /// `brief` is from encodeBrief(), and not empty. It is added to all that is encoded.
    BriefedModel(const CardModel& model, Tokens brief);

    const Language& language() const override { return model_->language(); }
    Memory encode(std::span<const TokenId> tokens) const override;
    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                         bool ofNames) const override;
    std::vector<double> losses(std::span<const Example> examples) const override { return model_->losses(examples); }
    std::vector<CardReading> read(std::span<const Tokens> cards) const override { return model_->read(cards); }

private:
    const CardModel* model_;
    Tokens brief_;
};

/// By how many nats the brief makes each face's type line and rules text likelier.
std::vector<double> liftsByBrief(const CardModel& model, const Tokens& brief, std::span<const Face> faces);

} // namespace triptych::cards
