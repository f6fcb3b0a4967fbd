#include "core/games/level_model/faces.h"

#include "core/common/mapped.h"

#include <utility>

namespace triptych::games {

std::vector<Face> facesIn(const GameGraph& game, const GameLevel& level) {
    play::Grid<Role> roles(level.columns, level.rows, Role::Scenery);
    for (const auto& [node, cell] : level.placements) {
        if (const Role role = game.nodes[node].role; isTerrain(role)) {
            const Cell size = game.footprint(node);
            roles.fill({cell.column, cell.row, size.column, size.row}, role);
        }
    }
    return mapped(level.placements, [&](const Placement& placement) {
        const auto [column, row] = placement.cell;
        const Role role = game.nodes[placement.node].role;
        if (role != Role::Ground && role != Role::Platform) {
            return Face::Middle;
        }
        if (const Role above = roles.at({column, row - 1}, Role::Scenery);
            role == Role::Ground && (above == Role::Ground || above == Role::Slope)) {
            return Face::Buried;
        }
        // A ledge runs on beyond the level's sides.
        const bool endsLeft = roles.at({column - 1, row}, role) == Role::Scenery;
        const bool endsRight = roles.at({column + game.footprint(placement.node).column, row}, role) == Role::Scenery;
        if (endsLeft == endsRight) {
            return Face::Middle;
        }
        return endsLeft ? Face::LeftEnd : Face::RightEnd;
    });
}

const Picture& pictureOf(const Node& node, Face face) {
    if (face == Face::Middle) {
        return node.picture;
    }
    const Picture& picture = node.faces.at(std::to_underlying(face));
    return picture.width == node.picture.width && picture.height == node.picture.height ? picture : node.picture;
}

} // namespace triptych::games
