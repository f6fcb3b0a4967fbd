#include "core/cards/completion/briefed_model.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr float kGuidance = 0.4F;
/// Or a token that is all but impossible either way would win by its ratio.
constexpr float kMostLift = 4;

struct Twins {
    CardModel::Memory briefed;
    CardModel::Memory plain;
    Tokens written;
};

/// What the brief asks for stays likelier once it is written, and would be written again and again.
void guide(std::vector<float>& briefed, const std::vector<float>& plain, const Tokens& written) {
    constexpr float kNegligible = -14;
    const std::vector<float> unguided = briefed;
    for (std::size_t token = 0; token < briefed.size(); ++token) {
        briefed[token] += kGuidance * std::min(briefed[token] - plain[token], kMostLift);
    }
    for (const TokenId token : written) {
        if (std::cmp_less(token, briefed.size())) {
            briefed[token] = std::min(briefed[token], unguided[token]);
        }
    }
    float total = 0;
    for (const float logProbability : briefed) {
        total += logProbability > kNegligible ? std::exp(logProbability) : 0;
    }
    const float excess = std::log(total);
    for (float& logProbability : briefed) {
        logProbability -= excess;
    }
}

/// The card written from nothing but `hints`, as far as its rules text.
Example writingOf(const Language& language, const Face& face, const Tokens& hints) {
    EncodedCard card = encodeCard(*language.schema, language.vocabulary, face);
    for (EncodedField& entry : card) {
        entry.isBlank = !entry.field->isHidden;
    }
    Random unused;
    Example example = encoderInput(card, language.vocabulary, language.recipe, hints, unused);
    for (const EncodedField& entry : card) {
        if (entry.isBlank) {
            appendField(example, entry, language.vocabulary, 1);
        }
        if (entry.field->kind == FieldKind::Text) {
            break;
        }
    }
    return example;
}

} // namespace

BriefedModel::BriefedModel(const CardModel& model, Tokens brief) : model_(&model), brief_(std::move(brief)) {}

CardModel::Memory BriefedModel::encode(std::span<const TokenId> tokens) const {
    Tokens briefed(tokens.begin(), tokens.end());
    auto hints = std::ranges::find(briefed, Vocabulary::kMentions);
    if (hints == briefed.end()) {
        hints = briefed.insert(briefed.end() - 1, Vocabulary::kMentions);
    }
    briefed.insert_range(hints + 1, brief_);
    return Twins{model_->encode(briefed), model_->encode(tokens)};
}

std::vector<std::vector<float>> BriefedModel::step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                                   bool ofNames) const {
    auto both = mapped(memories, [](const Memory& memory) { return std::any_cast<const Twins&>(memory).briefed; });
    for (const Memory& memory : memories) {
        both.push_back(std::any_cast<const Twins&>(memory).plain);
    }
    Tokens twice(tokens.begin(), tokens.end());
    twice.append_range(tokens);
    auto predictions = model_->step(both, twice, ofNames);
    for (std::size_t card = 0; card < memories.size(); ++card) {
        Tokens written = std::any_cast<const Twins&>(memories[card]).written;
        written.push_back(tokens[card]);
        guide(predictions[card], predictions[memories.size() + card], ofNames ? Tokens() : written);
        memories[card] = Twins{std::move(both[card]), std::move(both[memories.size() + card]), std::move(written)};
    }
    predictions.resize(memories.size());
    return predictions;
}

std::vector<double> liftsByBrief(const CardModel& model, const Tokens& brief, std::span<const Face> faces) {
    const auto lossesGiven = [&](const Tokens& hints) {
        return model.losses(mapped(faces, [&](const Face& face) { return writingOf(model.language(), face, hints); }));
    };
    std::vector<double> lifts = lossesGiven({});
    std::ranges::transform(lifts, lossesGiven(brief), lifts.begin(), std::minus());
    return lifts;
}

} // namespace triptych::cards
