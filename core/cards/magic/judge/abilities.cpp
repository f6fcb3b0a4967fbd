#include "core/cards/magic/judge/abilities.h"

#include "core/cards/magic/rules/lines.h"
#include "core/cards/mana_cost.h"
#include "core/cards/pattern.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

using enum Occasion;

// The first that matches counts. The judge's tables count the rows, so a new one needs a new judge.
// clang-format off
constexpr Timing kTimings[]{
    {Repeat, R"(^\[(\+|0))", 2.5},
    {Once, R"(^\[−([6-9]|\d\d))", 0.15},
    {Repeat, R"(^\[)", 1.3},
    {Enter, R"(^[ivx]+, [ivx]+, )", 2.5},
    {Enter, R"(^[ivx]+, )", 1.8},
    {Enter, R"(^[ivx]+ —)", 0.9},
    {Repeat, R"(^when(ever)? ~ enters (or|and) )", 2},
    {Enter, R"(^(when|as) (~ enters|you cast (~|this spell))|^~ enters)", 1},
    {Repeat, R"(^whenever ~ or another)", 1.8},
    {Once, R"(^when(ever)? ~ (dies|leaves|is put))", 0.7},
    {Once, R"(^when )", 0.5},
    {Combat, R"(^whenever [^,]*deals? (combat )?damage)", 0.9},
    {Combat, R"(^whenever [^,]*attacks?( while| alone| with|, if))", 0.9},
    {Combat, R"(^whenever (~|you|equipped creature|enchanted creature) attack)", 1.5},
    {Narrow, R"(^at the beginning [^,]*, if)", 1.2},
    {Repeat, R"(^at the beginning)", 2.5},
    {Repeat, R"(^whenever (a|another|one or more( other)?) (nontoken )?(land|creature)s? (you control |an opponent controls )?(enter|die|attack)s?( under your control)?,|^whenever you (cast a (creature )?spell|draw a card),)", 1.8},
    {Narrow, R"(^whenever you cast (or copy )?(an instant|a noncreature))", 1.3},
    {Narrow, R"(^whenever)", 1},
    {Once, R"(^[^:."]*(sacrifice|discard|exile) (~|this)[^:.]*:|only once\.)", 0.9, 0.15},
    {Paid, R"(^[^:."]*(sacrifice|discard|exile|remove|tap \w+ untapped|pay \{e|return)[^:.]*:)", 1},
    {Paid, R"(^\{0\}:(?!.*activate))", 6},
    {Paid, R"(^[^:."]*\{t\}[^:.]*:)", 2.6},
    {Paid, R"(^[^:."]*:)", 2.2},
    {Narrow, R"(^if .* would )", 0.4},
    {Always, "", 1},
};
// clang-format on

constexpr float kChanceOfOption = 0.7F;
constexpr float kWorthOfSpareMode = 0.3F;

/// Without its bullet or ability word, and without what its tokens can do.
std::string bare(std::string line) {
    static const Pattern label(R"(^(?![ivx]+(,| —))[^.:"—]* — |^• )");
    static const Pattern ofToken(R"(token[^"]*\K"[^"]+")");
    line.erase(0, label.firstMatchIn(line).size());
    const std::string quoted = ofToken.firstMatchIn(line);
    return quoted.empty() ? line : replaceAll(line, quoted, "");
}

Ability parse(const std::string& printed) {
    static const auto patterns = mapped(kTimings, [](const Timing& timing) { return Pattern(timing.pattern); });
    const std::string line = bare(printed);
    const auto found = std::ranges::find_if(patterns, [&](const Pattern& pattern) { return pattern.isIn(line); });
    const Timing& timing = kTimings[std::min(found - patterns.begin(), std::ssize(kTimings) - 1)];
    float times = timing.times * (line.contains("you may pay") ? 0.6F : 1);
    std::size_t start = 0;
    if (const std::size_t colon = line.find(':'); colon < line.find('"')) {
        start = colon + 1;
        times /= 1 + (timing.byMana * manaIn(line.substr(0, colon)));
    } else if (startsWithAny(line, {"when", "at the"})) {
        start = line.find(", ") + 1;
        if (timing.pattern.contains(", if") && line.substr(start).starts_with(" if ")) {
            start = line.find(", ", start) + 1;
        }
    }
    std::string effect(trim(line.substr(start)));
    return {.timing = &timing,
            .head = line.substr(0, start),
            .effect = effect,
            .times = times,
            .gains = gainsIn(effect),
            .isMode = startsWithAny(printed, {"•", "+ {", "{p}"})};
}

Ability parseWithReminder(std::string line) {
    static const Pattern reminded(R"( ?<[^>]{4,}>)");
    static const Pattern evergreen("(flying|deathtouch|lifelink|strike|menace|trample|vigilance|haste|reach|flash|ward|"
                                   "hexproof|indestructible|prowess|defender|protection|equip|enchant|crew|cycling)"
                                   R"(\b[^,]*$)");
    std::string reminder;
    for (std::string next; !(next = reminded.firstMatchIn(line)).empty(); line.erase(line.find(next), next.size())) {
        reminder = reminder.empty() ? next.substr(next.find('<') + 1, next.size() - next.find('<') - 2) : reminder;
    }
    Ability ability = parse(line);
    if (reminder.empty() || line.empty() || ability.worth() != 0) {
        return ability;
    }
    if (line.contains('.')) {
        ability.gains = gainsIn(reminder);
    } else if (!evergreen.isIn(line)) {
        ability = parse(reminder);
        ability.times *= kChanceOfOption;
        ability.isFromReminder = true;
    }
    return ability;
}

} // namespace

std::span<const Timing> timings() {
    return kTimings;
}

float Ability::worth() const {
    return times * std::ranges::fold_left(gains, 0.F, std::plus());
}

int manaIn(std::string_view cost) {
    int mana = 0;
    for (const std::string& symbol : symbolsOf(cost)) {
        const bool isFree = symbol == "t" || symbol == "q" || symbol == "e";
        mana += isFree ? 0 : std::clamp(parseInteger(symbol).value_or(symbol == "x" ? 3 : 1), 0, 20);
    }
    return mana;
}

std::vector<Ability> abilitiesOf(const Face& face) {
    // More than fits on a card. Some patterns take time by a power of the length.
    constexpr std::size_t kLongestLine = 500;
    constexpr std::size_t kMostLines = 16;
    // In other brackets, reminders get the canonical wording and are not dropped.
    Face marked = face;
    marked.fields[key::kText] = replaceAll(replaceAll(face[key::kText], "(", "<"), ")", ">");
    const std::string text = toLower(oracleText(marked));
    std::vector<Ability> abilities;
    for (const std::string_view line : splitLines(text)) {
        if (abilities.size() < kMostLines && !line.starts_with('<')) {
            Ability ability = parseWithReminder(std::string(line.substr(0, kLongestLine)));
            if (ability.isMode && !abilities.empty()) {
                ability.timing = abilities.back().timing;
                ability.times = abilities.back().times;
            }
            abilities.push_back(std::move(ability));
        }
    }
    const auto best = std::ranges::max_element(
        abilities, {}, [](const Ability& ability) { return std::pair(ability.isMode, ability.worth()); });
    for (Ability& ability : abilities) {
        ability.times *= ability.isMode && &ability != &*best ? kWorthOfSpareMode : 1;
    }
    return abilities;
}

} // namespace triptych::cards
