#include "core/cards/language/corpus_facts.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/checks.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/rules/pointless.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace triptych::cards {
namespace {

/// A phrase that makes sense only beside one of some others. Both are lists, parted by "|".
struct Dependence {
    std::string_view phrases;
    std::string_view needs;
};

/// What they need must come earlier in the same ability.
constexpr Dependence kBackReferences[]{
    {"if you do,|if you don't,|when you do,",
     "may|sacrifice|discard|exile|pay|return|tap|remove|reveal|roll|mill|create"},
    {"if the player does|if they do", "may|unless|reveal|discard|sacrifice"},
    {"that creature|those creatures", "creature|token|target|block|attack"},
    {"that player|that opponent", "player|opponent|controller|owner"},
    {"that card|those cards", "card|exile|dies|graveyard|search|draw|mill"},
    {"that spell", "spell|cast"},
    {"that land|those lands", "land|forest|island|swamp|plains|mountain"},
    {"that artifact", "artifact"},
    {"that permanent", "permanent|target|creature|artifact|land|enchantment"},
    {"that token|those tokens", "token|populate"},
    {"that color", "color"},
    {"that type", "type"},
    {"that name", "name"},
    {"that much|that many", "damage|life|number|one or more|all |any |up to|amount|counters|cards|hand"},
    {"its controller|its owner's", "target|creature|~|permanent|spell|card|enchanted|equipped|land|artifact"},
    {"the rest", "top|reveal|choose|look|cards"},
    {"from among them|one of them", "cards|top|reveal|look|mill|creatures"},
    {"the copy|the copies", "copy|copies"},
    {"destroyed this way", "destroy"},
    {"discarded this way", "discard"},
    {"sacrificed this way", "sacrifice"},
    {"revealed this way|the revealed", "reveal"},
    {"exiled this way", "exile"},
    {"prevented this way", "prevent"},
    {"countered this way", "counter "},
    {"removed this way", "remove"},
    {"life lost this way", "lose"},
    {"dealt this way|dealt damage this way", "deal"},
    {"then shuffle", "search|library"},
    {"instead", "if |would|rather|as long as"},
    {"where x is", "x"},
    {"spend this mana", "add "},
    {"activate only", ":|equip|crew|level|unearth|—"},
    {"this ability triggers only", "when|at the"},
    {"win the flip|lose the flip", "flip"},
    {"if you win", "flip|clash"},
    {"it's still a land", "become|is a|are "},
    {"defending player", "attack|block|combat"},
};

/// What they need may stand anywhere on the card.
constexpr Dependence kCompanions[]{
    {"the exiled|exiled with ~", "exile |exiles |champion|hideaway|delve|craft"},
    {"the sacrificed", "sacrifice |emerge|exploit"},
    {"the discarded", "discard "},
    {"search your library", "shuffle"},
    {"choose a color|choose a creature type|choose a card name|choose a basic land type",
     "chosen|that color|that type|that name"},
    {"~ is turned face up", "morph|disguise|face down"},
    {"~ becomes monstrous|~ is monstrous", "monstrosity"},
    {"~ is renowned", "renown "},
    {"~ exploits", "exploit\n"},
    {"~ mutates", "mutate "},
    {"you cycle ~", "cycling"},
    {"was bargained", "bargain\n"},
    {"gift was", "gift a"},
    {"while saddled", "saddle "},
    {"tribute wasn't", "tribute 1|tribute 2|tribute 3|tribute 4|tribute 5|tribute 6"},
    {"~ escapes", "escape—"},
    {"was foretold", "foretell"},
    {"it haunts", "haunt\n"},
    {"is paired", "soulbond"},
    {"soulbond", "paired"},
    {"exploit\n", "exploits"},
    {"bargain\n", "bargained"},
    {"max speed", "start your engines"},
    {"city's blessing", "ascend"},
    {"ascend\n", "city's blessing"},
    {"cost was paid", "surge|spectacle|prowl|madness|additional cost|rather than|emerge|sneak|dash|evoke"},
    {"level up", "level 1|level 2|level 3|level 4"},
    {"pay {e}", "get {e}"},
    {"as an additional cost to cast this spell, you may", "if |when |for each|less"},
};

template <typename Test>
bool anyOf(std::string_view list, Test test) {
    return std::ranges::any_of(split(list, '|'), test);
}

std::string findLooseReference(const Lines& lines) {
    std::string earlier;
    for (const std::string_view line : splitLines(lines.whole)) {
        // A mode, or a rider such as "Threshold — … instead", goes on from the lines above it.
        earlier = line.starts_with("•") || line.contains("instead") ? earlier + "\n" : "";
        for (const auto& [phrases, needs] : kBackReferences) {
            for (const std::string_view phrase : split(phrases, '|')) {
                const std::size_t at = line.find(phrase);
                const std::string before = earlier + std::string(line.substr(0, at));
                if (at != std::string_view::npos && !anyOf(needs, [&](auto need) { return before.contains(need); }) &&
                    !(phrase == "instead" && line.substr(at).contains(" if "))) {
                    return fmt::format("\"{}\" refers to nothing", phrase);
                }
            }
        }
        earlier += line;
    }
    const std::string whole = lines.whole + "\n";
    const auto isPresent = [&](std::string_view phrase) { return whole.contains(phrase); };
    for (const auto& [phrases, needs] : kCompanions) {
        if (anyOf(phrases, isPresent) && !anyOf(needs, isPresent)) {
            return fmt::format("\"{}\" lacks its other half", trim(split(phrases, '|').front()));
        }
    }
    return {};
}

/// "Flying and flying", "{G} or {G}", or one sentence twice.
std::string findStutter(const Lines& lines) {
    const std::vector<std::string> tokens = splitRulesText(lines.whole);
    for (const auto& [first, link, second] : tokens | std::views::adjacent<3>) {
        if (first == second && (link == "or" || link == "and" || link == "and/or" || link == ",") && first != "\"") {
            return fmt::format("it says \"{}\" twice", first);
        }
    }
    static const Pattern echo(R"(\b(an? \w+) or \1[.,])");
    if (echo.isIn(lines.whole)) {
        return "it offers a choice of one thing";
    }
    for (const std::string_view line : splitLines(lines.whole)) {
        std::set<std::string_view> sentences;
        for (const std::string_view sentence : split(line, '.')) {
            if (sentence.size() > 8 && !sentences.insert(trim(sentence)).second) {
                return "it repeats a sentence";
            }
        }
    }
    std::set<std::string_view> openings;
    for (const std::string_view line : splitLines(lines.whole)) {
        const bool isOnce = startsWithAny(line, {"when ~ enters,", "enchant ", "equip {", "~ enters tapped",
                                                 "as an additional", "choose one", "~'s power", "at the beginning"});
        if (isOnce &&
            !openings
                 .insert(line.substr(0, std::min(line.find_first_of(",{"), line.starts_with("enchant ") ? 8UZ : 15UZ)))
                 .second) {
            return "two abilities start alike";
        }
    }
    return {};
}

/// An ability that another one on the card makes pointless.
bool isRedundant(const Lines& lines) {
    const auto gainsOwn = [&](const std::string& keyword) {
        return lines.anyContains({"~ gains " + keyword, "~ has " + keyword});
    };
    const auto isPartOfAnother = [&](const std::string& line) {
        const std::string mana = line.substr(line.rfind(' ') + 1, 3);
        return line.starts_with("{t}: add ") && line.size() == 13 &&
               std::ranges::count_if(lines.own, [&](const std::string& other) {
                   return other.starts_with("{t}: add ") && other.find('.') + 1 == other.size() && other.contains(mana);
               }) > 1;
    };
    return std::ranges::any_of(keywordsOf(lines.whole), gainsOwn) || std::ranges::any_of(lines.own, isPartOfAnother) ||
           (lines.whole.contains("until ~ leaves") && lines.whole.contains("return the exiled"));
}

bool hasLoyaltyOutOfOrder(const Lines& lines) {
    std::vector<int> costs;
    for (const std::string& line : lines.own) {
        const auto cost = line.starts_with('[') ? parseInteger(replaceAll(line.substr(1, line.find(']') - 1), "−", "-"))
                                                : std::nullopt;
        if (cost) {
            costs.push_back(*cost);
        }
    }
    return !std::ranges::is_sorted(costs, std::greater());
}

std::string findMisfit(const Face& face, const Lines& lines) {
    const bool hasOneFace = face[key::kLayout].empty();
    if (containsAny(lines.whole, {" named ", "partner with", "meld", "draft"}) && !lines.whole.contains("named ~")) {
        return "it needs some other card";
    }
    if (hasOneFace && (containsAny(lines.whole, {"transform ~", "transform it", "transformed", "transforms into",
                                                 "convert", "flip ~", "flip it", "unlock this door"}) ||
                       lines.anyStartsWith({"daybound", "nightbound", "disturb", "aftermath", "fuse", "craft with"}))) {
        return "it needs a second face";
    }
    if (face[key::kToughness] == "0" && !containsAny(lines.whole, {"counter", "gets +", "copy", "modular", "graft",
                                                                   "devour", "ravenous", "amplify", "sunburst"})) {
        return "it dies as it enters";
    }
    if (containsAny(lines.whole, {"~'s power is", "~'s power and toughness are"}) && !face[key::kPower].contains('*')) {
        return "its text and its number both set its power";
    }
    if (face.hasWord(key::kTypes, "Land") && containsAny(lines.whole, {"this spell", "cast ~"})) {
        return "a land is not cast";
    }
    const bool isMortal = face.hasWord(key::kTypes, "Creature") || containsAny(lines.whole, {"crew", "become"});
    if ((!isMortal && lines.anyContains({"~ dies"})) ||
        (face[key::kTypes] == "Enchantment" && lines.anyContains({"{t}"}))) {
        return "it does what its type does not";
    }
    if (containsAny(lines.whole, {"basic land card with mana", ", it instead.", "that player deals"})) {
        return "it joins phrases that do not go together";
    }
    if (face.hasWord(key::kTypes, "Planeswalker") && !lines.anyStartsWith({"[−"})) {
        return "it has nothing to spend its loyalty on";
    }
    if (isRedundant(lines)) {
        return "one ability makes another pointless";
    }
    if (hasLoyaltyOutOfOrder(lines)) {
        return "its loyalty abilities are out of order";
    }
    if ((!isPermanent(face) || face.hasWord(key::kTypes, "Emblem")) && lines.anyContains({"~'s power", "~ enters"})) {
        return "it is never on the battlefield";
    }
    if (lines.whole.contains("enchanted creature") && lines.anyStartsWith({"enchant land", "enchant player"})) {
        return "it enchants no creature";
    }
    for (const std::string& line : lines.own) {
        const bool isOneShot = !isPermanent(face) || line.contains(':') || startsWithAny(line, {"when", "at the"});
        if (isOneShot && containsAny(line, {" gets +", " get +", " gets -", " get -"}) &&
            !containsAny(line, {"until", "as long as", "this turn", "instead"})) {
            return "a bonus has no end";
        }
        if (isPermanent(face) && !isOneShot && line.contains("until end of turn") &&
            !containsAny(line, {"when", "at the", "•", "—", "if "})) {
            return "a lasting ability has an end";
        }
    }
    return {};
}

} // namespace

std::string MagicRules::findNonsense(const Face& face) const {
    const Lines lines(face);
    if (const std::string kind = findIdleCounter(lines); !kind.empty()) {
        return fmt::format("it never gets a {} counter", kind);
    }
    for (const auto find : {findLooseReference, findStutter}) {
        if (std::string reason = find(lines); !reason.empty()) {
            return reason;
        }
    }
    const std::string misfit = findMisfit(face, lines);
    return misfit.empty() ? findWaste(face, lines) : misfit;
}

} // namespace triptych::cards
