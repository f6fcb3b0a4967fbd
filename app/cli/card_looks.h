#pragma once

#include "app/cli/verb.h"
#include "core/cards/card_set.h"

namespace triptych::cli {

/// The flags that change how a set is drawn. `card convert` to a .cardset keeps what they do.
class LookOptions {
public:
    void addFrameTo(CLI::App& verb);
    /// --frame, and the flags for art, the set symbol, collector numbers and reminders.
    void addTo(CLI::App& verb);

    /// Needs graphics. Throws Error.
    void applyTo(cards::CardSet& set, Reporter& reporter) const;

private:
    std::filesystem::path frame_;
    std::filesystem::path artFolder_;
    std::string symbol_;
    bool renumbers_ = false;
    std::vector<std::pair<std::string, std::string>> hiddenReminders_;
    std::vector<std::tuple<std::string, double, double, double>> artViews_;
};

/// `card frame`.
void addCardFrameVerb(VerbGroup& group);

} // namespace triptych::cli
