#pragma once

#include <triptych/triptych.h>

#include <optional>

/// Judging cards. Completer, in triptych.h, writes them.
namespace triptych {

struct CardFinding {
    std::string rule;  ///< A stable name for the kind of finding.
    std::string field; ///< The key of the field to look at.
    std::string message;
};

enum class CardBalance { Weak, Fair, Strong };

struct CardVerdict {
    /// How well it would do in drafts, from 0 to 5. Four real cards in five fall within the interval.
    Score strength;
    CardBalance balance = CardBalance::Fair;
    /// What cards like it cost. Empty if it has no cost to judge.
    std::string fairCost;
    /// A sentence on each effect that its colours do not get.
    std::vector<std::string> offColour;
};

struct CardReport {
    std::vector<CardFinding> problems; ///< What keeps it from working.
    std::vector<CardFinding> advice;   ///< What is legal but unusual.
    /// Nothing if the game's model has no judge, or the card is unfinished, unreadable or no card of a deck.
    std::optional<CardVerdict> verdict;
};

/// Checks and judges cards. It may be used from several threads at once.
class CardJudge {
public:
    /// Shares the completer's game and model.
    explicit CardJudge(const Completer& completer = Completer());

    /// An absent field means "none".
    CardReport judge(const CardFields& card) const;

private:
    Completer completer_;
};

} // namespace triptych
