#pragma once

#include "core/cards/card.h"

#include <vector>

namespace triptych::cards {

/// A card taken apart as a drafter would: what it does, how often, and how that compares with its cost.
/// No measure depends on a set's own keywords, so they carry over to mechanics that the judge has never met.
class Anatomy {
public:
    Anatomy() = default;
    explicit Anatomy(const Face& face);

    /// Each gain, timing, keyword and mark. Most are 0.
    const std::vector<float>& details() const { return details_; }
    /// Sums over the abilities, and rates for that mana value.
    std::vector<float> totalsAt(double manaValue) const;

private:
    void addAbilities(const Face& face);

    std::vector<float> details_;
    /// The totals that hold at any cost.
    std::vector<float> sums_;
    /// Guessed worths, in mana: of the body with its keywords, of all abilities, and of some of them.
    float body_ = 0;
    float abilities_ = 0;
    float unsure_ = 0;
    float onBoard_ = 0;
    float removal_ = 0;
    /// Mana besides the mana value: for X, and to equip or crew.
    float forX_ = 0;
    float toUse_ = 0;
    bool isCreature_ = false;
    bool makesBody_ = false;
    bool hasCheaperUse_ = false;
};

} // namespace triptych::cards
