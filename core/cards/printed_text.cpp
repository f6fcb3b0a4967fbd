#include "core/cards/printed_text.h"

#include "core/cards/emphasis.h"
#include "core/cards/game_rules.h"
#include "core/cards/keywords.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

namespace triptych::cards {
namespace {

/// A reminder ends the line of its use. One that was imported with the text is brought up to date.
std::string withReminders(const Face& face, const std::vector<Keyword>& keywords) {
    const std::string tagged = face.emphases.empty() ? face[key::kText] : withTags(styledTextOf(face));
    const auto views = splitLines(tagged);
    std::vector<std::string> lines(views.begin(), views.end());
    for (const KeywordUse& use : keywordUsesIn(face[key::kText], keywords)) {
        const bool isHidden = face.hiddenReminders.contains(use.id);
        const std::string reminder = isHidden ? "" : "(" + use.reminder + ")";
        std::string& line = lines.at(use.line);
        if (use.writtenReminder.empty()) {
            line += isHidden ? "" : " " + reminder;
        } else if (isHidden || !use.isReworded) {
            line = std::string(trim(replaceAll(line, use.writtenReminder, reminder)));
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
