#pragma once

#include "core/cards/magic/judge/anatomy.h"
#include "core/cards/magic/judge/price_network.h"

namespace triptych::cards {

/// What the judge's regressions are told of one card.
struct Appraisal {
    /// Where some of the traits are.
    enum Trait { IsCreature, Power, Toughness, Rarity, IsRare, ColorCount, CostsX = 7, Length = 9, IsLegendary = 11 };

    /// The mana value of cards like this. A land's is that of an artifact with its text.
    double likelyValue = 0;
    /// How much of a discount or a surcharge to excuse, because the forecast is spread out or the wording is strange.
    double doubt = 0;
    int manaValue = 0;
    bool hasPrice = false;
    bool isLand = false;
    std::string colors;

    /// Size, rarity, types and the like.
    std::vector<float> traits;
    Anatomy anatomy;
    Features phrases;
    /// The encoder's state as it reads all but the cost and the name.
    std::vector<float> reading;
    /// Only for a judge without a price network, in place of the anatomy: 1 for each effect that the card has.
    std::vector<float> effects;

    /// The traits, and those that follow from the mana value.
    std::vector<float> numbersAt(double value) const;
};

/// The faces that have a price, as learnPriceNetwork() takes them.
std::pair<std::vector<Offer>, std::vector<int>> offersOf(const Schema& schema, std::span<const Face> faces);

/// Refers to the tables. Those without a price network go by the model's forecast and a ridge regression.
class Appraiser {
public:
    explicit Appraiser(const JudgeTables& tables);

    /// All that the card's balance takes. It may lack the reading.
    std::vector<Appraisal> price(const CardModel& model, std::span<const Face> faces) const;
    std::vector<Appraisal> appraise(const CardModel& model, std::span<const Face> faces) const;

private:
    Appraisal describe(const Schema& schema, const Face& face) const;

    const JudgeTables* tables_;
    std::optional<PriceNetwork> network_;
};

/// Whether the face has a cost that says what it takes to play it.
bool hasPrice(const Face& face);
/// The cost with the same colours and the same {X}, as near to that mana value as they allow.
std::string costWithValue(const std::string& cost, int value);

} // namespace triptych::cards
