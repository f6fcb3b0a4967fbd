// What cards do, told from their wording by hand-written patterns.
// The judge's tables count them, so a new one needs a new judge.

#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/mana_cost.h"
#include "core/cards/pattern.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards {
namespace {

struct Wording {
    Effect effect;
    /// Searched for in outlineOf(). " .. " skips any words of one sentence.
    std::string_view pattern;
};

// clang-format off
constexpr Wording kWordings[]{
    {{"removal", true, "destroy target|exile target|any target|types=Instant;text=Destroy target|types=Instant;text=Exile target"
      "|types=Instant;text=~ deals;target creature|types=Enchantment;subtypes=Aura;or block|types=Sorcery;fights",
      R"(removal|kill spell|\b(kills?|destroys?|exiles?|removes?|murders?|gets rid of|answers?) (an? |one |target |any )?(\w+ ){0,2}(creature|threat|blocker|attacker|permanent)\b|(kills?|destroys?|exiles?) (?!all|every)(\w+ )?creatures|shrinks?)"},
     R"((destroy|exile) (up to \w+ |another |two )?(other )?target (?!.{0,30}(card|you control|you own|with flying))([\w-]+,? ){0,4}(creature|nonland permanent|permanent)(?!.*\breturn))"
     R"(|deals? ([2-9]|\d\d|x) damage to (any target|(up to one )?target (\w+ ){0,3}creature(?! you control| with flying))|target creature .. gets -[\dx]+/-[2-9x])"
     R"(|(fights|deals damage equal to its power to) (up to one |another )?target creature|enchanted (creature|permanent) (can't attack or block|doesn't untap|gets -\d/-[2-9]))"},
    {{"sweeper", true, "types=Sorcery;destroy all|types=Sorcery;all creatures|types=Sorcery;each creature;damage",
      R"(sweeper|wrath|wipes?\b|mass removal|clears? the (board|battlefield)|\b(kills?|destroys?|exiles?) (all|every)\w*( \w+ creatures| creatures?|$))"},
     R"((destroy|exile) (all|each) (other |nontoken |nonland |tapped |non-?\w+ )?(creatures?|permanents?)(?! (cards?|you control|tokens|blocking|blocked|with flying|that))|deals ([2-9]|\d\d|x) damage to each (other )?creature(?! (with flying|you control|block))|(all( other)? creatures|creatures your opponents control|each creature) gets? -[\dx]+/-[2-9x])"},
    {{"counterspell", true, "types=Instant;counter target",
      R"(counter ?spell|counter ?magic|counters? (an? |target |the )?(\w+ )?spell|\b(soft|hard) counter|negates?|(stops?|cancels?) (an? )?(\w+ )?spell)"},
     R"(counter target (?!.{0,20}ability)([\w-]+,? ){0,5}spell(?! that targets| you control))"},
    {{"card-draw", true, "draw two|draw three|types=Sorcery;draw two|types=Instant;draw two",
      R"(card.draw|card advantage|draw spell|refills?)"},
     R"((?<!opponent |each player |you |would )draws? (two|three|four|x|that many) cards(?!,? (then|and) (discard|put) (two|three|that))|you draw (two|three|x) cards|draw (cards equal|a card for each)|^(whenever|at the beginning|when ~ enters|[^:\n]*\{t\}:)(?!.*(discard|sacrifice)).*(, |: |you may |you )draw a card)"},
    {{"ramp", true, "types=Creature;text={T}: Add|types=Artifact;subtypes=;text={T}: Add|types=Sorcery;text=Search your library for;battlefield tapped|basic land;onto",
      R"(\bramps?\b|mana (dork|rock|elf|creature|accel\w*)|accelerat|(makes?|adds?|produces?|taps? for|extra|more) (\w+ )?mana|(fetch|find|search)\w* (for |out )?(an? |two )?(\w+ )?lands?)"},
     R"((?<!\}, )\{t\}: add |search your library for .. (land|forest) cards?\b .. onto the battlefield|play an additional land|adds an additional)"},
    {{"combat-trick", true, "types=Instant;text=Target creature gets +|types=Instant;text=Target creature you control gets +",
      R"(trick|pump spell|wins? (a )?combat)"},
     R"(\Ainstant(?s:.*)target (\w+ ){0,3}creature (you control )?gets \+[1-9x]\d?/\+[\dx] .. until end of turn)"},
    {{"token-maker", true, "create a|create two|types=Sorcery;text=Create two|types=Creature;text=When ~ enters, create a 1/1",
      R"(token.maker|\btokens?\b|go(es|ing)? wide|\barmy\b|swarm|spawns?|summons?)"},
     R"((?<!controller |opponent |player )creates? .. creature tokens?)"},
    {{"dual-land", true, "types=Land;subtypes=;text=~ enters tapped;or|types=Land;subtypes=;text=~ enters tapped unless;or"
      "|types=Land;subtypes=;manaCost=;manaValue=0;text=~ enters tapped.\n{T}: Add {$1} or {$2}",
      R"(dual|tapland|tap land|land .*(two|both) colou?rs|two.colou?r land)"},
     R"(\Aland(?s:.*): add \{[wubrg]\} or \{[wubrg]\}( to your mana pool)?\.)"},
    {{"finisher", true, "types=Creature;power=5;flying|types=Creature;power=6;flying|types=Creature;power=6;trample|types=Creature;power=7;trample",
      R"(finisher|\bbomb\b|game.end|(ends?|wins?|closes?( out)?|finish\w*) the game|top.end|win con)"},
     R"(\A[^\n]*creature[^\n]* ([5-9]|\d\d)/\d+ @([5-9]|\d\d)\n(?!(?s:.*)defender)((?s:.*)\n)?([\w ]+, )*(flying|trample|double strike|menace|~ can't be blocked\.)|you win the game|creatures you control get \+[3-9x]/\+[3-9x] and gain .. trample)"},
    {{"burn", true, "types=Instant;text=~ deals|types=Sorcery;text=~ deals|deals;any target",
      R"(\bburns?\b|\bbolt\b|\bshock\b|direct damage|\bping(s|er)?\b|zaps?\b|shoots?|fireball)"},
     R"(deals [\dx]+ damage to (any target|target (player|opponent|creature)|each opponent))"},
    {{"discard", true, "opponent discards|player discards",
      R"(hand (disruption|attack)|discard spell|(opponents?|them|players?) (to )?discards?|strips?\b|\bdiscards?\b(?! (outlet|a card to|to|cards to)))"},
     R"((opponent|target player|that player|each player|defending player) discards)"},
    {{"lifegain", true, "you gain",
      R"((?<!for |about )life.?gain(?! payoff| matters)|(?<!you )gains? (you )?(\w+ )?life|\bheal(s|er|ing)?\b)"},
     R"(you (may )?gain ([\dx]+ life|life equal|that much life))"},
    {{"recursion", true, "return target;graveyard",
      R"(recursion|recurs?\b|regrow|(gets?|brings?|returns?|buys?) .*back|returns? .*graveyard)"},
     R"(return (up to \w+ |another )?target .. from your graveyard to (your hand|the battlefield))"},
    {{"bounce", true, "return target;owner's hand",
      R"(bounces?|unsummon|tempo|returns? .*(to (its|their) owner|(creature|permanent)s? to (\w+ )?hand))"},
     R"(return (up to \w+ |another )?(other )?target (?!.{0,25}you control)\w+ .. to (its|their) owner'?s'? hands?)"},
    {{"tutor", true, "search your",
      R"(tutors?|search\w* (your|the) (library|deck))"},
     R"(search your library for (?!.{0,25}(land|forest|plains|named)))"},
    {{"anthem", true, "text=Other creatures you control get +|text=Creatures you control get +",
      R"(anthem|\blord\b|(pumps?|buffs?|boosts?|strengthens?) (your|the|all|other|my)( whole)? (team|army|creatures|\w+s\b))"},
     R"(^(other )?([\w-]+ ){1,3}you control get \+\d/\+\d(?!.*until))"},
    {{"mill", true, "mills",
      R"(\bmill(s|ing|er)?\b)"},
     R"(\bmills? )"},
    {{"reanimation", false, "creature card;the battlefield",
      R"(reanimat|resurrect|raises? the dead|brings? (a |your )?(dead )?creatures? back|graveyard (to|onto) the battlefield)"},
     R"((return|put) target .. creature card .. graveyard (to|onto) the battlefield)"},
    {{"returns-itself", false, "types=Creature;your graveyard;return",
      R"((comes?|coming|keeps? coming|returns?|rises?) (back|from the (dead|grave\w*))|recursive|won't stay dead|refuses to die)"},
     R"(return ~ from your graveyard|when ~ dies, return it|^(undying|persist|unearth|escape—)|cast ~ from your graveyard)"},
    {{"punishes-attackers", false, "types=Creature;text=Whenever ~ blocks a creature,|text=Whenever a creature attacks you",
      R"((punish|deter|discourag|hurt|damag|tax|harm)\w* (\w+ ){0,3}attack|thorns|when(ever)? it blocks)"},
     R"(whenever (a creature attacks you|~ blocks a creature)|when(ever)? ~ blocks, .. (damage|destroy)|damage to (target|each) attacking|can't attack you .. unless)"},
    {{"defends", false, "types=Creature;text=Defender\n",
      R"(\bwall\b|defensive|defender|\bblocker\b|holds? the ground)"},
     R"(^([\w ]+, )*defender)"},
    {{"evades", false, "types=Creature;text=~ can't be blocked.\n",
      R"(unblockable|evasi|can't be blocked|hard to block|sneak|slips?\b)"},
     R"(can't be blocked( this turn)?\.)"},
    {{"flies", false, "types=Creature;text=Flying\n",
      R"(^(?!.*\b(gives?|grants?)\b).*\K\b(?<!against |kills |destroys |hates |blocks |anti-)(fl[iy]er|flying|flies|winged)\b)"},
     R"(^([\w ]+, )*flying(,|$))"},
    {{"hates-fliers", false, "with flying",
      R"((against|kills?|destroys?|hates?|blocks?|stops?|punish\w*|shoots? down|anti).(\w+ )?(fl[iy]ers|flying|air))"},
     R"((destroy|damage to) .. creatures? with flying|^([\w ]+, )*reach(,|$))"},
    {{"on-entering", false, "types=Creature;text=When ~ enters,",
      R"(\betb\b|when it (enters|arrives|comes into)|enters.the.battlefield|on (entry|arrival))"},
     R"(^when ~ enters)"},
    {{"on-dying", false, "types=Creature;text=When ~ dies,",
      R"(death trigger|when it (dies|is killed)|on death|leaves? (\w+ ){0,3}behind)"},
     R"(^when ~ dies)"},
    {{"on-attacking", false, "types=Creature;text=Whenever ~ attacks,",
      R"(attack trigger|when(ever)? (it|you) attacks?|rewards? (\w+ ){0,2}(attack|aggress))"},
     R"(whenever (~ attacks|you attack))"},
    {{"on-hitting", false, "types=Creature;text=Whenever ~ deals combat damage to a player,",
      R"(saboteur|connects?|when(ever)? it (hits|deals (combat )?damage))"},
     R"(deals combat damage to a player)"},
    {{"on-deaths", false, "types=Creature;text=Whenever another creature you control dies,|types=Enchantment;text=Whenever a creature you control dies,",
      R"(aristocrat|(creatures?|others|things|allies) (\w+ ){0,2}(die|dies|dying)\b|morbid|(feeds? on|from) death)"},
     R"(whenever .. (another|a) ([\w-]+ ){0,2}creature (you control |an opponent controls )?dies)"},
    {{"on-spells", false, "types=Creature;text=Whenever you cast an instant or sorcery spell,|types=Enchantment;text=Whenever you cast an instant or sorcery spell,|types=Creature;text=Whenever you cast a noncreature spell,",
      R"(spell.?sling|spells.matter|(cast|casting|for|about|rewards?|loves?) (\w+ )?(spells|instants|sorceries))"},
     R"(whenever you cast (or copy )?(an instant or sorcery|a noncreature) spell)"},
    {{"on-lands", false, "types=Creature;text=Whenever a land you control enters,|types=Enchantment;text=Whenever a land you control enters,",
      R"(landfall|lands.matter|land drops?|(play|playing|for|about) (an? )?lands?\b|lands? enters?)"},
     R"(whenever a land (you control )?enters)"},
    {{"on-lifegain", false, "types=Creature;text=Whenever you gain life,|types=Enchantment;text=Whenever you gain life,",
      R"(life.?gain (payoff|matters)|(when(ever)? you|rewards?( you for)?|for|about) (gain(ing)? life|life.?gain))"},
     R"(whenever you gain life|if you gained .. life)"},
    {{"on-drawing", false, "types=Creature;text=Whenever you draw|types=Enchantment;text=Whenever you draw",
      R"((when(ever)? you|rewards?( you for)?|for) draw(ing)?)"},
     R"(whenever you draw )"},
    {{"likes-artifacts", false, "types=Creature;text=Whenever an artifact you control enters,|types=Enchantment;text=Whenever an artifact you control enters,|artifacts you",
      R"(artifacts?.(matters?|payoff|synergy)|(about|rewards?|loves?|for|with|each) (\w+ )?artifacts)"},
     R"(whenever (an|another) artifact .. enters|whenever you cast an artifact|artifacts? you control|you control .. artifacts?|affinity for artifacts)"},
    {{"likes-enchantments", false, "types=Creature;text=Whenever you cast an enchantment spell,|enchantments you",
      R"(enchantress|constellation|enchantments?.(matters?|payoff)|(about|rewards?|loves?|for|with) (\w+ )?enchantments)"},
     R"(whenever .. enchantment .. enters|whenever you cast an enchantment|enchantments? you control)"},
    {{"likes-graveyard", false, "for each;your graveyard",
      R"(graveyard.(matters?|payoff)|(about|with|on|uses?|for) (\w+ ){0,3}graveyard)"},
     R"((for each|number of|or more) .. in your graveyard)"},
    {{"hates-graveyard", false, "exile;a graveyard|exile;player's graveyard",
      R"(graveyard hate|(hates?|exiles?|eats?|empties|against) (\w+ ){0,3}graveyards?)"},
     R"(exile .. (from a|player's|opponent's|all) graveyards?)"},
    {{"hates-artifacts", false, "target artifact;destroy",
      R"(artifact (hate|removal)|disenchant|naturalize|(destroys?|breaks?|smash\w*|removes?|shatters?) (an? )?artifacts?)"},
     R"((destroy|exile) (up to one )?target artifact)"},
    {{"hates-enchantments", false, "target enchantment;destroy",
      R"(enchantment (hate|removal)|(destroys?|breaks?|removes?) (an? )?enchantments?)"},
     R"((destroy|exile) (up to one )?target (artifact or )?enchantment)"},
    {{"hates-lands", false, "target land;destroy",
      R"(land destruction|(destroys?|blows? up) (an? )?lands?)"},
     R"(destroy target (nonbasic )?land)"},
    {{"sacrifices", false, "sacrifice another",
      R"(sac(rifice)? outlet|(sacrific|eat|devour)\w* (your |other |own |its |an? |another )*(creatures?|allies|minions))"},
     R"(sacrifice (a|another) creature)"},
    {{"edict", false, "opponent sacrifices|player sacrifices",
      R"(edict|(opponents?|them|players?) (to )?sacrifices?)"},
     R"((opponent|player) sacrifices (a|two) )"},
    {{"drains", false, "opponent loses;you gain",
      R"(drains?|siphons?|leech|steals? life|sucks?)"},
     R"((loses [\dx]+ life|deals [\dx]+ damage) .. and you gain)"},
    {{"grows", false, "types=Creature;counter on;put a",
      R"(\bgrows?\b|growing|gets? (bigger|stronger|larger)|snowball)"},
     R"(put (a|two) \+1/\+1 counters? on ~)"},
    {{"gives-counters", false, "counter on",
      R"(\+1/\+1 counters?|\bcounters on)"},
     R"((put|distribute) .. \+1/\+1 counters? (on|among) (?!~|it))"},
    {{"pumps-team", false, "control get",
      R"(overrun|rall(y|ies)|team pump|alpha strike)"},
     R"(creatures you control get \+.*until end of turn)"},
    {{"taps-down", false, "tap target",
      R"(tapper|freez|frost|stuns?\b|\btaps? (down|an? |target|opposing|enemy|creatures)|locks? down)"},
     R"(\btap (up to \w+ )?target (\w+ )?(creature|permanent)|tap enchanted)"},
    {{"untaps", false, "untap target",
      R"(untaps?\b)"},
     R"(untap (up to \w+ |another )?(target|all))"},
    {{"steals", false, "gain control|types=Enchantment;subtypes=Aura;control enchanted",
      R"(steals? (?!life)|theft|mind control|threaten|(takes?|gains?) control|borrows?)"},
     R"(gain control of|you control enchanted)"},
    {{"copies", false, "copy",
      R"(\bcop(y|ies)\b|clones?|duplicates?|mimics?)"},
     R"(\bcopy (of|target|that|it))"},
    {{"blinks", false, "then return",
      R"(blinks?|flickers?)"},
     R"(exile .. (creature|permanent).*return (it|that card|them|those cards) to the battlefield)"},
    {{"protects", false, "indestructible;gains|hexproof;gains",
      R"(protects?|saves? (an?|your|one)|shields?|keeps? .*(alive|safe))"},
     R"((creatures?|permanents?|it) .. (gains?|have) .. (hexproof|indestructible|protection from))"},
    {{"resilient", false, "types=Creature;text=Hexproof\n|types=Creature;text=Indestructible\n|types=Creature;ward",
      R"(hard to (kill|remove)|resilient|can't be (killed|targeted)|unkillable)"},
     R"(^([\w ]+, )*(hexproof|indestructible|ward)\b|regenerate ~)"},
    {{"prevents", false, "types=Instant;text=Prevent all combat damage|types=Instant;prevent all",
      R"(\bfog\b|prevents? (\w+ ){0,2}damage)"},
     R"(prevent (all|the next))"},
    {{"fights", false, "fights",
      R"(\bfights?\b|\bbites?\b)"},
     R"(\bfights? |deals damage equal to its power to)"},
    {{"loots", false, "then discard",
      R"(\bloot|rummag|filters? (your )?(hand|cards))"},
     R"(draw .. cards?, then discard|discard a card(:|\. if you do,) draw)"},
    {{"selects", false, "scry|surveil|look at",
      R"(selection|smooths?|\bdigs?\b|top of (your|the) (library|deck)|(sees?|predicts?) the future)"},
     R"(\b(scry|surveil) \d|look at the top)"},
    {{"cantrip", false, "draw a",
      R"(cantrip|replaces itself)"},
     R"((^|\. |when ~ enters, )draw a card\.)"},
    {{"treasure", false, "treasure",
      R"(treasures?|\bgold\b|plunder)"},
     R"(create .. treasure token)"},
    {{"discounts", false, "less to",
      R"(cheaper|discount|costs? less|cost reduc|reduces? (the )?costs?)"},
     R"(costs? \{\d\} less)"},
    {{"taxes", false, "more to",
      R"(\btax(es)?\b(?! attack)|costs? more|more expensive|\bstax\b|hate ?bear)"},
     R"(costs? \{\d\} more|(players?|opponents?) can't (cast|activate|search))"},
    {{"pays-life", false, "you lose",
      R"((pays?|paying|costs?( you)?|spends?|trades?) (\w+ )?life|at a (price|cost)|drawback|hurts? you)"},
     R"(pay [\dx]+ life|you lose [\dx]+ life)"},
    {{"extra-turn", false, "extra turn",
      R"((extra|another|additional) turn|time walk)"},
     R"(take an extra turn)"},
    {{"hasty", false, "types=Creature;text=Haste\n",
      R"(^(?!.*\b(gives?|grants?)\b).*\K\bhast(e|y)|aggressive|aggro|\bfast\b|attacks? (right away|immediately|at once))"},
     R"(^([\w ]+, )*haste(,|$))"},
    {{"modal", false, "choose one",
      R"(modal|charm|\bmodes\b|choice of|flexible)"},
     R"(choose (one|two) .. —)"},
    {{"draws", false, "draw", R"((?<!you |card |card-)\bdraws?\b(?! spell)|lets you draw)"},
     R"((?<!whenever you |would )draws? .. cards?\b|draw cards)"},
    {{"spell", false, "types=Instant|types=Sorcery", R"(^((?!that|which|who|with|when)[\w-]+ ){0,4}spell\b)"},
     R"(\A(instant|sorcery))"},
    {{"cheap", false, "manaValue=1|manaValue=2", R"(\bcheap\b|(one|two|1|2).drop|\bearly\b(?! game)|^(an? )?(small|little|tiny)\b)"},
     R"(\A.*@[0-2]$)"},
    {{"dear", false, "manaValue=6|manaValue=7", R"((?<!more )\b(expensive|costly)\b|^(an? )?(big|huge|large|massive|enormous)\b|fatty)"},
     R"(\A.*@([5-9]|\d\d)$)"},
};
// clang-format on

/// "creature wall 0/4 @3", then the rules text without the abilities that it grants in quotation marks.
std::string outlineOf(const Face& face) {
    constexpr std::size_t kLongestText = 1500; // Some patterns take time by the square of the length.
    return toLower(fmt::format("{} {} {}/{} @{}\n", face[key::kTypes], face[key::kSubtypes], face[key::kPower],
                               face[key::kToughness], manaValueOf(face[key::kManaCost]))) +
           join(Lines(face).own, "\n").substr(0, kLongestText);
}

} // namespace

std::span<const Effect> MagicRules::effects() const {
    static const auto effects = mapped(kWordings, &Wording::effect);
    return effects;
}

std::vector<const Effect*> MagicRules::effectsOf(const Face& face) const {
    static const auto patterns = mapped(kWordings, [](const Wording& wording) {
        return Pattern(replaceAll(std::string(wording.pattern), " .. ", R"([^.\n]*? )"));
    });
    const std::string outline = outlineOf(face);
    std::vector<const Effect*> found;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        const Effect& effect = effects()[index];
        const bool isOrdinaryLand = effect.name == "ramp" && face.hasWord(key::kTypes, "Land");
        if (patterns[index].isIn(outline) && !isOrdinaryLand) {
            found.push_back(&effect);
        }
    }
    return found;
}

} // namespace triptych::cards
