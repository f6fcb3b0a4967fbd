#include "core/games/explain/evidence.h"

#include "core/common/mapped.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/units.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

struct Number {
    float value = 0;
    const Word* word = nullptr;
};

std::vector<Number> numbersIn(Rule rule) {
    return mapped(numbersOf(rule), [](RuleNumber number) { return Number{*number.value, number.word}; });
}

/// As far as three digits show.
bool areAlike(Number a, Number b) {
    const float size = a.word->unit == Unit::Factor ? 1 - a.value : a.value;
    return std::abs(a.value - b.value) <= 2e-3F * std::abs(size) + 1e-6F;
}

std::vector<Number> numbersOfPart(const Blend& blend, const RuleOrigin::Part& part) {
    return numbersIn(blend.sources[part.game]->rule(part.rule));
}

/// A parent goes by its game's name, unless the rule has several from that game.
std::string lenderOf(const Blend& blend, const RuleOrigin& origin, const RuleOrigin::Part& part) {
    const GameGraph& source = *blend.sources[part.game];
    return std::ranges::count(origin.parts, part.game, &RuleOrigin::Part::game) == 1
               ? source.name
               : fmt::format("{}’s {}", source.name, source.nodes[part.rule.node].name);
}

/// Empty if every parent had the number as it is now.
std::string historyOfNumber(const Game& game, const RuleOrigin& origin, std::size_t index, Number now) {
    const Blend& blend = *game.recipe;
    const auto text = [&](float value) -> std::string {
        if (now.word->unit == Unit::Factor && (value <= 0 || value >= 1)) {
            return value <= 0 ? "a dead stop" : "no slowing";
        }
        if (now.word->unit == Unit::Factor && (now.value <= 0 || now.value >= 1)) {
            return "a halving every " + realText(*game.graph, value, *now.word);
        }
        // The rule's own sentence gives the direction, so only another one is named.
        const bool sharesBearing = value * now.value > 0;
        return realText(*game.graph, value, sharesBearing ? Word{.unit = now.word->unit} : *now.word);
    };
    std::vector<std::string> had;
    float mean = 0;
    bool isUnchanged = true;
    for (const RuleOrigin::Part& part : origin.parts) {
        const Number before = numbersOfPart(blend, part)[index];
        mean += part.share * before.value;
        isUnchanged &= areAlike(before, now);
        had.push_back(fmt::format("{} had {}", lenderOf(blend, origin, part), text(before.value)) +
                      (origin.parts.size() > 1 ? fmt::format(" ({:.0f}%)", 100 * part.share) : ""));
    }
    if (isUnchanged) {
        return {};
    }
    mean = withinBounds(mean, now.word->unit);
    std::string history = join(had, ", ");
    if (origin.parts.size() > 1) {
        // A factor or a chance is averaged as it is per tick, which is not how it is shown.
        const bool isLinear = now.word->unit != Unit::Factor && now.word->unit != Unit::Chance;
        history += fmt::format("; {} {}", isLinear ? "their weighted mean is" : "mixed, they give", text(mean));
    }
    return history + (areAlike({mean, now.word}, now) ? "." : fmt::format("; the search made it {}.", text(now.value)));
}

std::string historyOf(const Game& game, const Rule& rule, const RuleOrigin& origin) {
    if (origin.parts.empty()) {
        return "Your own rule.";
    }
    std::vector<std::string> sentences;
    for (std::size_t index = 0; const Number number : numbersIn(rule)) {
        sentences.push_back(historyOfNumber(game, origin, index++, number));
    }
    std::erase(sentences, "");
    if (!sentences.empty()) {
        return join(sentences, " ");
    }
    std::set<int> games;
    for (const RuleOrigin::Part& part : origin.parts) {
        games.insert(part.game);
    }
    return "As in " + inWords(mapped(games, [&](int index) { return game.recipe->sources[index]->name; })) + '.';
}

Likeness likenessOf(const Blend& blend, int parent, const Rule& rule, const RuleOrigin& origin) {
    Likeness likeness = Likeness::New;
    for (const RuleOrigin::Part& part : origin.parts) {
        if (part.game == parent) {
            const bool isSame = std::ranges::equal(numbersOfPart(blend, part), numbersIn(rule), areAlike);
            likeness = std::min(likeness, isSame ? Likeness::Same : Likeness::Retuned);
        }
    }
    return likeness;
}

} // namespace

std::vector<std::string> ruleHistories(const Game& game, NodeId node) {
    const std::vector<Rule>& rules = game.graph->nodes[node].rules;
    std::vector<std::string> histories(rules.size());
    if (!game.recipe) {
        return histories;
    }
    const std::vector<RuleOrigin> origins = Realiser(*game.recipe).originsOf(node);
    for (const auto& [history, rule, origin] : std::views::zip(histories, rules, origins)) {
        const auto fits = [&](const RuleOrigin::Part& part) {
            return numbersOfPart(*game.recipe, part).size() == numbersIn(rule).size();
        };
        if (std::ranges::all_of(origin.parts, fits)) { // A file's graph need not be what its recipe makes.
            history = historyOf(game, rule, origin);
        }
    }
    return histories;
}

bool isUnused(const ExpandedNode& node) {
    return node.ownRules.empty() && std::ranges::all_of(node.terms, [](const Term& term) { return term.weight <= 0; });
}

int Difference::OfNode::count(Likeness likeness) const {
    return static_cast<int>(std::ranges::count(rules, likeness));
}

bool Difference::OfNode::differs() const {
    return isNew || !lost.empty() || count(Likeness::Same) < std::ssize(rules);
}

Difference differenceFrom(const Game& blend, int parent) {
    const Blend& recipe = *blend.recipe;
    const Realiser realiser(recipe);
    Difference difference{recipe.sources[parent]};
    std::set<NodeId> present;
    for (NodeId id = 0; id < blend.graph->nodeCount(); ++id) {
        const std::vector<Rule>& rules = blend.graph->nodes[id].rules;
        std::vector<RuleOrigin> origins = realiser.originsOf(id);
        origins.resize(rules.size());
        Difference::OfNode& node = difference.nodes.emplace_back(!isUnused(recipe.nodes[id]));
        std::set<RuleRef> lost;
        for (const Term& term : recipe.nodes[id].terms) {
            if (term.game == parent && term.weight > 0) {
                node.isNew = false;
                present.insert(term.node);
                for (int rule = 0; rule < std::ssize(recipe.sourceOf(term).rules); ++rule) {
                    lost.insert({term.node, rule});
                }
            }
        }
        for (const auto& [rule, origin] : std::views::zip(rules, origins)) {
            node.rules.push_back(likenessOf(recipe, parent, rule, origin));
            for (const RuleOrigin::Part& part : origin.parts) {
                if (part.game == parent) {
                    lost.erase(part.rule);
                }
            }
        }
        node.lost.assign(lost.begin(), lost.end());
    }
    for (NodeId id = 0; id < difference.parent->nodeCount(); ++id) {
        if (!present.contains(id)) {
            difference.missing.push_back(id);
        }
    }
    return difference;
}

std::string differenceSummary(const Difference& difference) {
    const auto fresh = std::ranges::count(difference.nodes, true, &Difference::OfNode::isNew);
    const auto changed = std::ranges::count_if(difference.nodes, &Difference::OfNode::differs) - fresh;
    std::vector<std::string> parts;
    if (fresh > 0) {
        parts.push_back(fmt::format("{} new {}", fresh, fresh == 1 ? "thing" : "things"));
    }
    if (changed > 0) {
        parts.push_back(fmt::format("{} {} with other rules", changed, changed == 1 ? "thing" : "things"));
    }
    if (!difference.missing.empty()) {
        const auto nameOf = [&](NodeId id) { return difference.parent->nodes[id].name; };
        parts.push_back("without " + inWords(mapped(difference.missing, nameOf), 2));
    }
    return parts.empty() ? "no thing or rule differs" : join(parts, ", ");
}

GameGraph differingPart(GameGraph graph, const Difference& difference) {
    for (auto [node, how] : std::views::zip(graph.nodes, difference.nodes)) {
        std::vector<Rule> differing;
        for (const auto& [rule, likeness] : std::views::zip(node.rules, how.rules)) {
            if (likeness != Likeness::Same) {
                differing.push_back(rule);
            }
        }
        node.rules = std::move(differing);
        node.offsets.clear();
        if (!how.isNew) {
            node.shapes.clear();
            node.counts.clear();
        }
    }
    return graph;
}

} // namespace triptych::games
