#include "core/games/expansion/first_mapping.h"

#include "core/common/mapped.h"
#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"
#include "core/games/graph/conflicts.h"
#include "core/games/level_model/kit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace triptych::games {
namespace {

/// What two nodes must have in common to be mixed, besides being kin. Without it a player's shot could join an enemy's,
/// and a fire a walker.
struct Part {
    Cell footprint;
    Contact slope = kPassable;
    bool isThing = false;
    bool isHarmful = false;
    bool isInert = false;
    bool operator==(const Part&) const = default;
};

std::vector<Part> partsIn(const GameGraph& game) {
    const std::optional<Kit> kit = game.player() == kNoNode ? std::nullopt : std::optional(Kit(game));
    return mapped(std::views::iota(0, game.nodeCount()), [&](NodeId id) {
        const Node& node = game.nodes[id];
        Part part{game.footprint(id), static_cast<Contact>(contactOf(node.rules) & kSloped)};
        if (kit && !isMapPiece(node.role) && node.role != Role::Player) {
            part.isThing = (*kit)[id].isThing;
            part.isHarmful = (*kit)[id].isHarmful;
            part.isInert = Behaviour(node.rules).isInert();
        }
        return part;
    });
}

/// The first source node of an expanded node, which others may join.
struct Founder {
    Profile profile;
    Part part;
};

bool hasRoom(const ExpandedNode& node, int game) {
    const bool hasOneAlready = std::ranges::contains(node.terms, game, &Term::game);
    return node.terms.size() < kMostTerms && (isMapPiece(node.role) || !hasOneAlready);
}

/// The expanded node that a newcomer is most like, among those with room for it; or null. There is only one player.
ExpandedNode* nearestKin(Blend& blend, std::span<const Founder> founders, int game, Role role, const Founder& newcomer,
                         Random& random) {
    ExpandedNode* best = nullptr;
    double bestDistance = 0;
    for (std::size_t index = 0; index < founders.size(); ++index) {
        ExpandedNode& candidate = blend.nodes[index];
        if (role == Role::Player && candidate.role == Role::Player) {
            return &candidate;
        }
        if (candidate.terms.front().game == game || !areKin(candidate.role, role) || !hasRoom(candidate, game) ||
            founders[index].part != newcomer.part) {
            continue;
        }
        const Profile& other = founders[index].profile;
        const double crowding = 0.1 * static_cast<double>(candidate.terms.size());
        const double whim = isMapPiece(role) ? 0 : random.uniform(0, 0.4); // so that proposals differ in their cast
        const double distance =
            nodeDistance(newcomer.profile, other) + nodeDistance(other, newcomer.profile) + crowding + whim;
        if (best == nullptr || distance < bestDistance) {
            best = &candidate;
            bestDistance = distance;
        }
    }
    return best;
}

enum class Axis : std::uint8_t { Running, Jumping };

/// Whether a rule is part of plain running or of plain jumping, and has nothing to do with things, ladders or health.
bool movesAlong(const Rule& rule, Axis axis) {
    using enum Change;
    using enum Fact;
    constexpr std::array kRunning{ScaleX, Brake, AddX, SetX, CapX};
    constexpr std::array kJumping{ScaleY, AddY, SetY, CapFall, RestartTimer};
    const auto isSpecial = [](const Condition& c) {
        return c.other != kNoNode || std::ranges::contains(std::array{Climbing, JustHurt, FormAtLeast}, c.fact);
    };
    const auto isAlong = [&](const Effect& effect) {
        return std::ranges::contains(axis == Axis::Running ? kRunning : kJumping, effect.change);
    };
    return std::ranges::none_of(rule.conditions, isSpecial) && std::ranges::all_of(rule.effects, isAlong);
}

/// Drops those of a term's rules for an axis that the leader has no counterpart of, unless they make a mechanic that
/// the leader lacks.
void follow(const Blend& blend, Term& term, const Term& leader, Axis axis) {
    const std::vector<Mechanic> leaders = mechanicsOf(*blend.sources[leader.game]);
    std::set<RuleRef> own;
    for (const Mechanic& mechanic : mechanicsOf(*blend.sources[term.game])) {
        if (!std::ranges::contains(leaders, mechanic.name, &Mechanic::name)) {
            own.insert_range(mechanic.rules);
        }
    }
    std::multiset<std::string> counterparts(std::from_range, mapped(blend.sourceOf(leader).rules, signature));
    const Node& source = blend.sourceOf(term);
    for (int index = 0; index < std::ssize(source.rules); ++index) {
        const bool isShared = !counterparts.extract(signature(source.rules[index])).empty();
        if (movesAlong(source.rules[index], axis) && !isShared && !own.contains({term.node, index})) {
            dropRule(term, source, index);
        }
    }
}

void chooseLeaders(Blend& blend, Random& random) {
    const auto player = std::ranges::find(blend.nodes, Role::Player, &ExpandedNode::role);
    if (player == blend.nodes.end()) {
        return;
    }
    for (const Axis axis : {Axis::Running, Axis::Jumping}) {
        const Term leader = random.pick(player->terms);
        for (Term& term : player->terms) {
            if (term.game != leader.game) {
                follow(blend, term, leader, axis);
            }
        }
    }
}

/// Only contradictions that mixing made: a parent's own are its own affair.
void resolveConflicts(Blend& blend) {
    for (bool hasDropped = true; std::exchange(hasDropped, false);) {
        const Realiser realiser(blend);
        std::vector<RuleOrigin::Part> dropped;
        NodeId owner = kNoNode;
        for (const Conflict& conflict : conflictsOf(realiser.rulesAlone())) {
            const std::vector<RuleOrigin> origins = realiser.originsOf(conflict.first.node);
            const auto sharesAParent = [&](const RuleOrigin::Part& part) {
                return std::ranges::contains(origins[conflict.first.rule].parts, part.term, &RuleOrigin::Part::term);
            };
            if (std::ranges::none_of(origins[conflict.second.rule].parts, sharesAParent)) {
                owner = conflict.second.node;
                dropped = origins[conflict.second.rule].parts;
                break;
            }
        }
        for (const RuleOrigin::Part& part : dropped) {
            Term& term = blend.nodes[owner].terms[part.term];
            dropRule(term, blend.sourceOf(term), part.rule.rule);
            hasDropped = true;
        }
    }
}

} // namespace

Blend inventMapping(std::vector<SharedGraph> sources, Random& random) {
    Blend blend{.sources = std::move(sources)};
    std::vector<int> games(blend.sources.size());
    std::ranges::iota(games, 0);
    random.shuffle(games);
    std::vector<Founder> founders;
    for (const int game : games) {
        const std::vector<Part> parts = partsIn(*blend.sources[game]);
        for (NodeId id = 0; id < blend.sources[game]->nodeCount(); ++id) {
            const Node& node = blend.sources[game]->nodes[id];
            Founder newcomer{Profile(node), parts[id]};
            ExpandedNode* kin = nearestKin(blend, founders, game, node.role, newcomer, random);
            if (kin == nullptr) {
                blend.nodes.push_back({.role = node.role, .terms = {{game, id}}});
                founders.push_back(std::move(newcomer));
                continue;
            }
            // Below the threshold, all that it does not share with the founder would drop out.
            const auto weight = static_cast<float>(random.uniform(kKeepThreshold + 0.05, 0.95));
            kin->terms.push_back({game, id, std::round(weight * 100) / 100});
            kin->role = node.role == Role::Enemy ? Role::Enemy : kin->role;
        }
    }
    std::ranges::stable_sort(blend.nodes, {}, &ExpandedNode::role);
    chooseLeaders(blend, random);
    resolveConflicts(blend);
    return blend;
}

} // namespace triptych::games
