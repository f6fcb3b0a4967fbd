#include "core/cards/printed_text.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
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

void fillForMagic(PrintedText& text, const Face& face) {
    text.cost = symbolsOf(face[key::kManaCost]);
    text.typeLine = typeLineOf(face);
    text.stats = {face[key::kLoyalty], face[key::kDefense]};
    if (!face[key::kPower].empty() || !face[key::kToughness].empty()) {
        text.stats.push_back(face[key::kPower] + "/" + face[key::kToughness]);
    }
    std::erase(text.stats, "");
}

void fillForAnyGame(PrintedText& text, const Schema& schema, const Face& face) {
    const Field* cost = schema.findByAnyName("cost");
    std::vector<std::string> kinds;
    for (const Field& field : schema.fields) {
        const std::string& value = face[field.key];
        if (value.empty()) {
            continue;
        }
        if (&field == cost || field.kind == FieldKind::ManaCost) {
            text.cost = value.contains('{') ? symbolsOf(value) : std::vector{value};
        } else if (field.kind == FieldKind::Number) {
            text.stats.push_back(field.label + " " + value);
        } else if ((field.kind == FieldKind::Choice && field.key != key::kRarity) || field.kind == FieldKind::Words) {
            kinds.push_back(value);
        }
    }
    text.typeLine = join(kinds, " · ");
}

} // namespace

PrintedText printedTextOf(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords) {
    PrintedText text{.name = face[key::kName], .rules = withNameInPlace(withReminders(face, keywords), face)};
    if (schema.usesMagicRules) {
        fillForMagic(text, face);
    } else {
        fillForAnyGame(text, schema, face);
    }
    return text;
}

} // namespace triptych::cards
