#include "core/games/explain/controls.h"

#include "core/common/mapped.h"
#include "core/games/explain/relations.h"
#include "core/games/graph/mechanics.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

using Phrase = std::pair<std::string_view, std::string_view>;
constexpr auto kActions = std::to_array<Phrase>({{"run", "run"},
                                                 {"jump", "jump"},
                                                 {"sprint", "sprint"},
                                                 {"high-jump", "hold to go higher"},
                                                 {"air-jump", "jump in mid-air"},
                                                 {"wall-jump", "jump off walls"},
                                                 {"glide", "glide"},
                                                 {"climb", "climb"},
                                                 {"shoot", "shoot"},
                                                 {"throw", "throw"}});
constexpr std::array<std::string_view, kButtonCount> kKeys{"←", "→", "↑", "↓", "Space", "Shift", "X", "C"};
constexpr Buttons kSideways = play::kLeft | play::kRight;

/// The buttons that make a rule fire. Left and Right count only alone: beside another, they merely aim it.
Buttons triggersOf(const Rule& rule) {
    Buttons buttons = 0;
    for (const Condition& condition : rule.conditions) {
        buttons |= bit(condition.button, condition.fact == Fact::Held || condition.fact == Fact::Pressed);
    }
    return (buttons & ~kSideways) != 0 ? buttons & ~kSideways : buttons;
}

/// For a rule that is part of no mechanic.
std::string_view plainAction(const GameGraph& game, RuleRef which) {
    const Rule& rule = game.rule(which);
    switch (topicOf(game, which)) {
    case Topic::Moving:
        return causes(rule, Change::AddX) || causes(rule, Change::SetX) || causes(rule, Change::Walk) ? "dash"
                                                                                                      : "slow down";
    case Topic::Jumping:
    case Topic::Riding:
        return "rise";
    case Topic::Falling:
        return "drop";
    case Topic::Climbing:
        return causes(rule, Change::StopClimbing) ? "let go" : "climb";
    case Topic::Attacking:
        return "attack";
    case Topic::Collecting:
        return "pick up";
    default:
        return "act";
    }
}

std::string actionOf(const GameGraph& game, std::span<const Mechanic> mechanics, Button button) {
    const NodeId player = game.player();
    const auto isTriggered = [&](RuleRef r) { return r.node == player && holds(triggersOf(game.rule(r)), button); };
    std::vector<std::string> actions;
    for (const Mechanic& mechanic : mechanics) {
        const auto* const phrase = std::ranges::find(kActions, mechanic.name, &Phrase::first);
        // A jump may also go higher because letting go cuts it short.
        const auto isCutShort = [&](RuleRef r) {
            return mechanic.name == "high-jump" &&
                   std::ranges::contains(game.rule(r).conditions, Condition{Fact::NotHeld, button});
        };
        if (phrase != kActions.end() &&
            (std::ranges::any_of(mechanic.rules, isTriggered) || std::ranges::any_of(mechanic.rules, isCutShort))) {
            actions.emplace_back(phrase->second);
        }
    }
    const bool climbs = std::ranges::contains(mechanics, "climb", &Mechanic::name);
    for (int index = 0; actions.empty() && index < std::ssize(game.nodes[player].rules); ++index) {
        if (const RuleRef rule{player, index};
            isTriggered(rule) && (climbs || topicOf(game, rule) != Topic::Climbing)) {
            actions.emplace_back(plainAction(game, rule));
        }
    }
    return join(actions, ", ");
}

} // namespace

std::vector<Control> controlsOf(const GameGraph& game) {
    const std::vector<Mechanic> mechanics = mechanicsOf(game);
    std::vector<Control> controls;
    for (int index = 0; game.player() != kNoNode && index < kButtonCount; ++index) {
        const auto button = static_cast<Button>(index);
        const std::string action = actionOf(game, mechanics, button);
        if (action.empty()) {
            continue;
        }
        if (controls.empty() || controls.back().action != action) {
            controls.push_back({.action = action});
        }
        controls.back().buttons |= bit(button);
        controls.back().keys += (controls.back().keys.empty() ? "" : " ") + std::string(kKeys.at(index));
    }
    return controls;
}

std::string inOneLine(std::span<const Control> controls) {
    return join(mapped(controls, [](const Control& c) { return c.keys + ' ' + c.action; }), " · ");
}

} // namespace triptych::games
