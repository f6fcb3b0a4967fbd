#include "core/cards/printed_text.h"

#include "core/cards/game_rules.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

/// A reminder follows the first line that uses its keyword. Its "{param1}" is the word after the keyword.
std::string withReminders(const Face& face, const std::vector<Keyword>& keywords) {
    const auto views = splitLines(face[key::kText]);
    std::vector<std::string> lines(views.begin(), views.end());
    for (const Keyword& keyword : keywords) {
        const auto wanted = splitRulesText(toLower(keyword.name));
        for (std::string& line : lines) {
            const auto tokens = splitRulesText(toLower(line));
            const auto found = std::ranges::search(tokens, wanted);
            if (found.empty() || keyword.reminder.empty()) {
                continue;
            }
            if (!line.contains('(') && !face.hiddenReminders.contains(keyword.name)) {
                line += " (" +
                        replaceAll(keyword.reminder, "{param1}", found.end() == tokens.end() ? "" : *found.end()) + ")";
            }
            break;
        }
    }
    return join(lines, "\n");
}

} // namespace

PrintedText printedTextOf(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords) {
    PrintedText text{.name = face[key::kName], .rules = withNameInPlace(withReminders(face, keywords), face)};
    schema.rules->print(schema, face, text);
    return text;
}

} // namespace triptych::cards
