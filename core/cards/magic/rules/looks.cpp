#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/printed_text.h"
#include "core/cards/set_survey.h"

#include <QRegularExpression>

namespace triptych::cards {
namespace {

/// The colours of mana that a land names.
std::string colorsOfLand(const Face& face) {
    constexpr std::array kBasicTypes{"Plains", "Island", "Swamp", "Mountain", "Forest"};
    std::string colors;
    for (std::size_t index = 0; index < kBasicTypes.size(); ++index) {
        if (face.hasWord(key::kSubtypes, kBasicTypes[index]) ||
            face[key::kText].contains(std::string{'{', kColorLetters[index], '}'})) {
            colors += kColorLetters[index];
        }
    }
    return colors;
}

void addColorFacts(const Face& face, std::map<std::string, std::string>& facts) {
    std::string colors = printedColors(face);
    std::string kind = colors.size() > 1 ? "gold" : "single";
    if (colors.empty()) {
        kind =
            face.hasWord(key::kTypes, "Land") ? "land" : (face.hasWord(key::kTypes, "Artifact") ? "artifact" : "none");
        colors = kind == "land" ? colorsOfLand(face) : "";
    }
    const bool showsColors = colors.size() == 1 || colors.size() == 2;
    facts["colorKind"] = kind;
    facts["firstColor"] = showsColors ? colors.substr(0, 1) : "";
    facts["lastColor"] = showsColors ? colors.substr(colors.size() - 1) : "";
}

/// Ability words go in italics, and a level's heading with its numbers in bold. Some keywords have a dash too.
std::string typeset(const std::string& rules) {
    static const QRegularExpression abilityWord(
        R"(^(• )?(?![IVX, ]+ |Choose|Companion|Boast|Exhaust|Forecast|Max speed|Solved|To solve|Visit|Prize|Ward))"
        R"((\p{Lu}[\p{L}\d'’!&-]*(?: [\p{L}\d'’!&-]+){0,4}) (?:—|–|--?) (?=\S))",
        QRegularExpression::MultilineOption);
    static const QRegularExpression level(R"(^(LEVEL \S+)\n(\S+/\S+)$)", QRegularExpression::MultilineOption);
    return QString::fromStdString(rules)
        .replace(abilityWord, R"(\1<i>\2</i> — )")
        .replace(level, R"(<b>\1 · \2</b>)")
        .toStdString();
}

} // namespace

void MagicRules::print(const Schema& /*schema*/, const Face& face, PrintedText& text) const {
    text.cost = symbolsOf(face[key::kManaCost]);
    text.typeLine = typeLineOf(face);
    text.stats = {face[key::kLoyalty], face[key::kDefense]};
    if (!face[key::kPower].empty() || !face[key::kToughness].empty()) {
        text.stats.push_back(face[key::kPower] + "/" + face[key::kToughness]);
    }
    std::erase(text.stats, "");
    text.rules = typeset(text.rules);
    text.facts["frameLayout"] = frameLayoutOf(face);
    addColorFacts(face, text.facts);
}

std::string MagicRules::shelfOf(const Schema& /*schema*/, const Face& face) const {
    const std::string colors = printedColors(face);
    if (face.hasWord(key::kTypes, "Land")) {
        return face.hasWord(key::kSupertypes, "Basic") ? "8" : "7";
    }
    return colors.size() == 1 ? std::to_string(kColorLetters.find(colors[0])) : (colors.empty() ? "6" : "5");
}

bool MagicRules::countsInSet(const Face& face) const {
    return !face.hasWord(key::kSupertypes, "Token") && !face.hasWord(key::kTypes, "Emblem");
}

void MagicRules::addTallies(std::span<const Face* const> faces, std::vector<Tally>& tallies) const {
    Tally tally{
        key::kColors, "Colours", {{"W", 0}, {"U", 0}, {"B", 0}, {"R", 0}, {"G", 0}, {"Multi", 0}, {"None", 0}}, true};
    for (const Face* face : faces) {
        const std::string colors = printedColors(*face);
        if (face->has(key::kManaCost) || face->has(key::kColors)) {
            tally.count(colors.empty() ? "None" : (colors.size() > 1 ? "Multi" : colors));
        }
    }
    tallies.push_back(std::move(tally));
}

} // namespace triptych::cards
