#include "core/cards/checker/checker.h"

#include "core/cards/field_input.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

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
        if (!belongs && !isEmpty && !schema.rules->mayHaveAnyField(face) &&
            !schema.rules->describeType(field, face).empty()) {
            findings.push_back({"misplaced", field.key,
                                fmt::format("{} does not belong on a card of type \"{}\".", field.label,
                                            schema.rules->describeType(field, face))});
        }
        if (belongs && isEmpty && !field.isOptional && !field.appliesTo.empty() &&
            !schema.rules->mayLack(field, face)) {
            findings.push_back({"missing", field.key,
                                fmt::format("A card of type \"{}\" needs {}.", schema.rules->describeType(field, face),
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

} // namespace

Findings findProblems(const Schema& schema, const Face& face) {
    Findings findings;
    checkValues(schema, face, findings);
    checkPresence(schema, face, findings);
    checkPunctuation(face, findings);
    schema.rules->findProblems(face, findings);
    return findings;
}

Findings findAdvice(const Schema& schema, const Face& face, const CorpusFacts& facts) {
    Findings findings;
    schema.rules->findAdvice(face, facts, findings);
    if (facts.isRealText(*schema.rules, face)) {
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
        if (isSettled && !given[field.key].empty() && !field.belongsOn(given) &&
            !schema.rules->mayHaveAnyField(given)) {
            findings.push_back({"misplaced", field.key,
                                fmt::format("{} \"{}\" contradicts the type \"{}\", which has none.", field.label,
                                            given[field.key], schema.rules->describeType(field, given))});
        }
    }
    if (findings.empty()) {
        schema.rules->findContradictions(given, findings);
    }
    return findings;
}

} // namespace triptych::cards
