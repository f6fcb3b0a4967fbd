#pragma once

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

/// The words of the keywords that are shown without their reminders.
std::string keywordsWithoutReminders(std::string_view tagged);

} // namespace triptych::cards::mse
