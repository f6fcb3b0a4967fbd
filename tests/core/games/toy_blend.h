#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/graph/units.h"
#include "tests/core/games/toy_game.h"

namespace triptych::games::toy {

/// Plain stomps, and its walkers hop; Rich climbs and shoots. Their first five nodes are paired, with Rich's heavier.
inline Game blend() {
    GameGraph plain = game();
    plain.name = "Plain";
    plain.nodes[Hero].rules.front().effects.front().value = 1.2F;
    plain.nodes[Hero].rules.push_back({{meeting(Fact::LandsOn, Walker)}, {{Change::Remove, 0, Walker}}});
    plain.nodes[Walker].rules.push_back({{when(Fact::Standing)}, {{Change::SetY, -3}}});
    GameGraph rich = richGame();
    rich.name = "Rich";
    Blend recipe{.name = "Toy blend"};
    recipe.sources = {Game::from(inStandardUnits(rich)).graph, Game::from(inStandardUnits(plain)).graph};
    for (NodeId id = 0; id < rich.nodeCount(); ++id) {
        recipe.nodes.push_back({.role = rich.nodes[id].role, .terms = {{0, id}}});
        if (id < plain.nodeCount()) {
            recipe.nodes.back().terms.push_back({1, id, 0.6F});
        }
    }
    return Game::from(std::move(recipe));
}

} // namespace triptych::games::toy
