#include "core/cards/magic/rules/pointless.h"

#include "core/cards/magic/keys.h"
#include "core/cards/mana_cost.h"
#include "core/cards/pattern.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

/// Searched for in a line such as "creature wall 0/4", followed by the rules text.
// clang-format off
constexpr std::pair<std::string_view, const char*> kWastes[]{
    {R"((end step|deals combat damage to a player), [^.\n]*(gets? \+|gains? (?!control|[\dx]+ life|life)|can't block|can't be blocked)[^.\n]*(until end of turn|this turn))", "a bonus comes too late"},
    {R"(when ~ (dies|leaves the battlefield), (~|it) (gets|gains|fights)|when ~ dies, [^.\n]*(counters? on ~|(un)?tap ~))", "it helps itself when it is gone"},
    {R"(sacrifice ~: [^.\n]*(~ (gets|gains)|on ~|untap (~|enchanted)|(equipped|enchanted) creature (can't|has)))", "it helps itself when it is gone"},
    {R"((\Asorcery(?s:.*)|(upkeep|end step|main phase), [^.\n]*)(target|each) (attacking|blocking))", "nothing is attacking then"},
    {R"(\Asorcery(?s:.*)(counter target|prevent all combat))", "it is too slow for that"},
    {R"((\Asorcery(?s:.*)|(attacks?|your upkeep|your end step|your turn),.*)if it's your turn)", "it is always your turn then"},
    {R"(~ attacks, [^.\n]*(it|~) gains (haste|vigilance|reach))", "a bonus comes too late"},
    {R"(\A(?!(?s:.*)(haste|flash))(?s:.*)when ~ enters, (it|~) (gets \+|gains ))", "it cannot attack yet"},
    {R"((an opponent controls|you don't control) (gets \+|gains |can't be blocked)|\+1/\+1 counters? on target creature an opponent controls)", "it helps the opponent"},
    {R"((destroy|damage to|\btap) target creature you control|creature you control (gets -|can't block))", "it harms your own side"},
    {R"(\A(?!(?s:.*)(as though|loses defender))(?s:.*)^([\w ]+, )*defender(?s:.*)(~ attacks|~ deals combat damage to a player|trample$|menace$|haste$|vigilance$))", "a defender cannot attack"},
    {R"(\A[^\n]* 0/\d+\n(?!(?s:.*)(\+|power|copy))(?s:.*)(~ deals combat damage|^([\w ]+, )*(deathtouch|lifelink|first strike|trample|menace)))", "it deals no damage"},
    {R"(^([\w ]+, )*(flying(, [\w ]+)*, reach|reach(, [\w ]+)*, flying|first strike, double strike))", "one keyword makes another pointless"},
    {R"(^\{t\}: add \{\w\}\.\n\{t\}: add one mana of any color\.$|^\{t\}: add one mana of any color\.\n\{\d\}, \{t\}: add one mana)", "one ability makes another pointless"},
    {R"(deals ([\dx]+ damage to [\w ]+)\. if [^,.\n]*, (it|~) deals \1\.|^• ([^\d\n]*)\d+([^\d\n]*)$(?s:.*)^• \3\d+\4$)", "it says one thing twice"},
    {R"(each creature you control\.\s(then )?(destroy|exile) all creatures)", "it destroys what it helps"},
    {R"(\A(?=(?s:.*)enchanted creature (doesn't untap|can't attack))(?s:.*)enchanted creature (has ["\w]|gets \+))", "it helps what it hinders"},
    {R"(^\{x\}.*where x is|\A(?=(?s:.*)\bx\b)(?s:.*)^flashback \{\d)", "X means two things, or nothing"},
    {R"(\A(?!(?s:.*)flashback)(?s:.*)was cast from (a|your) graveyard)", "it cannot be cast from there"},
    {R"(\Ainstant(?s:.*)cast (~|this spell) as though it had flash|target creature [^.\n]*\. if it's a creature|~ dies, if it was a creature)", "it says what goes without saying"},
    {R"((destroy|exile) all creatures\.\s(destroy|exile) all creatures)", "one ability makes another pointless"},
    {R"(\A(?![^\n]*(equipment|aura))(?s:.*)attach ~|, gain control of ~)", "it does what its type does not"},
    {R"(\A(instant|sorcery)(?s:.*)^(flying|deathtouch|trample|haste|reach|menace|vigilance|first strike|hexproof|indestructible)(,|$))", "it does what its type does not"},
    {R"(\A(instant|sorcery)(?s:.*)^(at the beginning of (each|your upkeep|your end step)|whenever (?![^\n]*(this turn|~ from your graveyard|until))))", "it does what its type does not"},
    {R"(^(enchanted|equipped) creature gets [^\n]* and has ([\w ]+)\.$(?s:.*)^\1 creature has \2\.|^• ([^\n]{20})(?s:.*)^• \3)", "it says one thing twice"},
    {R"(may have [\w ]+ (mills|draws|discards|loses|gains) )", "it joins phrases that do not go together"},
    {R"(\Aland +/\n~ enters tapped\.\n\{t\}: add \{\w\}\.\z)", "a basic land is better"},
    {R"(\Aland +/\n(?!(?s:.*)(add |search your library)))", "it makes no mana"},
    {R"(\A[^\n]*(equipment|aura)[^\n]*\n(?!(?s:.*)(equipped|enchanted)))", "it does nothing for its bearer"},
    {R"(\A(?![^\n]*creature)[^\n]*(equipment|aura)(?s:.*)(~ (gets|gains|attacks|blocks)|^(other )?creatures you control get))", "it does what its type does not"},
    {R"(whenever you gain life, [^.\n]*you gain|whenever you draw a card, [^.\n]*draw|^pay \d life: .*you gain|^\{\d\}: add)", "it feeds itself without end"},
};
// clang-format on

bool costsAnotherColor(const Face& face, const Lines& lines) {
    const std::string colors = toLower(colorsOf(face[key::kManaCost]));
    return !colors.empty() && std::ranges::any_of(lines.own, [&](const std::string& line) {
        const std::string cost = line.substr(0, line.find("add "));
        return std::ranges::any_of(std::string_view("wubrg"), [&](char color) {
            return !colors.contains(color) && cost.contains(fmt::format("{{{}}}", color));
        });
    });
}

} // namespace

std::string findWaste(const Face& face, const Lines& lines) {
    static const auto patterns = mapped(kWastes, [](const auto& waste) { return Pattern(waste.first); });
    const std::string outline = toLower(fmt::format("{} {} {}/{}\n", face[key::kTypes], face[key::kSubtypes],
                                                    face[key::kPower], face[key::kToughness])) +
                                join(lines.own, "\n");
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        if (patterns[index].isIn(outline)) {
            return kWastes[index].second;
        }
    }
    return costsAnotherColor(face, lines) ? "it needs mana of another colour" : "";
}

} // namespace triptych::cards
