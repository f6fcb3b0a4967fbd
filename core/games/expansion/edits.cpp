#include "core/games/expansion/edits.h"

#include "core/games/graph/conflicts.h"
#include "core/games/graph/stand_in.h"
#include "core/games/graph/unsettled.h"
#include <triptych/error.h>

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

/// A learned game keeps what it was learned from.
Game withGraph(Game game, GameGraph graph) {
    game.graph = Game::from(std::move(graph)).graph;
    return game;
}

template <typename Change>
Game withRecipeNode(const Game& game, NodeId node, Change change) {
    Blend recipe = *game.recipe;
    change(recipe.nodes[node]);
    return Game::from(std::move(recipe));
}

/// In a blend, an inherited rule that is touched becomes the node's own, along with any twin of the same signature.
Game withRules(const Game& game, NodeId node, const std::vector<Rule>& rules, const std::string& touched) {
    if (!game.recipe) {
        GameGraph graph = *game.graph;
        graph.nodes[node].rules = rules;
        return withGraph(game, std::move(graph));
    }
    return withRecipeNode(game, node, [&](ExpandedNode& expanded) {
        const std::vector<Rule>& before = game.graph->nodes[node].rules;
        std::vector<Rule> inherited(before.begin(),
                                    before.end() - std::min(std::ssize(before), std::ssize(expanded.ownRules)));
        if (std::erase_if(inherited, [&](const Rule& rule) { return signature(rule) == touched; }) > 0) {
            expanded.mutedRules.push_back(touched);
        }
        expanded.ownRules.clear();
        for (const Rule& rule : rules) {
            if (const auto same = std::ranges::find(inherited, rule); same != inherited.end()) {
                inherited.erase(same);
            } else {
                expanded.ownRules.push_back(rule);
            }
        }
    });
}

/// Applies a change of art to a learned game, or to each source of a blend.
template <typename Redraw>
Game redrawn(const Game& game, Redraw redraw) {
    if (!game.recipe) {
        return withGraph(game, redraw(*game.graph));
    }
    Blend recipe = *game.recipe;
    for (SharedGraph& source : recipe.sources) {
        source = std::make_shared<const GameGraph>(redraw(*source));
    }
    return Game::from(std::move(recipe));
}

/// The heaviest weight that a node gives to one source, and to any other.
std::pair<float, float> weightsOf(const ExpandedNode& node, int game) {
    std::pair<float, float> weights{-1, -1};
    for (const Term& term : node.terms) {
        float& heaviest = term.game == game ? weights.first : weights.second;
        heaviest = std::max(heaviest, term.weight);
    }
    return weights;
}

} // namespace

Game withRuleAdded(const Game& game, NodeId node, const Rule& rule) {
    std::vector<Rule> rules = game.graph->nodes[node].rules;
    rules.push_back(rule);
    return withRules(game, node, rules, {});
}

Game withRuleReplaced(const Game& game, NodeId node, int index, const Rule& rule) {
    std::vector<Rule> rules = game.graph->nodes[node].rules;
    const std::string touched = signature(rules[index]);
    rules[index] = rule;
    return withRules(game, node, rules, touched);
}

Game withRuleRemoved(const Game& game, NodeId node, int index) {
    std::vector<Rule> rules = game.graph->nodes[node].rules;
    const std::string touched = signature(rules[index]);
    rules.erase(rules.begin() + index);
    return withRules(game, node, rules, touched);
}

Game withConflictsResolved(Game game) {
    const auto isUsers = [&game](RuleRef which) {
        return game.recipe && std::ssize(game.graph->nodes[which.node].rules) - which.rule <=
                                  std::ssize(game.recipe->nodes[which.node].ownRules);
    };
    // Each round removes a rule, so this is enough.
    for (int rounds = game.graph->ruleCount(); rounds > 0; --rounds) {
        const std::vector<Conflict> conflicts = conflictsOf(*game.graph);
        if (conflicts.empty()) {
            break;
        }
        const Conflict& conflict = conflicts.front();
        const RuleRef loser = isUsers(conflict.second) && !isUsers(conflict.first) ? conflict.first : conflict.second;
        game = withRuleRemoved(game, loser.node, loser.rule);
    }
    return game;
}

Game withName(const Game& game, const std::string& name) {
    if (game.recipe) {
        Blend recipe = *game.recipe;
        recipe.name = name;
        return Game::from(std::move(recipe));
    }
    GameGraph graph = *game.graph;
    graph.name = name;
    return withGraph(game, std::move(graph));
}

Game withNodeRenamed(const Game& game, NodeId node, const std::string& name) {
    if (game.recipe) {
        return withRecipeNode(game, node, [&](ExpandedNode& expanded) { expanded.name = name; });
    }
    GameGraph graph = *game.graph;
    graph.nodes[node].name = name;
    for (const auto& [before, after] : std::views::zip(unsettledIn(*game.graph), unsettledIn(graph))) {
        std::ranges::replace(graph.report, before, after);
    }
    return withGraph(game, std::move(graph));
}

Game withStandInArt(const Game& game) {
    Game result = redrawn(game, [](const GameGraph& graph) { return withStandInArt(graph); });
    result.lesson = nullptr; // It holds the original art.
    return result;
}

Game withSprites(const Game& game, std::span<const Sprite> sprites, const std::filesystem::path& folderOrSheet) {
    int attached = 0;
    Game result = redrawn(game, [&](GameGraph graph) {
        attached += attachSprites(graph, sprites);
        return graph;
    });
    if (attached == 0) {
        throw Error(Place{folderOrSheet},
                    "none of these sprites is one that " + game.graph->name + " was learned from");
    }
    return result;
}

Blend withEditsCarried(const Blend& from, const Blend& edited, const Blend& onto) {
    Blend blend = edited; // a search changes nothing but terms
    for (auto [node, before, after] : std::views::zip(blend.nodes, from.nodes, onto.nodes)) {
        if (!node.pinned && node.terms == before.terms) {
            node.terms = after.terms;
        }
    }
    return blend;
}

Game withTermWeight(const Game& game, NodeId node, int term, float weight) {
    return withRecipeNode(game, node, [&](ExpandedNode& expanded) { expanded.terms[term].weight = weight; });
}

Game withTermSource(const Game& game, NodeId node, int term, int sourceGame, NodeId sourceNode) {
    return withRecipeNode(game, node, [&](ExpandedNode& expanded) {
        if (term == std::ssize(expanded.terms)) {
            expanded.terms.push_back({.weight = kKeepThreshold});
        }
        expanded.terms[term] = {sourceGame, sourceNode, expanded.terms[term].weight};
    });
}

Game withPin(const Game& game, NodeId node, bool pinned) {
    return withRecipeNode(game, node, [&](ExpandedNode& expanded) { expanded.pinned = pinned; });
}

Game withSourceShare(const Game& game, int sourceGame, float share) {
    Blend recipe = *game.recipe;
    const float larger = std::max(share, 1 - share); // the heavier side keeps weight 1
    for (ExpandedNode& node : recipe.nodes) {
        const auto [own, others] = weightsOf(node, sourceGame);
        if (node.pinned || own < 0 || others < 0) {
            continue;
        }
        for (Term& term : node.terms) {
            const bool isOwn = term.game == sourceGame;
            const float heaviest = isOwn ? own : others;
            term.weight = (heaviest > 0 ? term.weight / heaviest : 1) * (isOwn ? share : 1 - share) / larger;
        }
    }
    return Game::from(std::move(recipe));
}

float shareOf(const Blend& blend, int sourceGame) {
    float sum = 0;
    float count = 0;
    for (const ExpandedNode& node : blend.nodes) {
        const auto [own, others] = weightsOf(node, sourceGame);
        if (!node.pinned && own >= 0 && others >= 0 && own + others > 0) {
            sum += own / (own + others);
            ++count;
        }
    }
    return count == 0 ? 0 : sum / count;
}

} // namespace triptych::games
