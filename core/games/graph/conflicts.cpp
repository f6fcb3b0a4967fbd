#include "core/games/graph/conflicts.h"

#include "core/games/graph/mechanics.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace triptych::games {
namespace {

using enum Change;

bool isMeeting(const Condition& condition) {
    return condition.fact == Fact::Touches || condition.fact == Fact::LandsOn || condition.fact == Fact::BumpsInto;
}

/// Whether one condition holds at about the moments at which the other does.
bool goTogether(const Condition& a, const Condition& b) {
    const auto isPush = [](const Condition& c) { return c.fact == Fact::Held || c.fact == Fact::Pressed; };
    if (isMeeting(a) && isMeeting(b)) {
        return a.other == b.other && (a.fact == b.fact || a.fact == Fact::Touches || b.fact == Fact::Touches);
    }
    return a == b || (isPush(a) && isPush(b) && a.button == b.button);
}

bool fireTogether(const Rule& a, const Rule& b) {
    const auto covers = [](const Rule& one, const Rule& other) {
        return std::ranges::all_of(other.conditions, [&](const Condition& wanted) {
            return wanted.fact == Fact::NotClimbing ||
                   std::ranges::any_of(one.conditions, [&](const Condition& c) { return goTogether(c, wanted); });
        });
    };
    return covers(a, b) && covers(b, a);
}

NodeId partnerOf(const Rule& rule) {
    const auto found = std::ranges::find_if(rule.conditions, isMeeting);
    return found == rule.conditions.end() ? kNoNode : found->other;
}

bool setsOtherwise(const Rule& a, const Rule& b, Change change) {
    const auto first = std::ranges::find(a.effects, change, &Effect::change);
    const auto second = std::ranges::find(b.effects, change, &Effect::change);
    return first != a.effects.end() && second != b.effects.end() && first->value != second->value;
}

/// For rules that fire together on meeting something.
std::optional<std::string> clashOnMeeting(const Node& owner, const Node& other, const Rule& a, const Rule& b) {
    if (causes(a, Remove) && causes(b, Strike)) {
        return fmt::format("{} both removes {} outright and takes hit points from it.", owner.name, other.name);
    }
    if (owner.role != Role::Player) {
        return std::nullopt;
    }
    if (causes(a, Vanish) && causes(b, Hurt)) {
        return fmt::format("{} both kills {} outright and costs it hit points.", other.name, owner.name);
    }
    const bool gains = causes(b, Remove) || causes(b, Strike) || causes(b, Ride) || causes(b, PowerUp);
    if (harms(a) && !harms(b) && gains && other.role != Role::Shot) {
        const std::string_view deed = causes(b, Ride) ? "rides" : (asks(b, Fact::LandsOn) ? "stomps" : "takes");
        return fmt::format("{} is hurt by {} at the very moment that it {} it.", owner.name, other.name, deed);
    }
    return std::nullopt;
}

/// It is asked both ways round.
std::optional<std::string> clash(const GameGraph& game, const Node& owner, const Rule& a, const Rule& b) {
    const NodeId partner = partnerOf(a);
    const bool meets = partner >= 0 && partner < game.nodeCount();
    const auto sendsIt = [partner](const Effect& effect) { return effect.change == Spawn && effect.other == partner; };
    if (meets && owner.role == Role::Player && harms(a) && std::ranges::any_of(b.effects, sendsIt)) {
        return fmt::format("{} is hurt by {}, which it sends out itself.", owner.name, game.nodes[partner].name);
    }
    if (causes(a, RiseRight) && causes(b, RiseLeft)) {
        return fmt::format("{} rises both to the left and to the right.", owner.name);
    }
    if ((causes(a, RiseRight) || causes(a, RiseLeft)) && causes(b, Block)) {
        return fmt::format("{} is both a slope and a wall.", owner.name);
    }
    if (causes(a, StayInside) && asks(a, Fact::AtLevelBottom) && asks(b, Fact::BelowLevel) && harms(b)) {
        return fmt::format("{} is lost if it falls out of the level, but the level's bottom stops it.", owner.name);
    }
    if (!fireTogether(a, b)) {
        return std::nullopt;
    }
    for (const Change change : {SetX, SetY, Walk}) {
        if (setsOtherwise(a, b, change)) {
            return fmt::format("Two rules give {} different {} speeds at the same moment, and only the later counts.",
                               owner.name, change == SetY ? "vertical" : "horizontal");
        }
    }
    if (causes(a, StartClimbing) && causes(b, StopClimbing)) {
        return fmt::format("{} starts climbing and lets go at the same moment.", owner.name);
    }
    return meets ? clashOnMeeting(owner, game.nodes[partner], a, b) : std::nullopt;
}

/// How much of a game is left without one rule.
std::size_t worthWithout(const GameGraph& game, RuleRef lost) {
    GameGraph rest;
    for (const Node& node : game.nodes) {
        rest.nodes.push_back({.role = node.role, .rules = node.rules});
    }
    std::vector<Rule>& rules = rest.nodes[lost.node].rules;
    // Hit points mean nothing beside what kills outright, nor pits beside a floor under the level.
    const Rule& rule = rules[lost.rule];
    const bool overruled = causes(rule, StayInside) || (causes(rule, Vanish) && partnerOf(rule) != kNoNode);
    rules.erase(rules.begin() + lost.rule);
    return 4 * mechanicsOf(rest).size() + 2 * harmfulThings(rest).size() + (overruled ? 1 : 0);
}

} // namespace

std::vector<Conflict> conflictsOf(const GameGraph& game) {
    constexpr std::size_t kMostConflicts = 100;
    std::vector<Conflict> conflicts;
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        const Node& node = game.nodes[id];
        for (int later = 1; later < std::ssize(node.rules); ++later) {
            for (int earlier = 0; earlier < later && conflicts.size() < kMostConflicts; ++earlier) {
                const Rule& a = node.rules[earlier];
                const Rule& b = node.rules[later];
                if (auto words = clash(game, node, a, b).or_else([&] { return clash(game, node, b, a); })) {
                    Conflict& found = conflicts.emplace_back(RuleRef{id, earlier}, RuleRef{id, later}, *words);
                    if (worthWithout(game, found.first) > worthWithout(game, found.second)) {
                        std::swap(found.first, found.second);
                    }
                }
            }
        }
    }
    return conflicts;
}

} // namespace triptych::games
