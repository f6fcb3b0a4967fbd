#pragma once

#include "core/cards/emphasis.h"

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards::mse {

/// What Magic Set Editor shows of tagged text: symbols get braces, and the other tags go.
std::string plainText(std::string_view tagged);

/// For a field that has no symbols, such as a name.
std::string escaped(std::string_view plain);
std::string tagged(std::string_view plain);
/// Tagged text for an edit of `before`, whose markup stays on the words that stay.
std::string retagged(std::string_view before, std::string_view plain);

/// The paragraphs, still tagged. A soft line break parts none.
std::vector<std::string> paragraphsOf(std::string_view tagged);

/// Among styles: within a keyword that is shown without its reminder.
inline constexpr std::uint8_t kMuted = 4;

/// The plain text, untrimmed, with the designer's own italics and bold.
StyledText styledText(std::string_view tagged);
/// With the italics and bold of these styles, which are for each byte of styledText().
std::string withEmphasis(std::string_view tagged, const std::vector<std::uint8_t>& styles);
/// Turns the reminder on or off for the keyword at these bytes of styledText().
std::string withReminder(std::string_view tagged, std::size_t start, std::size_t length, bool isShown);

} // namespace triptych::cards::mse
