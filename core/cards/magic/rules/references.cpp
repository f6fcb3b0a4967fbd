// The checks on what rules text refers to.

#include "core/cards/language/corpus_facts.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/checks.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace triptych::cards {
namespace {

/// Words that refer to a mechanic of the card's own, and what must then stand elsewhere in its text.
constexpr std::pair<std::string_view, std::string_view> kMechanics[]{
    {"~ becomes monstrous", "monstrosity"},
    {"~ is monstrous", "monstrosity"},
    {"~ is renowned", "renown "},
    {"~ exploits", "exploit\n"},
    {"~ mutates", "mutate "},
    {"you cycle ~", "cycling"},
    {"was bargained", "bargain\n"},
    {"the gift was", "gift a"},
    {"~ attacks while saddled", "saddle "},
    {"~ escapes", "escape—"},
    {"spell was foretold", "foretell"},
    {"the sacrificed", "sacrifice "},
    {"the discarded", "discard "},
    {"additional cost was paid", "as an additional cost"}};

/// Keywords that do something only as a card is cast.
bool isOfCasting(const std::string& keyword) {
    return std::ranges::contains(Phrases{"kicker", "multikicker", "convoke", "delve", "evoke", "dash", "bestow",
                                         "cascade", "madness", "morph", "suspend", "emerge", "escape", "foretell",
                                         "offspring"},
                                 keyword);
}

/// The "surge" of "if its surge cost was paid", where the card has no such keyword.
std::string findMissingCost(const Lines& lines) {
    static const Pattern named(R"((?<=its |'s )(?!additional|mana)\w+(?= cost was paid))");
    const std::string cost = named.firstMatchIn(lines.whole);
    return cost.empty() || lines.anyStartsWith({cost}) || lines.anyContains({", " + cost}) ? "" : cost;
}

/// Reminder text counts here, since a set's own mechanic may be what gives the counter.
bool mayGetCounter(const Face& face, const Lines& lines, const std::string& kind) {
    static const Pattern reminder(R"(\([^)]*counter)");
    static const Pattern giving(R"(\b(puts?|with|moves?|gets?) [^.:]*counter)");
    return reminder.isIn(face[key::kText]) || !face[key::kLayout].empty() || face.hasWord(key::kSupertypes, "Token") ||
           (kind == "+1/+1" && (giving.isIn(lines.whole) || !keywordsOf(lines.whole).empty())) ||
           containsAny(kind, {"level", "lore", "defense", "age", "time", "many", "one", "two", "three", "x"});
}

} // namespace

std::string findIdleCounter(const Lines& lines) {
    const std::vector<std::string> tokens = splitRulesText(lines.whole);
    if (containsAny(lines.whole, {"sunburst", "vanishing", "fading", "suspend", "cumulative", "graft", "modular",
                                  "station", "adapt", "evolve"})) {
        return {};
    }
    std::set<std::string> made;
    std::set<std::string> used;
    bool isMaking = false;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        const std::string& token = tokens[index];
        const Phrases makers{"put", "puts", "distribute", "enters", "gets", "get"};
        isMaking = std::ranges::contains(makers, tokens[index - 1]) || (isMaking && token != "." && token != "each");
        const bool isKind =
            isWord(tokens[index - 1]) &&
            !std::ranges::contains(Phrases{"a", "of", "all", "more", "no", "those", "loyalty", "that", "each"},
                                   tokens[index - 1]);
        if ((token == "counter" || token == "counters") && isKind && index + 2 < tokens.size()) {
            const bool isOwn = tokens[index + 2] == kSelf && (tokens[index + 1] == "on" || tokens[index + 1] == "from");
            if (isMaking || isOwn) {
                (isMaking ? made : used).insert(tokens[index - 1]);
            }
        }
    }
    const auto idle = std::ranges::find_if(used, [&](const std::string& kind) { return !made.contains(kind); });
    return idle == used.end() ? "" : *idle;
}

void checkReferences(const Face& face, Findings& findings) {
    const Lines lines(face);
    const auto fail = [&](const char* rule, std::string message) {
        findings.push_back({rule, key::kText, std::move(message)});
    };
    const std::vector<std::string> keywords = keywordsOf(lines.whole);
    const auto uncast = std::ranges::find_if(keywords, isOfCasting);
    if (face.hasWord(key::kSupertypes, "Token") && uncast != keywords.end()) {
        fail("token", fmt::format("A token is never cast, so it cannot use {}.", *uncast));
    }
    // Reminder text may be all that explains a set's own cost.
    const std::string whole = replaceAll(lines.whole, ", ", "\n") + "\n" + toLower(face[key::kText]);
    for (const auto& [phrase, need] : kMechanics) {
        if (lines.anyContains({phrase}) && !whole.contains(need) && face[key::kLayout].empty()) {
            fail("reference", fmt::format(R"(It says "{}", but has no "{}".)", phrase, trim(need)));
        }
    }
    if (const std::string cost = findMissingCost(lines); !cost.empty()) {
        fail("reference", fmt::format("It asks whether its {0} cost was paid, but has no {0}.", cost));
    }
    const bool spendsSize = lines.anyContains({"+1/+1 counter from ~:", "+1/+1 counters from ~:"});
    if (const std::string kind = spendsSize ? "+1/+1" : findIdleCounter(lines);
        !kind.empty() && !mayGetCounter(face, lines, kind)) {
        fail("reference", fmt::format("It uses {} counters, but never gets one.", kind));
    }
}

} // namespace triptych::cards
