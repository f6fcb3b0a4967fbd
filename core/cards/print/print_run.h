#pragma once

#include "core/cards/draft/boosters.h"
#include "core/common/job.h"

#include <optional>

namespace triptych::cards {

inline constexpr int kMostCopies = 1000;

/// Which cards to print.
struct PrintOrder {
    /// All, if not given.
    std::optional<Pile> only;
    /// Passes over the cards that were last printed as they are now.
    bool skipsPrinted = false;
    /// Of each card that does not say itself how many.
    int copies = 1;
    /// So many shuffled boosters, in place of all the above.
    int boosters = 0;
    int boosterSize = 0;
    std::uint64_t seed = 0;
};

struct PrintRun {
    /// In their order on the sheets, each as often as it is printed.
    Pile cards;
    /// 0 unless they are boosters.
    int boosterSize = 0;
    std::string note;
};

/// Throws Error if that comes to no cards or too many, or a card's copies are no number.
PrintRun printRunOf(const CardSet& set, const PrintOrder& order, const Job& job = {});

/// The cards that have one of these names on any face, whatever its case. Throws Error for a name that none has.
Pile cardsNamed(const CardSet& set, std::span<const std::string> names);

/// Notes among the user's files that these cards are printed as they are now. Throws Error.
void notePrinted(const CardSet& set, const Pile& cards);

} // namespace triptych::cards
