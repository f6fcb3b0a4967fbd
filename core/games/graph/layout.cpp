#include "core/games/graph/layout.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <span>

namespace triptych::games {
namespace {

constexpr float kIslandGap = 44;
constexpr int kSweeps = 8;

/// Each node's barycentre: the mean of its own place and its neighbours', who count by the edges that join them.
std::vector<Spot> barycentres(std::span<const Bundle> bundles, const std::vector<Spot>& spots) {
    std::vector<Spot> sums = spots;
    std::vector<float> weights(spots.size(), 1);
    for (const Bundle& bundle : bundles) {
        const float weight = std::sqrt(static_cast<float>(std::reduce(bundle.counts.begin(), bundle.counts.end())));
        for (const auto& [node, other] : {std::pair{bundle.from, bundle.to}, std::pair{bundle.to, bundle.from}}) {
            if (node != other) {
                sums[node] = {sums[node].x + weight * spots[other].x, sums[node].y + weight * spots[other].y};
                weights[node] += weight;
            }
        }
    }
    for (auto [sum, weight] : std::views::zip(sums, weights)) {
        sum = {sum.x / weight, sum.y / weight};
    }
    return sums;
}

/// Lays one shelf's islands side by side, centred on x = 0, all with the same number of rows at most.
float placeShelf(const GameGraph& game, std::span<const Role> roles, float top, int widest, std::vector<Spot>& spots) {
    std::map<Role, std::vector<NodeId>> islands;
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        if (std::ranges::contains(roles, game.nodes[id].role)) {
            islands[game.nodes[id].role].push_back(id);
        }
    }
    const auto columnsFor = [&](int rows) {
        int columns = 0;
        for (const auto& island : islands) {
            columns += (static_cast<int>(island.second.size()) + rows - 1) / rows;
        }
        return columns;
    };
    int rows = 1;
    while (columnsFor(rows) > std::max(widest, static_cast<int>(islands.size()))) {
        ++rows;
    }
    float left = -(static_cast<float>(columnsFor(rows) - 1) * kSlotWidth +
                   static_cast<float>(std::ssize(islands) - 1) * kIslandGap) /
                 2;
    for (const Role role : roles) {
        std::vector<NodeId>& members = islands[role];
        std::ranges::stable_sort(members, {}, [&](NodeId id) { return spots[id].x; });
        for (auto first = members.begin(); first != members.end(); left += kSlotWidth) {
            const auto last = first + std::min<std::ptrdiff_t>(rows, members.end() - first);
            std::ranges::stable_sort(first, last, {}, [&](NodeId id) { return spots[id].y; });
            for (float y = top; first != last; y += kSlotHeight) {
                spots[*first++] = {left, y};
            }
        }
        left += members.empty() ? 0 : kIslandGap;
    }
    return top + static_cast<float>(rows) * kSlotHeight + 1.5F * kIslandGap;
}

std::string dotString(const std::string& text) {
    return '"' + replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

} // namespace

std::vector<Spot> layOut(const GameGraph& game) {
    using enum Role;
    if (game.nodes.empty()) {
        return {};
    }
    const std::vector<Bundle> bundles = bundleEdges(game);
    const int widest = std::max(10, static_cast<int>(std::sqrt(3.6 * game.nodeCount())));
    std::vector<Spot> spots(game.nodes.size());
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
        spots = barycentres(bundles, spots);
        const float next =
            placeShelf(game, std::array{Enemy, Hazard, Shot, Player, Pickup, PowerUp, Creature, Spring, Lift, Goal}, 0,
                       widest, spots);
        placeShelf(game, std::array{Ground, Platform, Slope, Ladder, Scenery}, next, widest, spots);
    }
    return spots;
}

std::string toDot(const GameGraph& game) {
    static constexpr std::array<std::string_view, kEdgeTypeCount> kColours{"#009E73", "#B56AA0", "#9A8A1E", "#2B8FD6",
                                                                           "#E0701B"};
    std::string dot = fmt::format("digraph {} {{\n  node [shape=box, style=rounded];\n", dotString(game.name));
    for (int index = 0; index < kRoleCount; ++index) {
        const auto role = static_cast<Role>(index);
        if (!std::ranges::contains(game.nodes, role, &Node::role)) {
            continue;
        }
        dot += fmt::format("  subgraph \"cluster_{0}\" {{\n    label=\"{0}\";\n", roleName(role));
        for (NodeId id = 0; id < game.nodeCount(); ++id) {
            if (game.nodes[id].role == role) {
                dot += fmt::format("    {} [label={}];\n", id, dotString(game.nodes[id].name));
            }
        }
        dot += "  }\n";
    }
    for (const Bundle& bundle : bundleEdges(game)) {
        for (int type = 0; type < kEdgeTypeCount; ++type) {
            if (bundle.counts.at(type) > 0) {
                dot += fmt::format("  {} -> {} [label=\"{} × {}\", color=\"{}\"];\n", bundle.from, bundle.to,
                                   edgeTypeKey(static_cast<EdgeType>(type)), bundle.counts.at(type), kColours.at(type));
            }
        }
    }
    return dot + "}\n";
}

} // namespace triptych::games
