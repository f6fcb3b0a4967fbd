// What abilities do, and about what that is worth, by hand-written patterns. The worths are only inputs to what the
// judge learns. Its tables count the rows, so a new one needs a new judge.

#include "core/cards/magic/judge/gains.h"

#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

using enum Purpose;

// clang-format off
constexpr Gain kGains[]{
    {"token", Bodies, R"((?<!controller )(?<!opponent )creates? .*?[\dx]+/[\dx]+ .. tokens?( with [\w ]+)?)"},
    {"kill", Removal, R"((destroy|exile) TARGET FOE(?!.*\breturn (it|that|them))|(destroy|exile) (that|enchanted) (creature|permanent)(?!.*return))", 4},
    {"tuck", Removal, R"(target FOE .. (top or bottom|bottom of|shuffles it|top of (its|their) owner|from the top))", 3},
    {"pacify", Removal, R"(enchanted \w+ .*(can't attack(,| or) block|doesn't untap|loses all|can't become untapped)|enchanted creature gets -[2-9]/-[2-9])", 3},
    {"shoot", Removal, R"(deals? (\d+|x|twice x|that much|damage equal(?! to (its|their) power to)) .*?(to|among) (any (other )?target|one, two|one or two|any number of target|each of|that (creature|permanent)(?!')|TARGET FOE))", 0.7, 0.7, 5},
    {"shrink", Removal, R"((target|that) .. gets? -[\dx]+/\K-[1-9x]|put \w+ -1/-1 counters? on (up to one )?target(?! creature you control))", 0.7, 0.7, 5},
    {"fight", Removal, R"(\bfights? |deals? damage equal to (its|their) power to (up to one |another |any )?target)", 3},
    {"edict", Removal, R"((opponent|player) (sacrifices|exiles) .. (creature|permanent))", 2},
    {"steal", Removal, R"(^(?!.*until end of turn).*(gain control of (up to one )?target(?!.{0,20}you own)|you control enchanted))", 6},
    {"wrath", Sweep, R"((destroy|exile) (all|each) ([\w-]+ ){0,2}(creatures?|permanents?)\b(?! (cards?|you control|tokens|with flying)))", 6},
    {"quake", Sweep, R"(deals? (\d+|x) damage to each ([\w-]+ ){0,3}creature(?! (with flying|you control))|(all .. creatures|all creatures|creatures .. opponents? controls?|each creature) gets? -[\dx]+/-[1-9x])", 1, 1, 5},
    {"flood", Sweep, R"(return (all|each) .. owner'?s'? hands?)", 4},
    {"bounce", Tempo, R"(return TARGET (?![^.]{0,30}(cards?\b|you control)).*?to (its|their) owner'?s'? hands?)", 1.7},
    {"tap", Tempo, R"(\btap TARGET)", 0.7},
    {"stun", Tempo, R"(stun counters? on|n't untap during .. next)", 0.6},
    {"weaken", Tempo, R"(gets? -[\dx]+/-0|can't block this turn)", 0.4},
    {"threaten", Tempo, R"(gain control of .. until end of turn|until end of turn, gain control)", 1},
    {"counter", Answer, R"(counter (target|that) .*?spell)", 2},
    {"shatter", Answer, R"((destroy|exile) TARGET (artifact|noncreature)(?!s?,? (or )?creature))", 0.5},
    {"disenchant", Answer, R"((destroy|exile) TARGET (artifact,? (or )?)?enchantment)", 0.5},
    {"plummet", Answer, R"((destroy|damage to) .. creatures? with flying)", 0.6},
    {"discard", Cards, R"((opponent|player|they) discards? \w+|you choose a .. card from)", 0.2, 0.8, 3},
    {"draw", Cards, R"((?<!opponent |each player |would |controller |they |whenever you )\bdraws? (\w+ (additional )?cards?\b|cards equal|that many)(?!,? (then|and) discard|\. if you do, discard))", 0, 1.5, 4},
    {"dig", Cards, R"((look at|reveal|mill) .*put (?!.{0,12}(land|back)).* (into your hand|onto the battlefield)|mill .*return .. to your hand)", 1.5},
    {"impulse", Cards, R"(exiles? the top .*may (play|cast)|exile cards from the top .*(cast|play)|\bdiscover|^cascade)", 1.3},
    {"regrow", Cards, R"(return (?!~).*?cards? .. graveyard to (your|its owner's) hand)", 0.3, 1.1, 3},
    {"reanimate", Cards, R"((return|put) (?!~).*?cards? .. graveyards? (to|onto) the battlefield)", 2.5},
    {"recast", Cards, R"((cast|play) (?!~|this)[^.]*(from (your|a) graveyard|from the top of|without paying))", 1.5},
    {"trinket", Cards, R"(\binvestigate|create \w+ (clue|map|blood|lander|junk)|\blearn\b|\bexplores?\b|ring tempts|role token|venture into)", 0.9},
    {"loot", Select, R"(draws? \w+ cards?(,? then|,? and|\. if you do,) discard|\bconnives?)", 0.6},
    {"tutor", Select, R"(search your library for (?!.{0,25}(land|forest|plains|island|swamp|mountain)))", 0.8},
    {"scry", Select, R"(\b(scry|surveil) \w+)", 0.15, 0.15, 3},
    {"fetch", Mana, R"(search your library for .{0,25}(land|forest|plains|island|swamp|mountain)|\bland card .. (onto the battlefield|into your hand))", 1},
    {"treasure", Mana, R"(create \w+ (tapped )?(treasure|powerstone|gold))", 0, 0.6, 3},
    {"mana", Mana, R"(\badds? (\{[^ .]*|one|two|three|four|five|x|an ))", 0, 0.6, 5},
    {"energy", Mana, R"(\bget (\{e\})+)", 0.1, 0.25, 4},
    {"discount", Mana, R"(spells .. costs? \{\w\} less)", 0.6},
    {"clone", Bodies, R"(create .. tokens? that('s| are) (a )?cop|enters? .*as a copy|create [^./]*creature token)", 3},
    {"face-down", Bodies, R"(\b(manifest|cloak)|onto the battlefield face down)", 2},
    {"amass", Bodies, R"(\b(amass( \w+s)?|incubate) (\d|x))", 0.3, 0.8, 5},
    {"animate", Bodies, R"((becomes?|is) an? [\dx]+/[\dx]+|base power and toughness [3-9])", 1},
    {"return", Bodies, R"(return (~|it|this card) (from your graveyard )?to (the battlefield|your hand|its owner)|cast (~|this card) from your graveyard)", 1.2},
    {"grow", Counters, R"((put|with) \w+ (additional )?\+1/\+1 counters? on (~|it))", 0, 0.8, 4},
    {"boost", Counters, R"((put|distribute) \w+ \+1/\+1 counters? (on|among) (?!~|it|each (other )?creature))", 0.1, 0.9, 4},
    {"boost-all", Counters, R"(\+1/\+1 counters? on each (other )?creature)", 2.5},
    {"anthem", Team, R"(^(?!.*until end of turn)(other |attacking )?creatures you control get \+\d)", 2, 1, 3},
    {"lord", Team, R"(^(?!.*until end of turn)(?!(other |attacking )?creatures you).*you control gets? \+\d)", 1.2},
    {"rally", Team, R"(s (you control )?get \+[\dx].*until end of turn)", 0.7, 0.3, 3},
    {"grant", Team, R"(you control (have|gain) )", 0.6},
    {"trick", Pump, R"((target|that) .. gets? \+[\dx]+/.*until end of turn|until end of turn, .*target .. gets? \+)", 0.5, 0.1, 4},
    {"swell", Pump, R"((~|it) gets \+[\dx]+/.*until end of turn)", 0.2, 0.12, 4},
    {"bigger", Pump, R"(^(?!.*until end of turn).*\K(~|it) gets \+[\dx]+)", 0.3, 0.6, 3},
    {"wear", Pump, R"((equipped|enchanted) creature gets \+[\dx]+)", 0.6, 0.5, 6},
    {"attach", Pump, R"(attach (it|~|this) to)", 0.6},
    {"wings", Pump, R"(\b(gains?|has|have) .*?(flying|lifelink|double strike|deathtouch)|target .. can't be blocked)", 0.5},
    {"skill", Pump, R"(\b(gains?|has|have) .*?(first strike|menace|trample|vigilance|haste|reach))", 0.2},
    {"protect", Pump, R"(\b(gains?|has|have) .*?(hexproof|indestructible|protection)|shield counter|phases? out|regenerate)", 0.4},
    {"blink", Pump, R"(exile .*return (it|that card|them|those cards) to the battlefield)", 0.6},
    {"food", Life, R"(create \w+ food)", 0, 0.5, 3},
    {"life", Life, R"(gains? (\d+|x|that much) life|gain life equal)", 0.1, 0.2, 6},
    {"drain", Life, R"((opponent|player|they) loses? (\d+|x|that much) life)", 0.1, 0.3, 20},
    {"scorch", Life, R"(deals? (\d+|x|that much) damage to (each opponent|target (player|opponent)|that player|them))", 0.1, 0.3, 20},
    {"win", Other, R"(you win the game|(player|opponent) loses the game)", 12},
    {"turn", Other, R"(takes? \w+ extra turns?)", 0, 4, 3},
    {"fog", Other, R"(\bprevent )", 0.2},
    {"raze", Other, R"((destroy|exile) (target|all) (nonbasic )?land)", 0.5},
    {"mill", Other, R"(\bmills? )", 0.1},
    {"copy", Other, R"(\bcopy (target|that|it))", 0.5},
    {"untap", Other, R"(\buntap )", 0.2},
    {"hate", Other, R"(exile .. (from a|player's|opponent's|all|from a single) graveyards?|(players?|opponents?) can't|costs? \{\d\} more)", 0.1},
    {"pain", Cost, R"(you lose (\d+|x) life|damage to you\b|lose life equal)", -0.1, -0.15, 4},
    {"sacrifice", Cost, R"(^as an additional cost to cast this spell, (?!you may)|(^|, )(you may )?(sacrifice (a|an|another|two)|discard (a|two|your))\b)", -0.9},
    {"fleeting", Cost, R"((sacrifice|exile) (~|it|them|that token|those tokens)( unless| at (the beginning|end))|(^|, )sacrifice ~\.|^(vanishing|fading|echo|cumulative))", -1.2},
    {"gift", Cost, R"((its controller|opponent|that player|each player|its owner) (may )?(creates?|draws?|gains?|search(es)?)\b)", -0.8},
    {"clumsy", Cost, R"(^~ (can't (attack|block)|attacks each|doesn't untap|enters tapped|can (block|attack) only|can only))", -0.5},
    {"dwindle", Cost, R"(^~ (gets -[\dx]+/-|enters with \w+ -1/-1|isn't a creature))", -2},
};
// clang-format on

Pattern patternOf(const Gain& gain) {
    std::string pattern = replaceAll(std::string(gain.pattern), " .. ", R"([^.\n]*? )");
    pattern = replaceAll(pattern, "TARGET", R"((up to \w+ |another |two |any number of )?(other )?target)");
    return Pattern(replaceAll(pattern, "FOE",
                              R"((?!noncreature|[^.]{0,30}(cards?\b|you control|you own|with flying)))"
                              R"(([\w-]+,? ){0,4}(creatures?|permanents?))"));
}

/// Of each of the tokens in "create two 1/1 white Spirit creature tokens with flying".
float worthOfToken(std::string_view words) {
    const std::size_t slash = words.find('/');
    const auto sizeAt = [&](std::size_t first) {
        return parseInteger(words.substr(first, words.find_first_of(" /", first) - first)).value_or(3);
    };
    const int power = std::clamp(sizeAt(words.rfind(' ', slash) + 1), 0, 8);
    const int size = std::min(power + std::clamp(sizeAt(slash + 1), 0, 12), 12);
    // A 0/0 comes with counters.
    return 0.3F + (0.45F * (size == 0 ? 4 : size)) + (words.contains("flying") ? 0.3F + (0.3F * power) : 0);
}

} // namespace

std::span<const Gain> gains() {
    return kGains;
}

bool isConditional(std::string_view words) {
    static const Pattern condition(
        R"(\b(if (?!you do|able|it would|that creature would)|as long as|unless|during your))");
    return condition.isIn(words);
}

int amountIn(std::string_view words) {
    static const auto numerals = split("two three four five six seven eight nine ten", ' ');
    for (const std::string& word : splitRulesText(words)) {
        if (const auto numeral = std::ranges::find(numerals, word); numeral != numerals.end()) {
            return static_cast<int>(numeral - numerals.begin()) + 2;
        }
        if (word == "x" || word == "many" || word == "much" || word == "equal") {
            return 3;
        }
        if (const auto number = parseInteger(word)) {
            return std::min(*number, 99);
        }
    }
    return std::max<int>(std::ranges::count(words, '{'), 1);
}

std::vector<float> gainsIn(const std::string& effect) {
    static const auto patterns = mapped(kGains, patternOf);
    return mapped(kGains, [&](const Gain& gain) {
        const std::string words = patterns[&gain - kGains].firstMatchIn(effect);
        if (words.empty()) {
            return 0.F;
        }
        const std::string_view whole = effect;
        const std::size_t first = whole.find(words);
        const std::size_t end = first + words.size();
        const std::size_t sentence = whole.rfind(". ", first) + 1; // 0 if there is none.
        const float chance = isConditional(whole.substr(sentence, whole.find(". ", end) - sentence)) ? 0.55F : 1;
        const int repeats = whole.substr(end).starts_with(" for each") ? 2 : 1;
        if (gain.name == "token") {
            const int count = amountIn(words.substr(0, words.rfind(' ', words.find('/'))));
            return chance * std::min(count * repeats, 6) * worthOfToken(words);
        }
        return chance * (gain.base + (gain.each * std::min(amountIn(words) * repeats, gain.most)));
    });
}

} // namespace triptych::cards
