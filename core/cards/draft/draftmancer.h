#pragma once

#include "core/cards/draft/draft.h"

namespace triptych::cards {

/// Draftmancer's server takes no message of more than 10 MB.
inline constexpr std::size_t kLargestDraftmancerList = 10'000'000;

/// A set as one of Draftmancer's custom card lists.
class DraftmancerList {
public:
    /// The address of the picture of one side of a card.
    using Pictures = std::function<std::string(std::size_t card, std::size_t side)>;

    /// Throws Error if the set is too small for a booster. The set must outlive it.
    DraftmancerList(const CardSet& set, const Boosters::Settings& settings);

    const Boosters& boosters() const { return boosters_; }
    /// The cards of the boosters, and the set's tokens that they make.
    const Pile& cards() const { return cards_; }
    /// What Draftmancer will not show as the set has it; "" if nothing.
    std::string omissions() const;

    /// `strengths` may be empty.
    std::string format(const Strengths& strengths, const Pictures& pictures) const;

private:
    std::string referenceTo(std::size_t card) const;

    const CardSet* set_;
    Boosters boosters_;
    std::map<std::size_t, Pile> tokensOf_;
    Pile cards_;
    /// Draftmancer takes two cards of one name for one, so these all differ.
    std::map<std::size_t, std::string> names_;
    std::string code_;
};

} // namespace triptych::cards
