#pragma once

#include "core/cards/card_set.h"

#include <span>

namespace triptych::cards {

/// A place in rules text that gets a reminder.
struct KeywordUse {
    /// Its name among a face's hidden reminders: the keyword's, with "#2" for its second use and so on.
    std::string id;
    std::string keyword;
    /// As the card has it, such as "Surge {2}{R}".
    std::string words;
    std::vector<std::string> parameters;
    /// With the parameters in place.
    std::string reminder;
    std::size_t line = 0;
    /// Of `words`, in bytes from the start of the line.
    std::size_t column = 0;
    /// What the line already says of it, with the parentheses. Often nothing.
    std::string writtenReminder;
    /// Whether that is the designer's own wording, and not the keyword's with other parameters.
    bool isReworded = false;
};

/// In the order of the text. A use that lacks a parameter, or would repeat an earlier reminder, is left out.
std::vector<KeywordUse> keywordUsesIn(std::string_view text, std::span<const Keyword> keywords);

/// The reminder with "{param1}" and "{param2}" for the friendlier "{number}" and "{cost}".
std::string withNumberedParameters(std::string reminder);
/// The keyword's own, or else its name and each parameter of its reminder.
std::string matchOf(const Keyword& keyword);

} // namespace triptych::cards
