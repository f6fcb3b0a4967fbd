#include "core/games/graph/game_graph.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace triptych::games {

std::string_view roleName(Role role) {
    static constexpr std::array<std::string_view, kRoleCount> kNames{
        "player", "enemy", "creature", "shot",     "pickup", "power-up", "hazard", "spring",
        "lift",   "goal",  "ground",   "platform", "slope",  "ladder",   "scenery"};
    return kNames.at(std::to_underlying(role));
}

std::string_view directionName(Direction direction) {
    static constexpr std::array<std::string_view, kDirectionCount> kNames{"right", "left", "up", "down"};
    return kNames.at(std::to_underlying(direction));
}

std::string_view edgeTypeKey(EdgeType type) {
    static constexpr std::array<std::string_view, kEdgeTypeCount> kKeys{"G", "D", "N", "condition", "effect"};
    return kKeys.at(std::to_underlying(type));
}

NodeId GameGraph::player() const {
    const auto found = std::ranges::find(nodes, Role::Player, &Node::role);
    return found == nodes.end() ? kNoNode : static_cast<NodeId>(found - nodes.begin());
}

int GameGraph::edgeCount() const {
    std::size_t count = 0;
    for (const Node& node : nodes) {
        count += node.shapes.size() + node.offsets.size() + node.counts.size();
        for (const Rule& rule : node.rules) {
            count += rule.conditions.size() + rule.effects.size();
        }
    }
    return static_cast<int>(count);
}

int GameGraph::ruleCount() const {
    return std::accumulate(nodes.begin(), nodes.end(), 0,
                           [](int sum, const Node& node) { return sum + static_cast<int>(node.rules.size()); });
}

Cell GameGraph::footprint(NodeId node) const {
    if (!isMapPiece(nodes[node].role)) {
        return {1, 1};
    }
    const auto cells = [this](int pixels) { return std::max(1, (pixels + tileSize / 2) / tileSize); };
    return {cells(nodes[node].picture.width), cells(nodes[node].picture.height)};
}

std::vector<Bundle> bundleEdges(const GameGraph& graph) {
    std::map<std::pair<NodeId, NodeId>, Bundle> bundles;
    for (NodeId from = 0; from < graph.nodeCount(); ++from) {
        const auto add = [&](NodeId target, EdgeType type, std::size_t count) {
            if (count == 0) {
                return;
            }
            const NodeId to = target == kNoNode ? from : target;
            Bundle& bundle = bundles.try_emplace({from, to}, Bundle{from, to}).first->second;
            bundle.counts.at(std::to_underlying(type)) += static_cast<int>(count);
        };
        const Node& node = graph.nodes[from];
        add(from, EdgeType::Shape, node.shapes.size());
        add(from, EdgeType::Count, node.counts.size());
        for (const Offset& offset : node.offsets) {
            add(offset.to, EdgeType::Offset, 1);
        }
        for (const Rule& rule : node.rules) {
            for (const Condition& condition : rule.conditions) {
                add(condition.other, EdgeType::Condition, 1);
            }
            for (const Effect& effect : rule.effects) {
                add(effect.other, EdgeType::Effect, 1);
            }
        }
    }
    return mapped(bundles, [](const auto& entry) { return entry.second; });
}

void makeNamesDistinct(GameGraph& graph) {
    std::set<std::string> taken;
    for (Node& node : graph.nodes) {
        const std::string base = node.name;
        for (int copy = 2; !taken.insert(node.name).second; ++copy) {
            node.name = base + ' ' + std::to_string(copy);
        }
    }
}

} // namespace triptych::games
