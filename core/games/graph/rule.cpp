#include "core/games/graph/rule.h"

#include <algorithm>
#include <array>
#include <utility>

namespace triptych::games {
namespace {

// Both tables are in the order of their enums.
constexpr auto kFacts = std::to_array<Word>({
    {"held", "{button} is held"},
    {"not_held", "{button} is not held"},
    {"pressed", "{button} is pressed"},
    {"climbing", "{it} is climbing"},
    {"not_climbing", "{it} is not climbing"},
    {"wider_than", "{it} is in a pose wider than {n}", Unit::Pixels},
    {"at_level_side", "{it} reaches a side of the level"},
    {"at_level_bottom", "{it} reaches the bottom of the level"},
    {"below_level", "{it} falls out of the level"},
    {"standing", "{it} stands on something"},
    {"airborne", "{it} is in the air"},
    {"facing_wall", "{it} meets a wall"},
    {"facing_ledge", "{it} comes to a ledge"},
    {"at_ladder", "{it} is at something climbable"},
    {"not_at_ladder", "{it} has nothing to climb"},
    {"touches", "{it} touches {other}"},
    {"lands_on", "{it} lands on {other}"},
    {"bumps_into", "{it} bumps into {other}"},
    {"none_left", "no {other} is left"},
    {"player_near", "the player is within {n} of {it}", Unit::Pixels},
    {"player_level", "the player is level with {it}, give or take {n}", Unit::Pixels},
    {"run_into", "something runs into {it}"},
    {"landed_on", "something lands on {it}"},
    {"overlapped", "something is in front of {it}"},
    {"moving_left", "{it} is moving left"},
    {"moving_right", "{it} is moving right"},
    {"rising", "{it} is rising"},
    {"falling", "{it} is falling"},
    {"just_hurt", "{it} has just been hurt"},
    {"invulnerable", "{it} cannot be hurt"},
    {"defeated", "{it} is defeated"},
    {"form_at_least", "{it} has reached {n}", Unit::Form},
    {"form_under", "{it} has not reached {n}", Unit::Form},
    {"score_at_least", "the score has reached {n}", Unit::Points},
    {"off_centre_x", "{it} is over {n} left or right of the screen's centre", Unit::Pixels},
    {"off_centre_y", "{it} is over {n} above or below the screen's centre", Unit::Pixels},
    {"timer_under", "the timer of {it} is under {n}", Unit::Ticks},
    {"timer_over", "the timer of {it} is over {n}", Unit::Ticks},
    {"reloaded", "{it} has sent nothing out for {n}", Unit::Ticks},
    {"random", "a chance of {n} comes up", Unit::Chance},
});
static_assert(kFacts.size() == std::to_underlying(Fact::Random) + 1);

constexpr auto kChanges = std::to_array<Word>({
    {"start_climbing", "{it} starts climbing"},
    {"stop_climbing", "{it} lets go"},
    {"turn", "{it} turns round"},
    {"face_player", "{it} faces the player"},
    {"scale_x", "{its} horizontal speed is multiplied by {n}", Unit::Factor},
    {"scale_y", "{its} vertical speed is multiplied by {n}", Unit::Factor},
    {"brake", "{it} slows down by {n}", Unit::Acceleration},
    {"add_x", "{its} horizontal speed changes by {n}", Unit::Acceleration},
    {"add_y", "{its} vertical speed changes by {n}", Unit::Acceleration},
    {"set_x", "{its} horizontal speed becomes {n}", Unit::Speed},
    {"set_y", "{its} vertical speed becomes {n}", Unit::Speed},
    {"walk", "{it} moves forward at {n}", Unit::Speed},
    {"chase_y", "{it} moves up or down towards the player at {n}", Unit::Speed},
    {"cap_x", "{its} horizontal speed is at most {n}", Unit::Speed},
    {"cap_fall", "{it} falls no faster than {n}", Unit::Speed},
    {"recoil", "{it} is knocked back at {n}", Unit::Speed},
    {"restart_timer", "{its} timer restarts"},
    {"shield", "{it} cannot be hurt for {n}", Unit::Ticks},
    {"stun", "{it} ignores the buttons for {n}", Unit::Ticks},
    {"power_up", "{it} powers up to {n}", Unit::Form},
    {"heal", "{it} regains {n}", Unit::Hits},
    {"hurt", "{it} loses {n}", Unit::Hits},
    {"grow", "{it} is {n} taller", Unit::Pixels},
    {"spawn", "{it} sends out {other}"},
    {"strike", "{other} loses {n}", Unit::Hits},
    {"remove", "{other} disappears"},
    {"score", "the score rises by {n}", Unit::Points},
    {"win", "the level is won"},
    {"vanish", "{it} is gone"},
    {"follow_x", "the camera follows sideways"},
    {"follow_y", "the camera follows up and down"},
    {"stay_inside", "{it} stops there"},
    {"ride", "{it} rides along"},
    {"endure", "{it} has {n}", Unit::Hits},
    {"block", "{it} blocks the way"},
    {"carry", "{it} holds that up"},
    {"carry_at_top", "{it} holds that up, if there is nothing to climb above"},
    {"offer_grip", "{it} can be climbed"},
    {"rise_right", "{it} is a slope that rises to the right"},
    {"rise_left", "{it} is a slope that rises to the left"},
});
static_assert(kChanges.size() == std::to_underlying(Change::RiseLeft) + 1);

constexpr std::array<std::string_view, kButtonCount> kButtons{"Left", "Right", "Up",    "Down",
                                                              "Jump", "Run",   "Shoot", "Action"};

} // namespace

std::string_view buttonName(Button button) {
    return kButtons.at(std::to_underlying(button));
}
std::span<const Word> factWords() {
    return kFacts;
}
std::span<const Word> changeWords() {
    return kChanges;
}
const Word& wordFor(Fact fact) {
    return kFacts.at(std::to_underlying(fact));
}
const Word& wordFor(Change change) {
    return kChanges.at(std::to_underlying(change));
}

std::string signature(const Rule& rule) {
    std::string text;
    const auto append = [&text](const Word& word, Button button, NodeId other) {
        text += word.key;
        if (word.takesButton()) {
            text += buttonName(button);
        }
        if (word.takesNode()) {
            text += std::to_string(other);
        }
        text += ' ';
    };
    for (const Condition& condition : rule.conditions) {
        append(wordFor(condition.fact), condition.button, condition.other);
    }
    for (const Effect& effect : rule.effects) {
        append(wordFor(effect.change), Button::Left, effect.other);
    }
    return text;
}

std::vector<RuleNumber> numbersOf(Rule& rule) {
    std::vector<RuleNumber> numbers;
    for (Condition& condition : rule.conditions) {
        if (const Word& word = wordFor(condition.fact); word.unit != Unit::None) {
            numbers.push_back({&condition.value, &word});
        }
    }
    for (Effect& effect : rule.effects) {
        if (const Word& word = wordFor(effect.change); word.unit != Unit::None) {
            numbers.push_back({&effect.value, &word});
        }
    }
    return numbers;
}

bool causes(const Rule& rule, Change change) {
    return std::ranges::contains(rule.effects, change, &Effect::change);
}
bool asks(const Rule& rule, Fact fact) {
    return std::ranges::contains(rule.conditions, fact, &Condition::fact);
}
bool harms(const Rule& rule) {
    return causes(rule, Change::Hurt) || causes(rule, Change::Vanish);
}

} // namespace triptych::games
