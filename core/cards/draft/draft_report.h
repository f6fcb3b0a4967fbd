#pragma once

#include "core/cards/draft/draft.h"

namespace triptych::cards {

inline constexpr int kUsualDrafts = 500;

/// What came of many drafts between bots.
struct DraftReport {
    struct Decks {
        std::string colors;
        int count = 0;
        double share = 0;
        /// Their mean. Nothing if nobody drafted one.
        std::optional<double> strength;
    };
    struct Picks {
        std::size_t card = 0;
        /// How many boosters held it.
        int opened = 0;
        /// The mean turn at which it went, counted from 1.
        double pick = 0;
        /// The shares of those boosters from which it was the first card taken, and one of the last three.
        double first = 0;
        double last = 0;
    };

    int drafts = 0;
    /// In the pool's order.
    std::vector<Decks> decks;
    /// Each card that was opened, the earliest pick first.
    std::vector<Picks> cards;
    /// That no games are played, and whatever else the figures must be read with.
    std::vector<std::string> caveats;

    /// The earliest picks or the latest, the most extreme first. `isWanted` narrows them down.
    std::vector<Picks> extremes(bool areFirst, std::size_t count,
                                const std::function<bool(std::size_t card)>& isWanted = {}) const;
};

DraftReport draftMany(const DraftPool& pool, int drafts, std::uint64_t seed, const Job& job = {});

} // namespace triptych::cards
