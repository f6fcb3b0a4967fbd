#include "core/games/level_model/kit.h"

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

/// Tiles by which a jump must clear a wall for a person to make it every time.
constexpr float kSpare = 0.4F;

bool does(const Node& node, Change change) {
    return std::ranges::any_of(node.rules, [change](const Rule& rule) { return causes(rule, change); });
}

Kit::Stuff stuffOf(const GameGraph& game, NodeId id) {
    const Node& node = game.nodes[id];
    Kit::Stuff stuff{.contact = isTerrain(node.role) ? contactOf(node.rules) : kPassable};
    for (const Count& count : node.counts) {
        stuff.count += std::min(count.count, kLargestScreen * kLargestScreen);
    }
    stuff.isTile = stuff.contact != kPassable && game.footprint(id) == Cell{1, 1};
    stuff.isThing = !isMapPiece(node.role) && node.role != Role::Player && node.role != Role::Shot &&
                    node.role != Role::Goal && !does(node, Change::Win);
    stuff.falls = does(node, Change::AddY) || node.role == Role::Hazard || node.role == Role::Spring;
    stuff.roams = does(node, Change::Walk) || does(node, Change::AddX);
    return stuff;
}

} // namespace

Kit::Kit(const GameGraph& of) : game(&of), mechanics(mechanicsOf(of)), can(measureAbilities(of)) {
    const std::vector<NodeId> harmful = harmfulThings(of);
    for (NodeId id = 0; id < of.nodeCount(); ++id) {
        stuff.push_back(stuffOf(of, id));
        stuff.back().isHarmful = std::ranges::contains(harmful, id);
        goal = goal == kNoNode && of.nodes[id].role == Role::Goal ? id : goal;
    }
    for (NodeId id = 0; id < of.nodeCount(); ++id) {
        for (const Rule& rule : of.nodes[id].rules) {
            hasPits &= id != of.player() || !causes(rule, Change::StayInside) || !asks(rule, Fact::AtLevelBottom);
            for (const Effect& effect : rule.effects) {
                if (effect.change == Change::Spawn && effect.other != kNoNode && effect.other != id) {
                    stuff[effect.other].isThing &= !asks(rule, Fact::Defeated) && id != of.player();
                    stuff[id].isHarmful |= id != of.player() && std::ranges::contains(harmful, effect.other);
                }
            }
        }
    }
    headroom = rowsOf(of.player());
    const float jump = std::min(can.jumpHeight, static_cast<float>(kLargestScreen));
    step = std::max(1, static_cast<int>(jump - kSpare));
    tooHigh = std::max(2, static_cast<int>(jump + kSpare) + 1);
    ledge = tileThat(kCarries);
    ground = tileThat(kBlocks) != kNoNode ? tileThat(kBlocks) : ledge;
    ladder = has("climb") ? tileThat(kClimbable) : kNoNode;
    for (NodeId id = 0; id < of.nodeCount(); ++id) {
        const Contact contact = stuff[id].isTile ? stuff[id].contact : kPassable;
        const bool isHatch = (contact & kClimbable) != 0 && (contact & (kCarries | kCarriesAtTop)) != 0;
        hatch = isHatch && (hatch == kNoNode || id == ladder) ? id : hatch;
    }
    upslope = tileThat(kRisesRight);
    downslope = tileThat(kRisesLeft);
}

bool Kit::has(std::string_view mechanic) const {
    return std::ranges::contains(mechanics, mechanic, &Mechanic::name);
}

NodeId Kit::tileThat(Contact contact) const {
    NodeId best = kNoNode;
    for (NodeId id = 0; id < std::ssize(stuff); ++id) {
        const Contact besides = stuff[id].contact & ~contact;
        const bool fits =
            stuff[id].isTile && (stuff[id].contact & contact) != 0 && (besides & (kBlocks | kSloped | kClimbable)) == 0;
        best = fits && (best == kNoNode || stuff[id].count > stuff[best].count) ? id : best;
    }
    return best;
}

int Kit::rowsOf(NodeId node) const {
    const float rows = std::ceil(game->nodes[node].height / static_cast<float>(game->tileSize));
    return std::clamp(static_cast<int>(rows), 1, kLargestScreen);
}

} // namespace triptych::games
