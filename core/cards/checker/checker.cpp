#include "core/cards/checker/checker.h"

#include "core/cards/checker/magic_rules.h"
#include "core/cards/field_input.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace triptych::cards {
namespace {

std::string describeKind(const Schema& schema, const Field& field, const Face& face) {
    return schema.usesMagicRules ? typeLineOf(face) : face[field.appliesTo.begin()->first];
}

void checkValues(const Schema& schema, const Face& face, Findings& findings) {
    for (const Field& field : schema.fields) {
        try {
            normalizeField(schema, field, face[field.key]);
        } catch (const Error& error) {
            findings.push_back({"value", field.key, capitalised(error.cause()) + "."});
        }
    }
}

void checkPresence(const Schema& schema, const Face& face, Findings& findings) {
    for (const Field& field : schema.fields) {
        const bool belongs = field.belongsOn(face);
        const bool isEmpty = face[field.key].empty();
        if (!belongs && !isEmpty && !hasOwnType(face) && !describeKind(schema, field, face).empty()) {
            findings.push_back({"misplaced", field.key,
                                fmt::format("{} does not belong on a card of type \"{}\".", field.label,
                                            describeKind(schema, field, face))});
        }
        // A Spacecraft may lack power and toughness, and a planeswalker keeps its loyalty as it transforms.
        const bool isExcused =
            face.hasWord(key::kSubtypes, "Spacecraft") ||
            (field.key == key::kLoyalty && face[key::kLayout] == "transform" && face[key::kManaCost].empty());
        if (belongs && isEmpty && !field.isOptional && !field.appliesTo.empty() && !isExcused) {
            findings.push_back({"missing", field.key,
                                fmt::format("A card of type \"{}\" needs {}.", describeKind(schema, field, face),
                                            toLower(field.label))});
        }
    }
}

void checkPunctuation(const Face& face, Findings& findings) {
    const std::string text = replaceAll(replaceAll(face[key::kText], "“", "\""), "”", "\"");
    if (std::ranges::count(text, '"') % 2 == 1) {
        findings.push_back({"quotes", key::kText, "A quotation mark is never closed."});
    }
    for (const std::string_view pair : {"()", "[]", "{}"}) {
        int depth = 0;
        for (const char letter : text) {
            depth += depth < 0 ? 0 : (letter == pair[0] ? 1 : 0) - (letter == pair[1] ? 1 : 0);
        }
        if (depth != 0) {
            findings.push_back({"brackets", key::kText, fmt::format("The brackets {} are not paired.", pair)});
        }
    }
}

/// Rare means that none of the card's colours has even 4% of the one-coloured cards that use the word.
void adviseOnColor(const std::map<std::string, CorpusFacts::Usage>& usages, const std::string& word,
                   const std::string& field, const std::string& colors, Findings& findings) {
    const auto usage = usages.find(word);
    if (usage == usages.end() || colors.empty()) {
        return;
    }
    const auto& counts = usage->second.byColor;
    const int total = std::accumulate(counts.begin(), counts.end(), 0);
    int most = 0;
    for (const char color : colors) {
        most = std::max(most, counts.at(kColorLetters.find(color)));
    }
    if (total >= 25 && most * 25 < total) {
        const auto usual = kColorLetters.substr(std::ranges::max_element(counts) - counts.begin(), 1);
        findings.push_back(
            {"color", field,
             fmt::format("{} is rare in {} ({} of {} one-coloured cards). It is most often {}.", capitalised(word),
                         describeColors(colors), most, total, describeColors(usual))});
    }
}

} // namespace

Findings findProblems(const Schema& schema, const Face& face) {
    Findings findings;
    checkValues(schema, face, findings);
    checkPresence(schema, face, findings);
    checkPunctuation(face, findings);
    if (schema.usesMagicRules) {
        checkMagicTypes(face, findings);
        checkMagicCost(face, findings);
        checkMagicText(face, findings);
    }
    return findings;
}

Findings findAdvice(const Schema& schema, const Face& face, const CorpusFacts& facts) {
    Findings findings;
    if (schema.usesMagicRules) {
        const std::string colors = printedColors(face);
        for (const std::string& subtype : subtypesOf(face)) {
            adviseOnColor(facts.subtypes, subtype, key::kSubtypes, colors, findings);
        }
        for (const std::string& keyword : keywordsOf(face)) {
            adviseOnColor(facts.keywords, keyword, key::kText, colors, findings);
        }
    }
    if (facts.isRealText(face)) {
        findings.push_back({"real-text", key::kText, "A real card has exactly this rules text."});
    }
    if (facts.isRealName(face[key::kName])) {
        findings.push_back({"real-name", key::kName, "A real card has this name."});
    }
    return findings;
}

Findings findContradictions(const Schema& schema, const Face& given) {
    Findings findings;
    checkValues(schema, given, findings);
    for (const Field& field : schema.fields) {
        const bool isSettled =
            std::ranges::all_of(field.appliesTo, [&](const auto& on) { return given.has(on.first); });
        if (isSettled && !given[field.key].empty() && !field.belongsOn(given) && !hasOwnType(given)) {
            findings.push_back({"misplaced", field.key,
                                fmt::format("{} \"{}\" contradicts the type \"{}\", which has none.", field.label,
                                            given[field.key], describeKind(schema, field, given))});
        }
    }
    if (schema.usesMagicRules && findings.empty()) {
        checkMagicContradictions(given, findings);
    }
    return findings;
}

} // namespace triptych::cards
