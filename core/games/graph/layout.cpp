#include "core/games/graph/layout.h"

#include "core/io/text.h"

#include <fmt/format.h>
#include <graphviz/gvc.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

namespace triptych::games {
namespace {

constexpr float kIslandGap = 44;

/// Each node's strongest bundles. More would slow the layout, and pull everything into one ball.
std::string skeletonDot(const GameGraph& game) {
    constexpr int kLinksPerNode = 3;
    std::vector<Bundle> bundles = bundleEdges(game);
    std::ranges::stable_sort(bundles, std::greater{},
                             [](const Bundle& b) { return std::reduce(b.counts.begin(), b.counts.end()); });
    std::string dot = "strict graph { start=1; overlap=true; splines=none; node [shape=point];";
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        dot += fmt::format("{};", id);
    }
    std::vector<int> links(game.nodes.size());
    for (const Bundle& bundle : bundles) {
        if (bundle.from != bundle.to && links[bundle.from]++ < kLinksPerNode) {
            dot += fmt::format("{}--{};", bundle.from, bundle.to);
        }
    }
    return dot + '}';
}

std::vector<Spot> forceLayout(const GameGraph& game) {
    static std::mutex graphviz; // it keeps global state, and crashes when two threads use it
    const std::scoped_lock lock(graphviz);
    const std::unique_ptr<GVC_t, int (*)(GVC_t*)> context(gvContext(), gvFreeContext);
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(skeletonDot(game).c_str()), agclose);
    // sfdp draws from the C library's generators before it seeds them.
    std::srand(1); // NOLINT(bugprone-random-generator-seed): the layout is to repeat
    srand48(1);
    std::vector<Spot> spots(game.nodes.size());
    if (gvLayout(context.get(), graph.get(), "sfdp") != 0) {
        return spots; // islands then fill up in the order of their nodes
    }
    auto spot = spots.begin();
    for (Agnode_t* node = agfstnode(graph.get()); node != nullptr; node = agnxtnode(graph.get(), node)) {
        *spot++ = {static_cast<float>(ND_coord(node).x), static_cast<float>(ND_coord(node).y)};
    }
    gvFreeLayout(context.get(), graph.get());
    return spots;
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
    while (columnsFor(rows) > widest) {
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
    std::vector<Spot> spots = forceLayout(game);
    const int widest = std::max(10, static_cast<int>(std::sqrt(3.6 * game.nodeCount())));
    const float next = placeShelf(game, std::array{Enemy, Hazard, Shot, Player, Pickup, Creature}, 0, widest, spots);
    placeShelf(game, std::array{Ground, Platform, Ladder, Scenery}, next, widest, spots);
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
        dot += fmt::format("  subgraph cluster_{0} {{\n    label={0};\n", roleName(role));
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
