#include "core/games/expansion/blend_space.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace triptych::games {
namespace {

/// Scaled so that `whole` becomes 1; all equal if there is nothing to scale.
std::vector<float> scaled(std::vector<float> weights, float whole, float otherwise) {
    for (float& weight : weights) {
        weight = whole > 0 ? weight / whole : otherwise;
    }
    return weights;
}

std::vector<float> withLargestAtOne(const std::vector<float>& weights) {
    return scaled(weights, std::ranges::max(weights), 1);
}

/// A term that the search added repeats a source node that has a place of its own elsewhere.
std::set<std::pair<NodeId, std::size_t>> firstPlaces(const Blend& blend) {
    std::set<std::pair<NodeId, std::size_t>> places;
    std::set<std::pair<int, NodeId>> seen;
    for (std::size_t rank = 0; rank < 2 * kMostTerms; ++rank) {
        for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
            const std::vector<Term>& terms = blend.nodes[id].terms;
            if (rank < terms.size() && seen.emplace(terms[rank].game, terms[rank].node).second) {
                places.emplace(id, rank);
            }
        }
    }
    return places;
}

} // namespace

Pairing pairingOf(const Blend& blend) {
    Pairing pairing;
    std::set<std::pair<int, NodeId>> paired;
    for (const ExpandedNode& node : blend.nodes) {
        std::vector<Kin>& parents = pairing.parentsOf.emplace_back();
        float total = 0;
        for (const Term& term : node.terms) {
            if (term.weight > 0) {
                parents.push_back({term.game, term.node, term.weight});
                paired.emplace(term.game, term.node);
                total += term.weight;
            }
        }
        for (Kin& parent : parents) {
            parent.share /= total;
        }
        std::ranges::stable_sort(parents, std::greater{}, &Kin::share);
    }
    for (int game = 0; game < std::ssize(blend.sources); ++game) {
        for (NodeId node = 0; node < blend.sources[game]->nodeCount(); ++node) {
            if (!paired.contains({game, node})) {
                pairing.leftOut.push_back({game, node});
            }
        }
    }
    return pairing;
}

std::vector<float> pointOf(const Blend& blend) {
    const auto isMixedPlayer = [](const ExpandedNode& node) { return node.role == Role::Player && !node.pinned; };
    const bool hasPlayer = std::ranges::any_of(blend.nodes, isMixedPlayer);
    std::vector<float> weights(blend.sources.size());
    for (const ExpandedNode& node : blend.nodes) {
        for (const Term& term : node.terms) {
            weights[term.game] += !hasPlayer || isMixedPlayer(node) ? term.weight : 0;
        }
    }
    return scaled(weights, std::reduce(weights.begin(), weights.end()), 1 / static_cast<float>(weights.size()));
}

Blend blendAt(const Blend& base, std::span<const float> weights) {
    std::vector<float> wanted = mapped(weights, [](float weight) { return std::max(0.0F, weight); });
    wanted.resize(base.sources.size());
    wanted = withLargestAtOne(wanted);
    const std::vector<float> own = withLargestAtOne(pointOf(base));
    // The point is so much of the base, and for the rest plain parents.
    float kept = 1;
    for (std::size_t game = 0; game < own.size(); ++game) {
        kept = own[game] > 0 ? std::min(kept, wanted[game] / own[game]) : kept;
    }
    const auto isSame = [](float a, float b) { return std::abs(a - b) < 1e-4F; };
    if (std::ranges::equal(wanted, own, isSame)) {
        return base;
    }
    Blend blend = base;
    const auto places = firstPlaces(base);
    for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
        ExpandedNode& node = blend.nodes[id];
        for (std::size_t rank = 0; !node.pinned && rank < node.terms.size(); ++rank) {
            Term& term = node.terms[rank];
            const float plain = places.contains({id, rank}) ? wanted[term.game] - kept * own[term.game] : 0;
            term.weight = std::clamp(kept * term.weight + plain, 0.0F, std::max(1.0F, term.weight));
            if (term.filter) {
                // A dropped rule stays dropped while it has a rival, or the two would add up.
                const bool isAlone = std::ranges::count(wanted, 0.0F) + 1 == std::ssize(wanted);
                const auto fade = [&](float value) { return value == 0 ? 0 : std::lerp(1.0F, value, kept); };
                term.filter = isAlone ? nullptr : std::make_shared<const Filter>(mapped(*term.filter, fade));
            }
        }
    }
    return blend;
}

} // namespace triptych::games
