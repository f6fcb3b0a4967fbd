#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// How well a card does in drafts, from 0 to 5. A set's middle card has 2.5, and a point is one standard deviation.
struct Strength {
    double value = 0;
    /// Four real cards in five fall between these.
    double low = 0;
    double high = 0;
};

enum class Balance { Weak, Fair, Strong };

/// An effect that the card's colours do not get.
struct OffColor {
    std::string effect;
    /// Those that do, as letters, the likeliest first.
    std::string colors;
    std::string message;
};

struct Verdict {
    Strength strength;
    Balance balance = Balance::Fair;
    /// By how much cards like this cost more than this one.
    double discount = 0;
    /// What they cost, in this card's colours. Empty if it has no cost, though a land may still be strong.
    std::string fairCost;
    std::vector<OffColor> offColor;

    bool raisesAlarm() const { return balance != Balance::Fair || !offColor.empty(); }
};

/// A part of a card, and what it adds to the card's strength or takes from it.
struct Reason {
    std::string field;
    std::string what;
    double change = 0;
};

/// All that a judge has learned, as a model's file stores it.
struct JudgeTables {
    std::map<std::string, std::vector<float>> numbers;
    /// Sorted hashes of the words of real names that no dictionary has, and of pairs of words that recur in them.
    std::vector<std::uint64_t> coinedWords;

    /// Throws Error if the table is missing or of another size.
    std::span<const float> at(const std::string& name, std::size_t size) const;
};

/// A second opinion on cards that work. It belongs to one model, whose encoder reads the cards for it.
class Judge {
public:
    virtual ~Judge() = default;

    virtual const JudgeTables& tables() const = 0;

    /// The faces must have no field that the checker cannot read.
    virtual std::vector<Verdict> judge(const CardModel& model, std::span<const Face> faces) const = 0;
    /// The same without strength, and many times quicker.
    virtual std::vector<Verdict> vet(const CardModel& model, std::span<const Face> faces) const = 0;
    /// The weightiest first.
    virtual std::vector<Reason> explain(const CardModel& model, const Face& face) const = 0;

    /// The log-odds that the face's cost has each colour, by its letter.
    virtual std::map<char, double> evidenceOfColors(const Face& face) const = 0;
    /// Whether the name has a word that the game's makers coined.
    virtual bool hasCoinedWord(const std::string& name) const = 0;
};

/// "weak", "fair" or "strong".
std::string_view nameOf(Balance balance);

/// Nothing if the model has no judge, or the face is unfinished, unreadable or no card of a deck.
std::optional<Verdict> verdictOn(const CardModel& model, const Face& face);

} // namespace triptych::cards
