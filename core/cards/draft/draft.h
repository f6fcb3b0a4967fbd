#pragma once

#include "core/cards/completion/card_model.h"
#include "core/cards/draft/boosters.h"
#include "core/common/job.h"

#include <bitset>
#include <optional>

namespace triptych::cards {

inline constexpr int kSeats = 8;
inline constexpr int kRounds = 3;

/// To be shown with every figure that comes of a draft.
inline constexpr std::string_view kNoGamesPlayed =
    "No games are played. The bots pick by the judge's strength of each card and by their colours, and see no synergy "
    "and no curve.";

/// The judge's strength of each card of a set. Nothing for one that it cannot judge.
using Strengths = std::vector<std::optional<double>>;
Strengths strengthsOf(const CardModel& model, const CardSet& set, const Job& job = {});

bool canBeDrafted(const Schema& schema);

/// All that bots know of a set.
struct DraftPool {
    struct Entry {
        double strength = 0;
        /// A land takes no spell's place in a deck.
        bool isSpell = true;
        /// By the order of `decks`.
        std::bitset<64> fits;
    };

    DraftPool(const CardSet& set, Boosters packed, const Strengths& strengths);

    Boosters boosters;
    /// The kinds of deck, such as "WU".
    std::vector<std::string> decks;
    /// By their places in the set.
    std::vector<Entry> cards;
    /// How many cards in the boosters have no strength, and count as a little below the middle.
    int unjudged = 0;
};

/// Judges the set. Throws Error if its game has no bots, or it is too small for a booster.
DraftPool poolOf(const CardModel& model, const CardSet& set, const Boosters::Settings& settings, const Job& job = {});

/// The best spells of one kind of deck, among a drafter's picks.
struct Deck {
    std::size_t kind = 0;
    Pile spells;
    /// The mean of its spells, with 0 for each that it is short of.
    double strength = 0;
};

/// Eight drafters open three boosters each, and pass them left, right and left.
class BoosterDraft {
public:
    /// The pool must outlive it.
    BoosterDraft(const DraftPool& pool, std::uint64_t seed);

    bool isOver() const { return round_ == kRounds; }
    /// Both count from 0.
    int round() const { return round_; }
    int turn() const { return turn_; }
    const Pile& packOf(int seat) const { return packs_.at(seat); }
    const Pile& picksOf(int seat) const { return seats_.at(seat).picks; }
    Deck deckOf(int seat) const;

    /// The place in seat 0's pack that a bot with its picks would think best.
    std::size_t advice() const;
    /// Everyone takes a card. Seat 0 takes the one at this place of its pack, or is a bot like the rest.
    void pick(std::optional<std::size_t> place = {});

private:
    struct Seat {
        Pile picks;
        /// What its picks are worth to each kind of deck.
        std::vector<double> stakes;
    };

    void openBoosters();
    std::vector<double> valuesOfPack(int seat) const;

    const DraftPool* pool_;
    Random random_;
    std::vector<Seat> seats_;
    std::vector<Pile> packs_;
    int round_ = 0;
    int turn_ = 0;
};

} // namespace triptych::cards
