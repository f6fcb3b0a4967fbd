#include "core/games/learning/carry_edits.h"

#include "core/games/graph/units.h"

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

/// Finds in one graph the things, and restates the rules, of another.
class Translator {
public:
    Translator(const GameGraph& from, GameGraph& to) : from_(&from), to_(&to) {}

    /// kNoNode if it has no counterpart.
    [[nodiscard]] NodeId find(NodeId id) const {
        if (const auto restored = restored_.find(id); restored != restored_.end()) {
            return restored->second;
        }
        const Node& node = from_->nodes[id];
        if (node.role == Role::Player) {
            return to_->player();
        }
        const auto shared = [&](const Node& other) {
            return std::ranges::count_if(node.poses, [&](const Pose& pose) {
                return other.role != Role::Player && std::ranges::contains(other.poses, pose.sprite, &Pose::sprite);
            });
        };
        const auto best = std::ranges::max_element(to_->nodes, {}, shared);
        return best != to_->nodes.end() && shared(*best) > 0 ? static_cast<NodeId>(best - to_->nodes.begin()) : kNoNode;
    }

    NodeId findOrRestore(NodeId id) {
        if (find(id) == kNoNode) {
            const Node& node = from_->nodes[id];
            restored_[id] = to_->nodeCount();
            to_->nodes.push_back(
                {node.name, node.role, node.picture, node.sink, node.width, node.height, node.guessed, node.poses});
        }
        return find(id);
    }

    Rule restated(Rule rule, bool restores) {
        const auto retarget = [&](NodeId& other) {
            other = other == kNoNode ? kNoNode : (restores ? findOrRestore(other) : find(other));
        };
        std::ranges::for_each(rule.conditions, retarget, &Condition::other);
        std::ranges::for_each(rule.effects, retarget, &Effect::other);
        const float zoom = static_cast<float>(to_->tileSize) / static_cast<float>(from_->tileSize);
        for (const auto& [value, word] : numbersOf(rule)) {
            *value = converted(*value, word->unit, zoom, from_->ticksPerSecond / to_->ticksPerSecond);
        }
        return rule;
    }

private:
    const GameGraph* from_;
    GameGraph* to_;
    std::map<NodeId, NodeId> restored_;
};

} // namespace

void carryEdits(const GameGraph& learned, const GameGraph& edited, GameGraph& relearned) {
    Translator translator(edited, relearned);
    for (NodeId id = 0; id < std::min(learned.nodeCount(), edited.nodeCount()); ++id) {
        const Node& was = learned.nodes[id];
        const Node& is = edited.nodes[id];
        if (was.name == is.name && was.role == is.role && was.rules == is.rules) {
            continue;
        }
        const NodeId target = translator.findOrRestore(id);
        std::vector<std::string> dropped;
        std::vector<Rule> added;
        for (const Rule& rule : was.rules) {
            if (!std::ranges::contains(is.rules, rule)) {
                dropped.push_back(signature(translator.restated(rule, false)));
            }
        }
        for (const Rule& rule : is.rules) {
            if (!std::ranges::contains(was.rules, rule)) {
                dropped.push_back(signature(added.emplace_back(translator.restated(rule, true))));
            }
        }
        Node& node = relearned.nodes[target];
        std::erase_if(node.rules, [&](const Rule& rule) { return std::ranges::contains(dropped, signature(rule)); });
        node.rules.append_range(added);
        node.name = was.name == is.name ? node.name : is.name;
        node.role = was.role == is.role ? node.role : is.role;
    }
    makeNamesDistinct(relearned);
}

} // namespace triptych::games
