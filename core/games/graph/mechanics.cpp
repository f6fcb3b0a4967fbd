#include "core/games/graph/mechanics.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

using enum Change;

/// One rule in its game, with the questions that tell mechanics apart.
struct Reading {
    const GameGraph* game;
    NodeId owner;
    const Rule* rule;

    [[nodiscard]] bool isPlayers() const { return game->nodes[owner].role == Role::Player; }
    [[nodiscard]] bool does(Change change) const { return causes(*rule, change); }
    [[nodiscard]] bool needs(Fact fact) const { return asks(*rule, fact); }
    [[nodiscard]] float amount(Change change) const {
        const auto effect = std::ranges::find(rule->effects, change, &Effect::change);
        return effect == rule->effects.end() ? 0 : effect->value;
    }
    [[nodiscard]] Buttons buttons(Fact fact) const {
        Buttons found = 0;
        for (const Condition& condition : rule->conditions) {
            found |= bit(condition.button, condition.fact == fact);
        }
        return found;
    }
    [[nodiscard]] Buttons pushed() const { return buttons(Fact::Held) | buttons(Fact::Pressed); }
    [[nodiscard]] bool lifts() const { return amount(SetY) < 0 || amount(AddY) < 0; }
    [[nodiscard]] bool defeats() const { return does(Remove) || does(Strike); }
    /// The thing that it waits to meet, or kNoNode.
    [[nodiscard]] NodeId partner() const {
        const auto meets = [](const Condition& c) { return c.other != kNoNode && c.fact != Fact::NoneLeft; };
        const auto found = std::ranges::find_if(rule->conditions, meets);
        return found == rule->conditions.end() ? kNoNode : found->other;
    }
    [[nodiscard]] NodeId offspring() const {
        const auto effect = std::ranges::find(rule->effects, Spawn, &Effect::change);
        return effect == rule->effects.end() ? kNoNode : effect->other;
    }

    /// Whether some rule of a node passes a test.
    template <typename Test>
    [[nodiscard]] bool anyOf(NodeId node, Test test) const {
        return node >= 0 && node < game->nodeCount() &&
               std::ranges::any_of(
                   game->nodes[node].rules, [&](const Rule& other) { return test(Reading{game, node, &other}); });
    }
    [[nodiscard]] bool endangers(NodeId thing) const {
        const NodeId player = game->player();
        const auto hitsPlayer = [player](const Effect& e) {
            return (e.change == Remove || e.change == Strike) && e.other == player;
        };
        return thing != kNoNode && thing != player &&
               (anyOf(player, [thing](Reading r) { return harms(*r.rule) && r.partner() == thing; }) ||
                anyOf(thing, [&](Reading r) { return std::ranges::any_of(r.rule->effects, hitsPlayer); }));
    }
};

constexpr Buttons kSideways = play::kLeft | play::kRight;

bool steers(Reading r) {
    return r.isPlayers() && (r.pushed() & kSideways) != 0 && (r.amount(AddX) != 0 || r.amount(SetX) != 0);
}
bool runs(Reading r) {
    return steers(r) && (r.pushed() & ~kSideways) == 0;
}
bool sprints(Reading r) {
    const float onward = holds(r.pushed(), Button::Right) ? 1 : -1;
    return (steers(r) && !runs(r) && onward * (r.amount(AddX) + r.amount(SetX)) > 0);
}
bool leaps(Reading r) {
    return r.isPlayers() && r.pushed() != 0 && r.lifts() && r.partner() == kNoNode && !r.needs(Fact::Climbing);
}
bool jumps(Reading r) {
    return leaps(r) && r.needs(Fact::Standing);
}
bool holdsJump(Reading r) {
    const bool cutsShort = r.buttons(Fact::NotHeld) != 0 && r.needs(Fact::Rising) && r.does(ScaleY);
    return (leaps(r) && !jumps(r) && (r.needs(Fact::TimerUnder) || r.needs(Fact::Rising))) ||
           (r.isPlayers() && cutsShort && r.amount(ScaleY) < 1);
}
bool wallJumps(Reading r) {
    return leaps(r) && !jumps(r) && r.needs(Fact::FacingWall);
}
bool airJumps(Reading r) {
    return leaps(r) && !jumps(r) && !holdsJump(r) && !wallJumps(r) && (r.needs(Fact::Pressed) || r.amount(SetY) < 0);
}
bool glides(Reading r) {
    const bool brakes =
        r.isPlayers() && r.needs(Fact::Held) && (r.does(CapFall) || (r.does(ScaleY) && r.amount(ScaleY) < 1));
    return brakes || (leaps(r) && !jumps(r) && !holdsJump(r) && !wallJumps(r) && !airJumps(r));
}
bool climbs(Reading r) {
    const auto offersGrip = [&](NodeId node) {
        return r.anyOf(node, [](Reading tile) { return tile.does(OfferGrip); });
    };
    return r.isPlayers() && r.does(StartClimbing) &&
           std::ranges::any_of(std::views::iota(0, r.game->nodeCount()), offersGrip);
}
bool shoots(Reading r) {
    return r.isPlayers() && r.anyOf(r.offspring(), [](Reading shot) { return shot.defeats(); });
}
bool throws(Reading r) {
    return r.isPlayers() && r.does(Spawn) && !shoots(r);
}
bool stompsOut(Reading r) {
    return r.isPlayers() && r.needs(Fact::LandsOn) && r.defeats();
}
bool isThrown(Reading r) {
    return r.isPlayers() && r.partner() != kNoNode && r.lifts();
}
bool isThrownAndHurt(Reading r) {
    return isThrown(r) && !r.needs(Fact::LandsOn) && r.anyOf(r.owner, [&](Reading o) {
        return harms(*o.rule) && o.partner() == r.partner() && !o.needs(Fact::BumpsInto);
    });
}
bool rebounds(Reading r) {
    return isThrown(r) && !isThrownAndHurt(r);
}
bool isKnockedBack(Reading r) {
    return isThrownAndHurt(r) || (r.isPlayers() && (r.does(Recoil) || (r.needs(Fact::JustHurt) && r.lifts())));
}
bool stomps(Reading r) {
    return stompsOut(r) ||
           (rebounds(r) && r.anyOf(r.owner, [&](Reading o) { return stompsOut(o) && o.partner() == r.partner(); }));
}
bool springs(Reading r) {
    const auto stirs = [](Reading thing) { return thing.does(Walk) || thing.does(SetX) || thing.lifts(); };
    return rebounds(r) && !stomps(r) && !r.anyOf(r.partner(), stirs) && !r.endangers(r.partner());
}
bool bounces(Reading r) {
    return rebounds(r) && !stomps(r) && !springs(r);
}
bool collects(Reading r) {
    return r.isPlayers() && r.does(Remove) && r.needs(Fact::Touches) && !r.does(PowerUp) && !r.does(Heal) &&
           !harms(*r.rule);
}
bool hops(Reading r) {
    return r.needs(Fact::Standing) && r.lifts() && r.endangers(r.owner) && r.game->nodes[r.owner].role != Role::Shot;
}

struct Pattern {
    std::string_view name;
    std::string_view verb;
    bool isMove;
    bool (*fits)(Reading);
};

constexpr auto kPatterns = std::to_array<Pattern>({
    {"run", "runs", true, runs},
    {"jump", "jumps", true, jumps},
    {"sprint", "sprints", true, sprints},
    {"high-jump", "jumps higher while the button is held", true, holdsJump},
    {"air-jump", "jumps in mid-air", true, airJumps},
    {"wall-jump", "jumps off walls", true, wallJumps},
    {"glide", "glides", true, glides},
    {"climb", "climbs", true, climbs},
    {"shoot", "shoots", true, shoots},
    {"throw", "throws", false, throws},
    {"stomp", "stomps", true, stomps},
    {"bounce", "bounces off things", true, bounces},
    {"spring", "is thrown by springs", true, springs},
    {"ride", "rides moving platforms", true, [](Reading r) { return r.isPlayers() && r.does(Ride); }},
    {"slope", "runs up slopes", false, [](Reading r) { return r.does(RiseRight) || r.does(RiseLeft); }},
    {"collect", "collects things", false, collects},
    {"power-up", "powers up", false, [](Reading r) { return r.isPlayers() && r.does(PowerUp); }},
    {"heal", "heals", false, [](Reading r) { return r.isPlayers() && r.does(Heal); }},
    {"hit-points", "survives several hits", false, [](Reading r) { return r.isPlayers() && r.amount(Endure) >= 1.5F; }},
    {"knockback", "is knocked back by a hit", false, isKnockedBack},
    {"invulnerability", "is safe for a moment after a hit", false,
     [](Reading r) { return r.isPlayers() && r.does(Shield); }},
    {"score", "scores points", false, [](Reading r) { return r.does(Score); }},
    {"goal", "has a goal to reach", false, [](Reading r) { return r.does(Win); }},
    {"tough-enemies", "meets enemies that take several hits", false,
     [](Reading r) { return !r.isPlayers() && r.amount(Endure) >= 1.5F; }},
    {"shooting-enemies", "is shot at", false,
     [](Reading r) { return !r.isPlayers() && !r.needs(Fact::Defeated) && r.endangers(r.offspring()); }},
    {"hopping-enemies", "meets enemies that hop", false, hops},
    {"chasing-enemies", "is chased", false,
     [](Reading r) {
         const bool walks = r.anyOf(r.owner, [](Reading o) { return o.does(Walk); });
         return !r.isPlayers() && (r.does(ChaseY) || (r.does(FacePlayer) && walks));
     }},
    {"transform", "turns enemies into something else", false,
     [](Reading r) { return r.needs(Fact::Defeated) && r.does(Spawn); }},
});

void addConcerned(std::set<NodeId>& nodes, Reading r) {
    nodes.insert({r.owner, r.partner(), r.offspring()});
    for (NodeId node = 0; node < r.game->nodeCount(); ++node) {
        const auto hitsIt = [node](Reading shot) { return shot.defeats() && shot.partner() == node; };
        if ((r.does(StartClimbing) && r.anyOf(node, [](Reading tile) { return tile.does(OfferGrip); })) ||
            (r.isPlayers() && r.anyOf(r.offspring(), hitsIt))) {
            nodes.insert(node);
        }
    }
}

} // namespace

std::vector<Mechanic> mechanicsOf(const GameGraph& game) {
    std::vector<Mechanic> mechanics;
    for (const Pattern& pattern : kPatterns) {
        Mechanic mechanic{pattern.name, pattern.verb, pattern.isMove};
        std::set<NodeId> nodes;
        for (NodeId id = 0; id < game.nodeCount(); ++id) {
            for (int index = 0; index < std::ssize(game.nodes[id].rules); ++index) {
                if (const Reading reading{&game, id, &game.nodes[id].rules[index]}; pattern.fits(reading)) {
                    mechanic.rules.push_back({id, index});
                    addConcerned(nodes, reading);
                }
            }
        }
        if (!mechanic.rules.empty()) {
            nodes.erase(kNoNode);
            nodes.erase(game.player());
            mechanic.nodes.assign(nodes.begin(), nodes.end());
            mechanics.push_back(std::move(mechanic));
        }
    }
    return mechanics;
}

GameGraph without(GameGraph game, const Mechanic& mechanic) {
    for (const auto& [node, index] : mechanic.rules | std::views::reverse) {
        std::vector<Rule>& rules = game.nodes[node].rules;
        if (causes(rules[index], RiseRight) || causes(rules[index], RiseLeft)) {
            rules[index] = {{when(Fact::RunInto)}, {{Block}}};
        } else {
            rules.erase(rules.begin() + index);
        }
    }
    return game;
}

std::vector<NodeId> harmfulThings(const GameGraph& game) {
    std::vector<NodeId> things;
    for (NodeId id = 0; game.player() != kNoNode && id < game.nodeCount(); ++id) {
        if (!isMapPiece(game.nodes[id].role) && Reading{&game, id, nullptr}.endangers(id)) {
            things.push_back(id);
        }
    }
    return things;
}

} // namespace triptych::games
