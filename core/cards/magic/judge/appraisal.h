#pragma once

#include "core/cards/completion/judge.h"
#include "core/cards/magic/judge/classifier.h"

namespace triptych::cards {

/// What the judge's regressions are told of one card.
struct Appraisal {
    /// The encoder's state as it reads all but the cost and the name.
    std::vector<float> reading;
    /// The mana value of cards like this, by the model's forecast and by a regression together.
    double likelyValue = 0;
    /// How much of a discount or a surcharge to excuse, because the forecast is spread out.
    double doubt = 0;
    int manaValue = 0;
    /// Whether the model knows every word of the rules text.
    bool isUnderstood = true;
    /// Size, rarity, types and the like.
    std::vector<float> traits;
    /// 1 for each of the game's effects that the card has.
    std::vector<float> effects;
    Features phrases;

    /// The traits, and those that follow from the mana value.
    std::vector<float> numbersAt(double value) const;
};

/// Learns the regression of mana value, which adds up quantities better than the model does.
void learnPrices(const Schema& schema, std::span<const Face> faces, JudgeTables& tables);

std::vector<Appraisal> appraise(const CardModel& model, const JudgeTables& tables, std::span<const Face> faces);

/// Whether the face has a cost that says what it takes to play it.
bool hasPrice(const Face& face);
/// The cost with the same colours and the same {X}, as near to that mana value as they allow.
std::string costWithValue(const std::string& cost, int value);

} // namespace triptych::cards
