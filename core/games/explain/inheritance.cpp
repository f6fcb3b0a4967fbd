#include "core/games/explain/inheritance.h"

#include "core/common/mapped.h"
#include "core/games/explain/relations.h"
#include "core/games/explain/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

/// Which nodes of one game have each habit.
class Habits {
public:
    struct Habit {
        std::string_view one; ///< the verb for one thing; {} is "now" or "no longer"
        std::string_view several;
        std::vector<bool> holders;
    };

    explicit Habits(const GameGraph& game) : game_(&game), mechanics_(mechanicsOf(game)) {
        const auto walks = [](const Rule& r) { return causes(r, Change::Walk); };
        const auto falls = [](const Rule& r) { return causes(r, Change::AddY) && !lifts(r); };
        const auto hops = [](const Rule& r) { return asks(r, Fact::Standing) && lifts(r); };
        const auto wary = [](const Rule& r) { return asks(r, Fact::FacingLedge) && causes(r, Change::Turn); };
        const std::vector<NodeId> harmful = harmfulThings(game);
        add("{} hops", "{} hop", [&](NodeId id) { return has(id, hops); });
        add("{} shoots", "{} shoot", [&](NodeId id) { return owns("shooting-enemies", id); });
        add("{} gives chase", "{} give chase", [&](NodeId id) { return owns("chasing-enemies", id); });
        add("{} takes several hits", "{} take several hits", [&](NodeId id) { return owns("tough-enemies", id); });
        add("{} hurts", "{} hurt", [&](NodeId id) { return std::ranges::contains(harmful, id); });
        add("{} flies", "{} fly", [&](NodeId id) { return has(id, walks) && !has(id, falls); });
        add("{} walks", "{} walk", [&](NodeId id) { return has(id, walks) && has(id, falls); });
        add("can {} be stomped", "can {} be stomped", [&](NodeId id) { return concerns("stomp", id); });
        add("can {} be shot", "can {} be shot", [&](NodeId id) { return concerns("shoot", id); });
        add("can {} be collected", "can {} be collected", [&](NodeId id) { return concerns("collect", id); });
        add("{} turns at ledges", "{} turn at ledges", [&](NodeId id) { return has(id, wary); });
    }

    [[nodiscard]] const std::vector<Habit>& all() const { return habits_; }

private:
    template <typename Test>
    void add(std::string_view one, std::string_view several, Test test) {
        Habit& habit = habits_.emplace_back(one, several);
        for (NodeId id = 0; id < game_->nodeCount(); ++id) {
            habit.holders.push_back(test(id));
        }
    }
    template <typename Test>
    [[nodiscard]] bool has(NodeId node, Test test) const {
        return std::ranges::any_of(game_->nodes[node].rules, test);
    }
    [[nodiscard]] bool owns(std::string_view name, NodeId node) const {
        const auto found = std::ranges::find(mechanics_, name, &Mechanic::name);
        return found != mechanics_.end() && std::ranges::contains(found->rules, node, &RuleRef::node);
    }
    [[nodiscard]] bool concerns(std::string_view name, NodeId node) const {
        const auto found = std::ranges::find(mechanics_, name, &Mechanic::name);
        return found != mechanics_.end() && std::ranges::contains(found->nodes, node);
    }

    const GameGraph* game_;
    std::vector<Mechanic> mechanics_;
    std::vector<Habit> habits_;
};

} // namespace

Inheritance inheritanceOf(const Game& game) {
    const std::vector<Mechanic> own = mechanicsOf(*game.graph);
    if (!game.recipe) {
        return {.fresh = own};
    }
    const auto parents = mapped(game.recipe->sources, [](const SharedGraph& source) { return mechanicsOf(*source); });
    Inheritance inheritance;
    inheritance.fromParent.resize(parents.size());
    for (const Mechanic& mechanic : own) {
        const auto hasIt = [&](const auto& list) {
            return std::ranges::contains(list, mechanic.name, &Mechanic::name);
        };
        if (const auto holders = std::ranges::count_if(parents, hasIt); holders == 1) {
            inheritance.fromParent[std::ranges::find_if(parents, hasIt) - parents.begin()].push_back(mechanic);
        } else {
            (holders == 0 ? inheritance.fresh : inheritance.common).push_back(mechanic);
        }
    }
    inheritance.lost = parents;
    for (std::vector<Mechanic>& lost : inheritance.lost) {
        std::erase_if(lost, [&](const Mechanic& m) { return std::ranges::contains(own, m.name, &Mechanic::name); });
    }
    return inheritance;
}

bool turnsUp(const GameGraph& game, NodeId node) {
    const auto liesInLevels = [](const Node& one) { return !one.shapes.empty(); };
    const auto sendsIt = [node](const Effect& e) { return e.change == Change::Spawn && e.other == node; };
    const auto makesIt = [&](const Node& maker) {
        return std::ranges::any_of(maker.rules, [&](const Rule& r) { return std::ranges::any_of(r.effects, sendsIt); });
    };
    return liesInLevels(game.nodes[node]) || std::ranges::any_of(game.nodes, makesIt) ||
           std::ranges::none_of(game.nodes, liesInLevels);
}

std::vector<std::string> changedHabits(const Game& game) {
    if (!game.recipe) {
        return {};
    }
    const GameGraph& graph = *game.graph;
    const Habits now(graph);
    const auto before = mapped(game.recipe->sources, [](const SharedGraph& source) { return Habits(*source); });
    std::vector<std::string> clauses;
    for (const bool isGain : {true, false}) {
        std::map<std::vector<std::string>, std::size_t> clauseAbout; // so that "Blob now hops and walks"
        for (std::size_t index = 0; index < now.all().size(); ++index) {
            const Habits::Habit& habit = now.all()[index];
            std::vector<std::string> names;
            for (NodeId id = 0; id < graph.nodeCount(); ++id) {
                const Role role = graph.nodes[id].role;
                const std::vector<Term>& terms = game.recipe->nodes[id].terms;
                if (role == Role::Player || role == Role::Shot || isMapPiece(role) || terms.empty()) {
                    continue;
                }
                const Term& main = *std::ranges::max_element(terms, {}, &Term::weight);
                if (habit.holders[id] == isGain && before[main.game].all()[index].holders[main.node] != isGain &&
                    turnsUp(graph, id)) {
                    names.push_back(graph.nodes[id].name);
                }
            }
            const std::string_view verb = names.size() == 1 ? habit.one : habit.several;
            if (const auto said = clauseAbout.find(names); said != clauseAbout.end() && verb.starts_with("{} ")) {
                clauses[said->second] += (isGain ? " and " : " or ") + std::string(verb.substr(3));
                clauseAbout.erase(said);
            } else if (!names.empty()) {
                if (verb.starts_with("{} ")) {
                    clauseAbout[names] = clauses.size();
                }
                clauses.push_back(inWords(names, 2) + ' ' +
                                  fmt::format(fmt::runtime(verb), isGain ? "now" : "no longer"));
            }
        }
    }
    return clauses;
}

} // namespace triptych::games
