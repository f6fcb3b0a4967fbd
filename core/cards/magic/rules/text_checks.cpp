// The checks on rules text.

#include "core/cards/language/corpus_facts.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/checks.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace triptych::cards {
namespace {

bool hasX(std::string_view text) {
    return std::ranges::contains(splitRulesText(text), "x");
}

/// The numbers in "I, II — ", or none if the line is no chapter.
std::vector<int> chaptersOf(std::string_view line) {
    constexpr std::array<std::string_view, 6> kNumerals{"i", "ii", "iii", "iv", "v", "vi"};
    std::vector<int> chapters;
    for (const std::string_view numeral : split(line.substr(0, line.find("—")), ',')) {
        const auto* found = std::ranges::find(kNumerals, trim(numeral));
        if (found == kNumerals.end()) {
            return {};
        }
        chapters.push_back(static_cast<int>(found - kNumerals.begin()) + 1);
    }
    return chapters;
}

class TextChecker {
public:
    TextChecker(const Face& face, Findings& findings)
        : face_(face), lines_(face), keywords_(keywordsOf(lines_.whole)), findings_(findings) {}

    void run() {
        checkKicker();
        checkAttachments();
        checkModes();
        checkLoyaltyAbilities();
        checkChapters();
        checkKeywordsSuitType();
        checkAbilitiesSuitType();
        checkDefinitions();
        checkRepeats();
    }

private:
    void failIf(bool isWrong, const char* rule, std::string message) {
        if (isWrong) {
            findings_.push_back({rule, key::kText, std::move(message)});
        }
    }

    bool isType(std::string_view word) const {
        return face_.hasWord(key::kTypes, word) || face_.hasWord(key::kSubtypes, word);
    }

    /// Some editors draw a Saga's numerals, and export only its reminder text and its abilities.
    bool explainsChapters() const { return isType("Saga") && face_[key::kText].contains("lore counter"); }

    void checkKicker() {
        const bool hasKicker = lines_.anyStartsWith({"kicker", "multikicker"}) || lines_.anyContains({", kicker"});
        failIf(hasKicker && !lines_.whole.contains("kicked"), "kicker",
               "It has kicker, but nothing happens if it was kicked.");
        failIf(!hasKicker && lines_.anyContains(
                                 {"this spell was kicked", "~ was kicked", "it was kicked,", "time it was kicked"}),
               "kicker", "It asks whether it was kicked, but has no kicker.");
    }

    void checkAttachments() {
        const bool enchants = lines_.anyStartsWith({"enchant "});
        failIf(isType("Aura") && !enchants, "aura", "An Aura needs an enchant ability, such as \"Enchant creature\".");
        failIf(
            !isType("Aura") && !containsAny(lines_.whole, {"bestow", "aura"}) &&
                (enchants || lines_.anyStartsWith({"enchanted creature ", "enchanted permanent ", "enchanted land "})),
            "aura", "Only an Aura enchants something.");
        const bool equips =
            lines_.anyStartsWith({"equip ", "equip—", "reconfigure"}) || lines_.anyContains({"— equip ", ", equip {"});
        failIf(isType("Equipment") && !equips, "equipment", "An Equipment needs an equip cost, such as \"Equip {2}\".");
        failIf(!isType("Equipment") && (equips || lines_.anyStartsWith({"equipped creature "})) &&
                   !lines_.anyStartsWith({"equip abilities", "equip costs"}),
               "equipment", "Only an Equipment can equip.");
        failIf(isType("Vehicle") && !containsAny(lines_.whole, {"crew", "living metal", "becomes a"}), "vehicle",
               "A Vehicle needs a crew cost, such as \"Crew 2\".");
        failIf(!isType("Vehicle") && lines_.anyStartsWith({"crew "}), "vehicle", "Only a Vehicle has crew.");
    }

    void checkModes() {
        const auto isMode = [](const std::string& line) { return line.starts_with("•"); };
        const auto& own = lines_.own;
        for (auto line = own.begin(); line != own.end(); ++line) {
            const auto modes =
                std::find_if_not(std::next(line), own.end(),
                                 [&](const std::string& next) {
                                     return isMode(next) || (next.starts_with("- ") && line->ends_with("—"));
                                 }) -
                std::next(line);
            const bool offersModes = containsAny(*line, {"choos", "tiered"});
            if (isMode(*line)) {
                failIf(line == own.begin(), "modes", "Modes need a line above them, such as \"Choose one —\".");
            } else if (modes > 0 || line->ends_with("—")) {
                failIf(modes < (line->contains("choose two") ? 3 : 2), "modes",
                       "There are too few modes to choose from.");
                failIf(!offersModes, "modes", "Modes need a line above them, such as \"Choose one —\".");
            }
        }
    }

    void checkLoyaltyAbilities() {
        const bool hasAny = lines_.anyStartsWith({"["});
        failIf(isType("Planeswalker") && !hasAny, "loyalty",
               "A planeswalker needs loyalty abilities, such as \"+1: Scry 2.\"");
        failIf(!isType("Planeswalker") && hasAny, "loyalty", "Only a planeswalker has loyalty abilities.");
        for (const std::string& line : lines_.own) {
            const std::size_t end = line.find("]: ");
            failIf(line.starts_with('[') && (end > 6 || !startsWithAny(line, {"[+", "[−", "[0]"})), "loyalty",
                   "A loyalty ability should start with +N:, −N: or 0:.");
        }
    }

    void checkChapters() {
        std::set<int> chapters;
        for (const std::string& line : lines_.own) {
            chapters.insert_range(chaptersOf(line));
        }
        const bool lostNumerals = chapters.empty() && explainsChapters();
        failIf(!isType("Saga") && !chapters.empty(), "chapters", "Only a Saga has chapters.");
        failIf(isType("Saga") && !lostNumerals && (chapters.size() < 2 || *chapters.rbegin() != std::ssize(chapters)),
               "chapters", "A Saga needs chapters I, II and so on, with none left out.");
    }

    void checkKeywordsSuitType() {
        const Phrases ofCreatures{"flying", "reach",      "trample",      "vigilance",     "haste",
                                  "menace", "defender",   "first strike", "double strike", "prowess",
                                  "fear",   "intimidate", "shadow",       "flanking",      "bushido",
                                  "infect", "persist",    "undying",      "evolve",        "ninjutsu"};
        const Phrases ofPermanents{"hexproof", "shroud", "indestructible",    "ward",   "protection",
                                   "morph",    "echo",   "cumulative upkeep", "unearth"};
        const Phrases ofSpells{"flashback", "buyback", "entwine",   "overload", "rebound",
                               "retrace",   "jump",    "aftermath", "cipher",   "fuse"};
        const bool fights = isType("Creature") || isType("Vehicle") || isType("Spacecraft") ||
                            (isPermanent(face_) && lines_.anyContains({"~ becomes a", "it becomes a"}));
        for (const std::string& keyword : keywords_) {
            const auto isAmong = [&](Phrases phrases) { return std::ranges::contains(phrases, keyword); };
            failIf((isAmong(ofCreatures) && !fights) || isAmong(isPermanent(face_) ? ofSpells : ofPermanents),
                   "suits-type",
                   fmt::format("{} does nothing on a card of type \"{}\".", capitalised(keyword), face_[key::kTypes]));
        }
    }

    void checkAbilitiesSuitType() {
        if (!isPermanent(face_)) {
            failIf(lines_.own.empty(), "suits-type", "An instant or sorcery needs rules text.");
            failIf(lines_.anyStartsWith({"{t}"}) ||
                       lines_.anyContains({"{t}:", "~ enters", "~ dies", "~ attacks", "~ blocks", "~ gets ",
                                           "sacrifice ~", "counter on ~", "regenerate ~"}),
                   "suits-type",
                   "An instant or sorcery is never on the battlefield, so it cannot tap, enter, attack or die.");
            return;
        }
        const bool canFight = isType("Creature") || isType("Vehicle") || isType("Spacecraft") ||
                              containsAny(lines_.whole, {"becomes a", "'s a ", "is a ", "become a"});
        failIf(!canFight && lines_.anyContains({"~ attacks", "~ blocks", "~ gets ", "~ can't block",
                                                "~ can't be blocked", "~ deals combat"}),
               "suits-type", "Only a creature can attack, block or get +1/+1.");
        for (const std::string& line : lines_.own) {
            const bool isEffect =
                startsWithAny(line, {"destroy ", "target ", "counter target", "draw ", "return ", "exile ", "create ",
                                     "choose one", "choose two", "search ", "tap target", "put ", "~ deals "});
            failIf(isEffect && !explainsChapters() && !containsAny(line, {":", " during ", " if ", " in the form of "}),
                   "suits-type",
                   "A permanent's one-shot effect needs a cost or a trigger, such as \"When ~ enters,\".");
        }
    }

    void checkDefinitions() {
        failIf(lines_.whole.contains("the chosen") && !containsAny(lines_.whole, {"choos", "choice", "name a"}),
               "undefined", "It refers to something chosen, but nothing is chosen.");
        for (const std::string& stat : {key::kPower, key::kToughness}) {
            if (face_[stat].contains('*') && !containsAny(lines_.whole, {stat, "/"})) {
                findings_.push_back(
                    {"undefined", stat,
                     fmt::format("Its {} is {}, but the rules text does not say what that is.", stat, face_[stat])});
            }
        }
    }

    void checkRepeats() {
        const auto hasRepeat = [](auto items) {
            std::erase(items, "cascade");
            std::ranges::sort(items);
            return std::ranges::adjacent_find(items) != items.end();
        };
        std::vector<std::string> plainKeywords = keywords_;
        std::erase_if(plainKeywords,
                      [](const std::string& keyword) { return startsWithAny(keyword, {"protection", "equip"}); });
        // A spell may well do one thing twice, but never offers it as two modes.
        std::vector<std::string_view> abilities = splitLines(lines_.whole);
        std::erase_if(abilities, [&](std::string_view line) { return !isPermanent(face_) && !line.starts_with("•"); });
        failIf(hasRepeat(abilities) || (hasRepeat(plainKeywords) && !lines_.anyStartsWith({"level ", "station"})),
               "repeat", "It has the same ability twice.");
    }

    const Face& face_;
    Lines lines_;
    std::vector<std::string> keywords_;
    Findings& findings_;
};

} // namespace

bool needsXInCost(const Face& face) {
    // In "Drink X." the player chooses, as in a cost, if the action is the set's own.
    static const Pattern variable(
        R"((would( cause [^.,]+ to)?|chooses?) (\w+ )?X\b)"
        R"(|(^|[-•.] )(?!Scry|Surveil|Amass|Incubate|Discover|Bolster|Support|Monstrosity|Adapt|Mill))"
        R"((?!Fateseal|Earthbend|Endure|Mobilize|Firebending)[A-Z][a-z]+ X[.,])");
    const Lines lines(face);
    if (containsAny(lines.whole, {" x is ", "{x}", "additional cost", "pay x ", "number x", " x are ", "evidence x"}) ||
        variable.isIn(face[key::kText])) {
        return false;
    }
    return std::ranges::any_of(splitLines(lines.whole), [](std::string_view line) {
        const std::size_t colon = line.find(':');
        return hasX(line) && (colon == std::string_view::npos || !hasX(line.substr(0, colon)));
    });
}

bool usesX(const Face& face) {
    const Lines lines(face);
    return hasX(lines.whole) || lines.whole.contains("{x}") || face[key::kLoyalty] == "X" ||
           containsAny(lines.whole, {"ravenous", "sunburst", "spent to cast"});
}

void checkText(const Face& face, Findings& findings) {
    TextChecker(face, findings).run();
}

} // namespace triptych::cards
