#include "core/games/expansion/invention.h"

#include "core/common/mapped.h"
#include "core/games/level_model/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

constexpr std::array kHalves{Half::Levels, Half::Rules};
constexpr std::array kAbilities{&Abilities::topSpeed, &Abilities::jumpHeight, &Abilities::jumpLength,
                                &Abilities::airTime};

bool hasRoom(const ExpandedNode& node, int game) {
    const bool hasOneAlready = std::ranges::contains(node.terms, game, &Term::game);
    return node.terms.size() < kMostTerms && (isMapPiece(node.role) || !hasOneAlready);
}

/// The expanded node that a source node is most like, among those of its kin and size with room for it; or null.
ExpandedNode* nearestKin(Blend& blend, int game, NodeId id, const std::vector<Profile>& founders) {
    const Node& node = blend.sources[game]->nodes[id];
    const Profile profile(node);
    ExpandedNode* best = nullptr;
    float bestDistance = 0;
    for (std::size_t index = 0; index < founders.size(); ++index) {
        ExpandedNode& candidate = blend.nodes[index];
        const Term& founder = candidate.terms.front();
        if (founder.game == game || !areKin(candidate.role, node.role) || !hasRoom(candidate, game) ||
            blend.sources[founder.game]->footprint(founder.node) != blend.sources[game]->footprint(id)) {
            continue;
        }
        const float crowding = 0.1F * static_cast<float>(candidate.terms.size());
        const float distance =
            nodeDistance(profile, founders[index]) + nodeDistance(founders[index], profile) + crowding;
        if (best == nullptr || distance < bestDistance) {
            best = &candidate;
            bestDistance = distance;
        }
    }
    return best;
}

/// A term's weight, less what its filter lets fall.
float influenceOf(const Term& term) {
    if (!term.filter || term.filter->empty()) {
        return term.weight;
    }
    const auto kept = std::ranges::count_if(*term.filter, [](float value) { return value >= kKeepThreshold; });
    return term.weight * static_cast<float>(kept) / static_cast<float>(term.filter->size());
}

/// The player is what a blend is felt through, so it must take after every parent that has one.
bool playerTakesAfterAll(const Blend& blend) {
    const auto player = std::ranges::find(blend.nodes, Role::Player, &ExpandedNode::role);
    if (player == blend.nodes.end() || player->pinned) {
        return true;
    }
    const std::vector<TermFate> fates = Realiser(blend).fatesOf(static_cast<NodeId>(player - blend.nodes.begin()));
    std::vector<bool> lent(blend.sources.size());
    for (const auto& [term, fate] : std::views::zip(player->terms, fates)) {
        lent[term.game] = lent[term.game] || fate.rules.empty() ||
                          std::ranges::any_of(fate.rules, [](Fate rule) { return rule != Fate::Dropped; });
    }
    for (std::size_t game = 0; game < lent.size(); ++game) {
        if (!lent[game] && blend.sources[game]->player() != kNoNode) {
            return false;
        }
    }
    return true;
}

float mean(float sum, int count) {
    return count == 0 ? 0 : sum / static_cast<float>(count);
}

} // namespace

Blend inventMapping(std::vector<SharedGraph> sources, Random& random) {
    Blend blend{.sources = std::move(sources)};
    std::vector<int> games(blend.sources.size());
    std::ranges::iota(games, 0);
    random.shuffle(games);
    std::vector<Profile> founders;
    for (const int game : games) {
        for (NodeId id = 0; id < blend.sources[game]->nodeCount(); ++id) {
            const Node& node = blend.sources[game]->nodes[id];
            ExpandedNode* kin = nearestKin(blend, game, id, founders);
            if (kin == nullptr && node.role == Role::Player) { // there is only ever one
                if (const auto player = std::ranges::find(blend.nodes, Role::Player, &ExpandedNode::role);
                    player != blend.nodes.end()) {
                    kin = &*player;
                }
            }
            if (kin == nullptr) {
                blend.nodes.push_back({.role = node.role, .terms = {{game, id}}});
                founders.emplace_back(node);
                continue;
            }
            // A player below the threshold still lends its numbers to shared rules; anything else would drop out.
            const double least = node.role == Role::Player ? 0.25 : kKeepThreshold;
            kin->terms.push_back({game, id, std::round(static_cast<float>(random.uniform(least, 0.95)) * 100) / 100});
            if (node.role == Role::Enemy) {
                kin->role = Role::Enemy;
            }
        }
    }
    std::ranges::stable_sort(blend.nodes, {}, &ExpandedNode::role);
    return blend;
}

float noveltyOf(const GameGraph& game, std::span<const SharedGraph> sources) {
    float least = 1;
    for (const SharedGraph& source : sources) {
        float sum = 0;
        for (const Half half : kHalves) {
            sum += graphDistance(game, *source, half) + graphDistance(*source, game, half);
        }
        least = std::min(least, sum / 4);
    }
    return least;
}

float surpriseOf(const Blend& blend) {
    if (blend.sources.size() < 2) {
        return 0;
    }
    float entropy = 0;
    float total = 0;
    for (const ExpandedNode& node : blend.nodes) {
        std::vector<float> shares(blend.sources.size());
        for (const Term& term : node.terms) {
            shares[term.game] += influenceOf(term);
        }
        const float sum = std::reduce(shares.begin(), shares.end());
        const float importance = isMapPiece(node.role) ? 1 : 3;
        for (const float share : shares) {
            entropy -= share > 0 ? importance * share / sum * std::log(share / sum) : 0;
        }
        total += importance;
    }
    return total == 0 ? 0 : entropy / total / std::log(static_cast<float>(blend.sources.size()));
}

std::vector<int> rulesTakenFrom(const Blend& blend) {
    const Realiser realiser(blend);
    std::vector<int> counts(blend.sources.size());
    std::set<std::tuple<int, NodeId, std::size_t>> taken; // One rule may go into several nodes.
    for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
        const std::vector<TermFate> fates = realiser.fatesOf(id);
        for (const auto& [term, fate] : std::views::zip(blend.nodes[id].terms, fates)) {
            for (std::size_t rule = 0; rule < fate.rules.size(); ++rule) {
                const bool isNew =
                    fate.rules[rule] != Fate::Dropped && taken.emplace(term.game, term.node, rule).second;
                counts[term.game] += isNew ? 1 : 0;
            }
        }
    }
    return counts;
}

bool isSoundGame(const Blend& blend, const Job& job) {
    constexpr int kAttempts = 4; // the first of those that any later check makes, so that it agrees
    const std::vector<int> taken = rulesTakenFrom(blend);
    for (std::size_t game = 0; game < taken.size(); ++game) {
        if (taken[game] == 0 && blend.sources[game]->ruleCount() > 0) {
            return false;
        }
    }
    return playerTakesAfterAll(blend) && sampleLevel(Realiser(blend).graph(), 0, job, kAttempts).playable;
}

InventionHeuristic::InventionHeuristic(std::span<const SharedGraph> sources, const Taste& taste, const Job& job)
    : taste_(taste), job_(&job), least_(measureAbilities(*sources.front())), most_(least_) {
    for (const SharedGraph& source : sources) {
        for (const Half half : kHalves) {
            tables_.emplace_back(*source, half);
            profiles_.push_back(mapped(source->nodes, [half](const Node& node) { return Profile(node, half); }));
        }
        const Abilities abilities = measureAbilities(*source);
        for (const auto ability : kAbilities) {
            least_.*ability = std::min(least_.*ability, abilities.*ability);
            most_.*ability = std::max(most_.*ability, abilities.*ability);
        }
    }
}

InventionHeuristic::Standing InventionHeuristic::standingOf(const Node& node) const {
    Standing standing;
    const std::array profiles{Profile(node, kHalves[0]), Profile(node, kHalves[1])};
    for (std::size_t index = 0; index < tables_.size(); ++index) {
        standing.fromSource.push_back(tables_[index].columnFor(node));
        const Profile& profile = profiles.at(index % 2);
        float nearest = 1;
        for (const Profile& other : profiles_[index]) {
            nearest = std::min(nearest, nodeDistance(profile, other));
        }
        standing.toSource.push_back(profile.size == 0 ? -1 : nearest);
    }
    return standing;
}

/// 1 while each of the player's abilities is within its parents' range or a little beyond, falling towards 0 outside.
float InventionHeuristic::handlingOf(const Node& player) const {
    const Abilities abilities = measureAbilities({.nodes = {player}});
    float handling = 1;
    for (const auto ability : kAbilities) {
        const float value = std::max(1e-3F, abilities.*ability);
        const float allowed = std::clamp(value, least_.*ability, std::max(1e-3F, 1.25F * most_.*ability));
        handling *= std::min(value, allowed) / std::max(value, allowed);
    }
    return handling;
}

float InventionHeuristic::score(const Blend& blend, NodeId changed, const Standing& standing, float handling) const {
    std::vector<float> distances(tables_.size() / 2);
    for (std::size_t index = 0; index < tables_.size(); ++index) {
        std::vector<const ChamferTable::Column*> columns;
        float sum = 0;
        int count = 0;
        for (NodeId id = 0; id < std::ssize(standings_); ++id) {
            const Standing& one = id == changed ? standing : standings_[id];
            columns.push_back(&one.fromSource[index]);
            sum += std::max(0.0F, one.toSource[index]);
            count += one.toSource[index] >= 0;
        }
        distances[index / 2] += (mean(sum, count) + tables_[index].distance(columns)) / 4;
    }
    // Blends of real games lie within about a quarter of each other, which is stretched to count like the other two.
    const float novelty = std::min(1.0F, 4 * std::ranges::min(distances));
    const float reward = taste_.novelty * novelty + taste_.surprise * surpriseOf(blend) + taste_.playability * handling;
    return 1 - reward / std::max(1e-3F, taste_.novelty + taste_.surprise + taste_.playability);
}

float InventionHeuristic::adopt(const Blend& blend, NodeId changed) {
    const Realiser realiser(blend);
    standings_.resize(blend.nodes.size());
    for (NodeId id = 0; id < std::ssize(standings_); ++id) {
        if (changed != kNoNode && changed != id) {
            continue;
        }
        job_->throwIfCancelled();
        const Node node = realiser.edgesOf(id);
        standings_[id] = standingOf(node);
        if (node.role == Role::Player) {
            handling_ = handlingOf(node);
        }
    }
    return score(blend, kNoNode, {}, handling_);
}

float InventionHeuristic::consider(const Blend& blend, NodeId changed) {
    const Node node = Realiser(blend).edgesOf(changed);
    return score(blend, changed, standingOf(node), node.role == Role::Player ? handlingOf(node) : handling_);
}

bool InventionHeuristic::admits(const Blend& blend) {
    return taste_.playability == 0 || isSoundGame(blend, *job_);
}

} // namespace triptych::games
