#include "core/cards/completion/pricing.h"

#include "core/cards/completion/judge.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triptych::cards {
namespace {

constexpr double kRuledOut = -1000;

/// The encoder predicts each given field from those before it, so reading a card also gives its likelihood.
Example readingOf(const Language& language, const Face& face) {
    Random unused;
    Example example = encoderInput(encodeCard(*language.schema, language.vocabulary, face), language.vocabulary,
                                   language.recipe, {}, unused);
    for (Example::Step& step : example.steps) {
        step.weight = step.weight > 0 ? 1 : 0;
    }
    return example;
}

Choice chooseByEvidence(const CardModel& model, const std::map<std::string, double>& shares, Face face,
                        const Field& field) {
    constexpr double kWorthAsking = 0.015;
    constexpr double kWorthOfRegression = 1.2;
    const Vocabulary& vocabulary = model.language().vocabulary;
    std::map<std::string, double> evidence;
    for (const auto& [colors, share] : shares) {
        if (share >= kWorthAsking) {
            evidence[colors] = 0;
        }
    }
    if (evidence.size() < 2) {
        return {};
    }
    std::vector<Example> readings;
    for (const std::string& colors : evidence | std::views::keys) {
        face.fields[field.key] = colors;
        readings.push_back(readingOf(model.language(), face));
    }
    std::ranges::transform(model.losses(readings), std::views::values(evidence).begin(), std::negate());
    // A regression on phrases errs in other ways than the network does.
    for (const auto& [color, odds] :
         model.language().judge ? model.language().judge->evidenceOfColors(face) : std::map<char, double>()) {
        for (auto& [colors, sum] : evidence) {
            sum += colors.contains(color) ? kWorthOfRegression * odds : 0;
        }
    }
    // No colours is the field's bare end, which takes no boost, so the others are measured from it.
    const double ofNone = evidence.contains("") ? evidence[""] : kRuledOut / 2;
    Choice choice;
    for (const auto& [colors, share] : shares) {
        if (!colors.empty()) {
            choice.boosts[vocabulary.find(colors)] = evidence.contains(colors) ? evidence[colors] - ofNone : kRuledOut;
        }
    }
    return choice;
}

Choice chooseByNeighbors(const Vocabulary& vocabulary, const std::map<std::string, double>& shares) {
    constexpr double kWorthOfNearMiss = 0.6;
    const auto shareOf = [&](int value) {
        const auto found = shares.find(std::to_string(value));
        return found == shares.end() ? 0 : found->second;
    };
    Choice choice;
    for (const auto& [text, share] : shares) {
        if (const auto value = parseInteger(text); value && share > 0) {
            choice.boosts[vocabulary.find(text)] =
                std::log1p(kWorthOfNearMiss * (shareOf(*value - 1) + shareOf(*value + 1)) / share);
        }
    }
    return choice;
}

} // namespace

Choice bestChoice(const CardModel& model, const Decoder& decoder, const Draft& draft, const Field& field) {
    const Language& language = model.language();
    if (!language.schema->rules->derives(field) || language.recipe != Recipe::Studio || draft.face.has(field.key) ||
        !draft.face.has(key::kText)) {
        return {};
    }
    if (field.kind == FieldKind::Choice) {
        return chooseByEvidence(model, decoder.distribution(draft, field), draft.face, field);
    }
    return field.kind == FieldKind::Number ? chooseByNeighbors(language.vocabulary, decoder.distribution(draft, field))
                                           : Choice();
}

} // namespace triptych::cards
