#pragma once

#include "core/cards/completion/completer.h"

namespace triptych::cards {

/// The pattern of a cycle's names: "… Lamplighter" from "Harbour Lamplighter", and "Vow of …" from "Vow of Duty".
class NamePattern {
public:
    explicit NamePattern(const std::string& name);

    /// The words that all of the names have.
    const std::string& shared() const { return shared_; }
    /// The pattern, filled with words from a name that the model gives this face, or else that name as it is.
    std::string nameFor(const CardModel& model, CompletionRequest request, const Job& job) const;

private:
    /// "" if the name has no words for the gap.
    std::string filledFrom(const std::string& name, bool isFussy) const;

    std::string shared_;
    bool isSharedFirst_ = false;
    /// "Ysolde, Keeper of the Light" has a name of its own before the pattern.
    bool hasOwnName_ = false;
};

} // namespace triptych::cards
