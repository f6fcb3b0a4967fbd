#include "core/games/expansion/search.h"

#include "core/games/graph/sentences.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

constexpr int kNeighbours = 10;
constexpr double kBoldestFactor = 2;

/// A change to one node.
struct Move {
    NodeId node = kNoNode;
    ExpandedNode result;
    std::string words;
    float score = 0;
};

class Neighbourhood {
public:
    Neighbourhood(const Blend& blend, const SearchOptions& options, Random& random)
        : blend_(&blend), options_(&options), random_(&random) {
        for (const ExpandedNode& node : blend.nodes) {
            double weight = node.pinned ? 0 : 1;
            if (options.favourActors && !node.terms.empty()) {
                weight *= isMapPiece(node.role)
                              ? 0
                              : 1 + static_cast<double>(blend.sourceOf(node.terms.front()).rules.size());
            }
            nodeWeights_.push_back(weight);
        }
    }

    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(nodeWeights_, [](double w) { return w == 0; });
    }

    Move draw() {
        const auto id = static_cast<NodeId>(random_->weighted(nodeWeights_));
        Move move{id, blend_->nodes[id]};
        const std::size_t kind = move.result.terms.empty() ? 0 : random_->below(4);
        if (kind == 0) {
            addSource(move);
        } else if (kind == 1) {
            removeSource(move);
        } else if (kind == 2) {
            scaleSource(move);
        } else {
            scaleOneValue(move);
        }
        return move;
    }

private:
    [[nodiscard]] std::string nameOf(const Term& term) const {
        return fmt::format("what comes from {}", describe(*blend_->sources[term.game], term.node));
    }

    [[nodiscard]] Filter filterOf(const Term& term) const {
        return term.filter ? *term.filter : Filter(filterSize(blend_->sourceOf(term)), 1);
    }

    Term& anyTerm(Move& move) { return move.result.terms[random_->below(move.result.terms.size())]; }
    float anyFactor() { return static_cast<float>(random_->uniform(-kBoldestFactor, kBoldestFactor)); }

    void addSource(Move& move) {
        std::vector<Term> choices;
        for (int game = 0; game < std::ssize(blend_->sources); ++game) {
            for (NodeId node = 0; node < blend_->sources[game]->nodeCount(); ++node) {
                const auto isThis = [&](const Term& term) { return term.game == game && term.node == node; };
                if (std::ranges::none_of(move.result.terms, isThis) &&
                    (!options_->respectRoles || areKin(blend_->sources[game]->nodes[node].role, move.result.role))) {
                    choices.push_back({game, node});
                }
            }
        }
        if (choices.empty()) {
            return;
        }
        Term term = random_->pick(choices);
        if (!options_->wholeParts) {
            Filter filter = filterOf(term);
            std::ranges::generate(filter, [this] { return static_cast<float>(random_->uniform(0, kBoldestFactor)); });
            term.filter = std::make_shared<const Filter>(std::move(filter));
        }
        move.words = "added " + nameOf(term);
        move.result.terms.push_back(std::move(term));
    }

    void removeSource(Move& move) {
        if (move.result.terms.size() == 1) {
            return;
        }
        const auto term = move.result.terms.begin() + static_cast<int>(random_->below(move.result.terms.size()));
        move.words = "dropped " + nameOf(*term);
        move.result.terms.erase(term);
    }

    void scaleSource(Move& move) {
        Term& term = anyTerm(move);
        if (options_->wholeParts) {
            term.weight = term.weight == 0 ? 1 : 0;
            move.words = (term.weight == 0 ? "switched off " : "switched on ") + nameOf(term);
            return;
        }
        const float factor = anyFactor();
        Filter filter = filterOf(term);
        for (float& value : filter) {
            value *= factor;
        }
        term.filter = std::make_shared<const Filter>(std::move(filter));
        move.words = fmt::format("multiplied every number in {} by {:.2f}", nameOf(term), factor);
    }

    void scaleOneValue(Move& move) {
        Term& term = anyTerm(move);
        Filter filter = filterOf(term);
        if (filter.empty()) {
            return;
        }
        float& value = filter[random_->below(filter.size())];
        const float factor = options_->wholeParts ? 0 : anyFactor();
        value = options_->wholeParts ? 1 - value : value * factor;
        term.filter = std::make_shared<const Filter>(std::move(filter));
        move.words = fmt::format("multiplied one number in {} by {:.2f}", nameOf(term), factor);
    }

    const Blend* blend_;
    const SearchOptions* options_;
    Random* random_;
    std::vector<double> nodeWeights_;
};

/// The neighbours that beat `score`, best first.
std::vector<Move> improvements(Blend& blend, float score, Heuristic& heuristic, const SearchOptions& options,
                               Random& random, const Job& job) {
    std::vector<Move> moves;
    Neighbourhood neighbourhood(blend, options, random);
    for (int drawn = 0; drawn < kNeighbours && !neighbourhood.empty(); ++drawn) {
        job.throwIfCancelled();
        Move move = neighbourhood.draw();
        if (move.words.empty()) {
            continue;
        }
        std::swap(blend.nodes[move.node], move.result);
        move.score = heuristic.consider(blend, move.node);
        std::swap(blend.nodes[move.node], move.result);
        if (move.score < score - 1e-7F) {
            moves.push_back(std::move(move));
        }
    }
    std::ranges::stable_sort(moves, {}, &Move::score);
    return moves;
}

} // namespace

bool areKin(Role first, Role second) {
    const auto family = [](Role role) { return role == Role::Creature || role == Role::Hazard ? Role::Enemy : role; };
    return family(first) == family(second);
}

std::vector<SearchStep> climb(Blend start, Heuristic& heuristic, const SearchOptions& options, Random& random,
                              const Job& job, const StepListener& listener) {
    std::vector<SearchStep> path;
    const auto record = [&](SearchStep step) {
        path.push_back(std::move(step));
        if (listener) {
            listener(path.back());
        }
    };
    Blend blend = std::move(start);
    record({blend, heuristic.adopt(blend, kNoNode), kNoNode, "The first mapping"});
    for (int idle = 0; idle < options.patience && std::ssize(path) <= options.mostSteps;) {
        job.progress(1.0 * static_cast<double>(path.size()) / (options.mostSteps + 1), "Searching");
        ++idle;
        for (Move& move : improvements(blend, path.back().score, heuristic, options, random, job)) {
            std::swap(blend.nodes[move.node], move.result);
            if (heuristic.admits(blend)) {
                record({blend, heuristic.adopt(blend, move.node), move.node, move.words});
                idle = 0;
                break;
            }
            std::swap(blend.nodes[move.node], move.result);
        }
    }
    return path;
}

} // namespace triptych::games
