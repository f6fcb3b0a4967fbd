#pragma once

#include "core/cards/card_set.h"
#include "core/common/random.h"

namespace triptych::cards {

/// Cards by their places in a set.
using Pile = std::vector<std::size_t>;

inline constexpr int kLargestBooster = 100;

/// How a set's cards are packed. No booster holds a card twice.
class Boosters {
public:
    struct Slot {
        std::string name;
        int count = 0;
        Pile cards;
        /// One for each card. They are whole numbers.
        std::vector<double> weights;
    };
    struct Settings {
        /// 0 for the game's own.
        int size = 0;
        /// Whether the slots of a skeleton count, which have neither name nor text.
        bool takesBlanks = false;
    };

    /// Throws Error if the set has too few cards for one booster.
    Boosters(const CardSet& set, const Settings& settings);

    /// None is empty.
    const std::vector<Slot>& slots() const { return slots_; }
    int size() const;
    /// Says how they differ from the game's usual ones, where a rarity runs short; else "".
    const std::string& note() const { return note_; }

    /// The rarest card first.
    Pile open(Random& random) const;
    /// About how many of each card a booster holds.
    std::map<std::size_t, double> chances() const;

private:
    void resize(int size);
    void borrowWhereShort();

    std::vector<Slot> slots_;
    std::string note_;
};

} // namespace triptych::cards
