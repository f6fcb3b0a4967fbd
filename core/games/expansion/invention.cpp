#include "core/games/expansion/invention.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

constexpr std::array kHalves{Half::Levels, Half::Rules};
/// A step may multiply a rule's number by no less than this, and by no more than its inverse.
constexpr float kLeastFactor = 0.4F;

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

/// Whether a node's numbers are still of the sign and about the size that its parents gave them.
bool isOnlyBent(const Blend& blend, NodeId node) {
    const auto isMild = [](float factor) { return factor >= kLeastFactor && factor <= 1 / kLeastFactor; };
    return std::ranges::all_of(Realiser(blend).originsOf(node), [&](const RuleOrigin& origin) {
        return std::ranges::all_of(origin.parts,
                                   [&](const auto& part) { return std::ranges::all_of(part.factors, isMild); });
    });
}

} // namespace

float noveltyOf(const GameGraph& game, std::span<const SharedGraph> sources) {
    float least = 1;
    for (const SharedGraph& source : sources) {
        float sum = 0;
        for (const Half half : kHalves) {
            sum += graphDistance(*source, game, half, Sides::Both);
        }
        least = std::min(least, sum / 2);
    }
    return least;
}

float stretchedNovelty(float novelty) {
    return std::min(1.0F, 4 * novelty);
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

bool takesAfterAll(const Blend& blend) {
    const std::vector<int> taken = rulesTakenFrom(blend);
    for (std::size_t game = 0; game < taken.size(); ++game) {
        if (taken[game] == 0 && blend.sources[game]->ruleCount() > 0) {
            return false;
        }
    }
    return playerTakesAfterAll(blend);
}

InventionHeuristic::InventionHeuristic(std::span<const SharedGraph> sources, const Taste& taste, const Job& job)
    : taste_(taste), job_(&job), yardstick_(sources) {
    for (const SharedGraph& source : sources) {
        for (const Half half : kHalves) {
            tables_.emplace_back(*source, half, Sides::Both);
        }
    }
}

InventionHeuristic::Standing InventionHeuristic::standingOf(const Node& node) const {
    return mapped(tables_, [&](const ChamferTable& table) { return table.columnFor(node); });
}

float InventionHeuristic::score(const Blend& blend, NodeId changed, const Standing& standing) const {
    std::vector<float> distances(tables_.size() / 2);
    for (std::size_t index = 0; index < tables_.size(); ++index) {
        std::vector<const ChamferTable::Column*> columns;
        columns.reserve(standings_.size());
        for (NodeId id = 0; id < std::ssize(standings_); ++id) {
            columns.push_back(&(id == changed ? standing : standings_[id])[index]);
        }
        distances[index / 2] += tables_[index].distance(columns) / 2;
    }
    const float promise = taste_.playability > 0 ? yardstick_.promiseOf(rules_) : 0;
    const float reward = taste_.novelty * stretchedNovelty(std::ranges::min(distances)) +
                         taste_.surprise * surpriseOf(blend) + taste_.playability * promise;
    return 1 - reward / std::max(1e-3F, taste_.novelty + taste_.surprise + taste_.playability);
}

float InventionHeuristic::adopt(const Blend& blend, NodeId changed) {
    const Realiser realiser(blend);
    standings_.resize(blend.nodes.size());
    for (NodeId id = 0; id < std::ssize(standings_); ++id) {
        job_->throwIfCancelled();
        if (changed == kNoNode || changed == id) {
            standings_[id] = standingOf(realiser.edgesOf(id));
        }
    }
    rules_ = realiser.rulesAlone();
    return score_ = score(blend, kNoNode, {});
}

float InventionHeuristic::consider(const Blend& blend, NodeId changed) {
    const Realiser realiser(blend);
    GameGraph rules = realiser.rulesAlone();
    // Novelty is easily had by breaking a game, so a neighbour that does is no better than staying.
    // A move can cost another node a rule too, by taking over a thing that the rule names.
    const auto keepsRules = [](const Node& after, const Node& before) {
        return after.rules.size() >= before.rules.size();
    };
    if (taste_.playability > 0 &&
        (!std::ranges::equal(rules.nodes, rules_.nodes, keepsRules) || !isOnlyBent(blend, changed))) {
        return score_;
    }
    std::swap(rules, rules_);
    const float result = score(blend, changed, standingOf(realiser.edgesOf(changed)));
    std::swap(rules, rules_);
    return result;
}

bool InventionHeuristic::admits(const Blend& blend) {
    return taste_.playability == 0 || takesAfterAll(blend);
}

} // namespace triptych::games
