// The judge's tables count these measures, so a new one needs a new judge.

#include "core/cards/magic/judge/anatomy.h"

#include "core/cards/magic/judge/abilities.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr std::size_t kLongestText = 1500;

/// With a first guess of its worth in mana, by itself and for each point of power.
struct Skill {
    std::string_view keyword;
    float base = 0;
    float byPower = 0;
};

constexpr Skill kSkills[]{{"flying", 0.3, 0.3},
                          {"deathtouch", 1, -0.1},
                          {"lifelink", 0.2, 0.25},
                          {"first strike", 0.1, 0.2},
                          {"double strike", 0.2, 0.6},
                          {"menace", 0.1, 0.1},
                          {"trample", 0, 0.08},
                          {"vigilance", 0.1, 0.07},
                          {"haste", 0.1, 0.12},
                          {"reach", 0.3},
                          {"flash", 0.3},
                          {"ward", 0.1, 0.08},
                          {"hexproof", 0.2, 0.15},
                          {"indestructible", 0.4, 0.25},
                          {"prowess", 0.4},
                          {"defender", -0.4, -0.3},
                          {"protection", 0.4},
                          {"~ can't be blocked", 0.3, 0.25}};

/// The first marks are ways to use a card for less than its cost.
constexpr std::size_t kCheaperUses = 3;
// clang-format off
constexpr std::string_view kMarks[]{
    R"(cycling|discard (~|this card):)",
    R"(this spell costs [^.]* less|^(convoke|delve|affinity|improvise|emerge))",
    R"(rather than pay|^(evoke|dash|blitz|plot|foretell|suspend|morph|disguise|ninjutsu|madness|prototype)|may cast (this|~) [^.]*for )",
    R"(^(flashback|escape|jump-start|retrace|rebound|unearth|embalm|eternalize|disturb|buyback|aftermath|persist|undying)|cast (this card|~) from (your graveyard|exile))",
    R"(^(kicker|multikicker|offspring|spree|entwine|escalate|bargain|gift|overload|bestow)|you may (pay|sacrifice) .*(additional|as you cast)|additional cost to cast this spell, you may)",
    R"(^(•|\+ \{))",
    R"((destroy|exile|damage to) .*target ((attacking|blocking|tapped|non(?!land)\w+|legendary) |creature (or \w+ )?(an opponent controls )?(with|that)))",
    R"(opponents? controls?|you don't control)",
    R"(for each|number of)",
    "only once each turn",
    "only as a sorcery",
    "each player|a player|all players",
    R"((?<!creature|creatures|permanent|land|that) you control)",
    "your graveyard",
    "instead",
    "\"",
    R"(add \{\w\}(,| or)|mana of any)",
};
// clang-format on

/// A star or an X counts as 3.
float statOf(const Face& face, const std::string& key) {
    return face[key].empty() ? 0 : static_cast<float>(std::clamp(parseInteger(face[key]).value_or(3), 0, 10));
}

/// How many words of the costs, triggers and conditions ask for a deck built around the card.
int countDemands(const Ability& ability) {
    static const Pattern condition(R"(\b(if|as long as|for each|number of) [^,.]*)");
    static const auto themes =
        split("artifact artifacts enchantment enchantments instant sorcery noncreature token tokens "
              "counters graveyard life sacrifice sacrificed discard exile lands second equipped "
              "value power face",
              ' ');
    return static_cast<int>(
        std::ranges::count_if(splitRulesText(ability.head + " " + condition.firstMatchIn(ability.effect)),
                              [](const std::string& word) { return std::ranges::contains(themes, word); }));
}

/// How often the text names a subtype, a colour or a legend, other than to describe a token.
int countNames(std::string_view text) {
    const std::vector<std::string> tokens = splitRulesText(text);
    int count = 0;
    bool isOfToken = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string word = toLower(tokens[index]);
        isOfToken = word.starts_with("create") || (isOfToken && !word.starts_with("token"));
        const bool isName = (word != tokens[index] && isWord(word) && !startsSentence(tokens, index)) ||
                            std::ranges::contains(Phrases{"legendary", "named", "white", "blue", "black", "red",
                                                          "green", "multicolored", "colorless"},
                                                  word);
        count += isName && !isOfToken ? 1 : 0;
    }
    return count;
}

} // namespace

Anatomy::Anatomy(const Face& face)
    : forX_(2.F * std::min<float>(std::ranges::count(face[key::kManaCost], 'X'), 3)),
      isCreature_(face.hasWord(key::kTypes, "Creature")) {
    static const auto skills = mapped(
        kSkills, [](const Skill& skill) { return Pattern(fmt::format(R"(^([\w {{}}]+, )*{}\b)", skill.keyword)); });
    static const auto marks = mapped(kMarks, [](std::string_view mark) { return Pattern(mark); });
    static const Pattern equipping(R"(^(equip|crew) .*)");
    const std::string printed = oracleText(face).substr(0, kLongestText);
    const std::string text = toLower(printed);
    const float power = statOf(face, key::kPower);
    const float toughness = statOf(face, key::kToughness);

    float ofSkills = 0;
    for (std::size_t index = 0; index < skills.size(); ++index) {
        details_.push_back(skills[index].isIn(text) ? 1 : 0);
        ofSkills += details_.back() * (kSkills[index].base + (kSkills[index].byPower * power));
    }
    const float inAir = details_.front() * power;
    const float size = isCreature_ ? (0.55F * power) + (0.4F * toughness) : 0.2F * (power + toughness);
    body_ = size + ofSkills;
    if (const std::string line = equipping.firstMatchIn(text); !line.empty()) {
        toUse_ = 0.4F * static_cast<float>(std::min(line.contains('{') ? manaIn(line) : amountIn(line), 10));
    }
    sums_ = {size, ofSkills, inAir, toUse_, statOf(face, key::kLoyalty), std::min<float>(countNames(printed), 4)};

    // Marks are looked for in reminders too, where a new mechanic shows what it is.
    const std::string both = text + "\n" + toLower(face[key::kText].substr(0, kLongestText));
    for (std::size_t index = 0; index < marks.size(); ++index) {
        details_.push_back(marks[index].isIn(both) ? 1 : 0);
        hasCheaperUse_ = hasCheaperUse_ || (index < kCheaperUses && details_.back() > 0);
    }
    details_.push_back(face[key::kManaCost].contains('/') ? 1 : 0);
    addAbilities(face);
}

void Anatomy::addAbilities(const Face& face) {
    std::vector<float> byGain(gains().size());
    std::vector<float> byTiming(timings().size());
    std::array<float, kPurposes> byPurpose{};
    std::array<float, kOccasions> byOccasion{};
    float best = 0;
    float unread = 0;
    float conditions = 0;
    float demands = 0;
    float headWords = 0;
    for (const Ability& ability : abilitiesOf(face)) {
        for (std::size_t index = 0; index < byGain.size(); ++index) {
            byGain[index] += ability.times * ability.gains[index];
            byPurpose.at(std::to_underlying(gains()[index].purpose)) += ability.times * ability.gains[index];
        }
        const float worth = ability.worth();
        const Occasion occasion = ability.timing->occasion;
        const bool hasCondition = isConditional(ability.head + ability.effect);
        byOccasion.at(std::to_underlying(occasion)) += worth;
        abilities_ += worth;
        best = std::max(best, worth);
        if (hasCondition || occasion == Occasion::Narrow || occasion == Occasion::Paid || occasion == Occasion::Once) {
            unsure_ += worth;
        }
        if (ability.effect.contains('.') && !ability.isFromReminder) {
            byTiming[ability.timing - timings().data()] = 1;
            unread += worth == 0 ? 1 : 0;
            conditions += hasCondition ? 1 : 0;
            demands += static_cast<float>(countDemands(ability));
            headWords += static_cast<float>(splitWords(ability.head).size());
        }
    }
    const auto of = [&](Purpose purpose) { return byPurpose.at(std::to_underlying(purpose)); };
    removal_ = of(Purpose::Removal);
    makesBody_ = isCreature_ || of(Purpose::Bodies) > 0;
    onBoard_ = removal_ + of(Purpose::Sweep) + of(Purpose::Bodies) + of(Purpose::Counters);
    const float inCards = (isCreature_ ? 1 : 0) + std::min(of(Purpose::Bodies) / 2.2F, 3.F) +
                          (of(Purpose::Cards) / 1.5F) + std::min(removal_ / 3, 2.F) +
                          ((of(Purpose::Sweep) + of(Purpose::Answer)) / 3);
    const bool isInert = !makesBody_ && removal_ + of(Purpose::Sweep) == 0;
    details_.append_range(mapped(byGain, [](float worth) { return std::copysign(std::sqrt(std::abs(worth)), worth); }));
    details_.append_range(byTiming);
    sums_.append_range(byPurpose);
    sums_.append_range(byOccasion);
    sums_.insert(sums_.end(), {abilities_, isCreature_ ? abilities_ : 0, best, unsure_, inCards, isInert ? 1.F : 0.F,
                               unread, conditions, std::min(demands, 4.F), std::sqrt(headWords)});
}

std::vector<float> Anatomy::totalsAt(double manaValue) const {
    const float mana = static_cast<float>(manaValue) + forX_;
    const float total = body_ + abilities_;
    std::vector<float> totals = sums_;
    totals.insert(totals.end(),
                  {mana, total, total - mana - toUse_, (total + 0.5F) / (mana + toUse_ + 1), total - unsure_ - mana,
                   isCreature_ ? body_ - mana : 0, body_ + onBoard_ - mana, removal_ / (mana + 1),
                   makesBody_ && mana <= 2 ? 1.F : 0.F, hasCheaperUse_ ? 0 : std::max(mana - 5, 0.F)});
    // Large sums are mostly misreadings, and count for less and less.
    return mapped(totals, [](float value) { return 3 * std::asinh(value / 3); });
}

} // namespace triptych::cards
