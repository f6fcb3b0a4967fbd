#include "core/games/runtime/world.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// A rule that spawns in every tick fills the world no further than this.
constexpr std::size_t kMostBodies = 400;

Terrain terrainOf(const GameGraph& game, const GameLevel& level) {
    std::vector<Contact> contacts;
    contacts.reserve(game.nodes.size());
    for (const Node& node : game.nodes) {
        contacts.push_back(contactOf(node.rules));
    }
    Terrain terrain(level.columns, level.rows, game.tileSize, contacts);
    for (const auto& [node, cell] : level.placements) {
        const Cell size = game.footprint(node);
        for (int row = 0; contacts[node] != kPassable && row < size.row; ++row) {
            for (int column = 0; column < size.column; ++column) {
                terrain.place(cell.column + column, cell.row + row, node);
            }
        }
    }
    return terrain;
}

} // namespace

Stage::Stage(const GameGraph& game, const GameLevel& level, std::uint64_t seed)
    : terrain_(terrainOf(game, level)), screenWidth_(terrain_.edgeOf(game.screenColumns)),
      screenHeight_(terrain_.edgeOf(game.screenRows)), ticksPerSecond_(game.ticksPerSecond),
      goalX_(terrain_.edgeOf(level.goalColumn)), seed_(seed) {
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        const Node& node = game.nodes[id];
        behaviours_.emplace_back(node.rules);
        prototypes_.push_back(
            {.node = id, .halfWidth = std::max(0.5F, node.width / 2), .height = std::max(2.0F, node.height)});
    }
    for (const Rule& rule : game.nodes[game.player()].rules) {
        for (const Condition& condition : rule.conditions) {
            if (wordFor(condition.fact).takesButton()) {
                buttonsUsed_ |= bit(condition.button);
            }
        }
    }

    const auto add = [&](NodeId node, Cell cell, float facing) {
        Body& body = opening_.bodies.emplace_back(prototypes_[node]);
        body.x = terrain_.edgeOf(cell.column) + terrain_.tileSize() / 2;
        body.y = terrain_.edgeOf(cell.row + 1);
        body.facing = facing;
    };
    add(game.player(), level.start, 1);
    for (const auto& [node, cell] : level.placements) {
        if (!isMapPiece(game.nodes[node].role) && node != game.player() && opening_.bodies.size() < kMostBodies) {
            add(node, cell, -1);
        }
    }
    opening_.cameraY = opening_.player().y - screenHeight_ / 2;
    frame(opening_);
}

World Stage::deserted() const {
    World world = opening_;
    world.bodies.resize(1);
    return world;
}

void Stage::step(World& world, Buttons buttons, std::vector<Firing>* firings) const {
    const std::size_t count = world.bodies.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Body& body = world.bodies[index];
        const bool isAwake = std::abs(body.x - world.player().x) < 0.7F * screenWidth_;
        if (isAwake && !body.gone && !behaviours_[body.node].isInert()) {
            act(world, index, buttons, firings);
        }
    }
    const float abyss = terrain_.limits().bottom + screenHeight_;
    const auto departed = std::ranges::remove_if(world.bodies.begin() + 1, world.bodies.end(),
                                                 [abyss](const Body& body) { return body.gone || body.y > abyss; });
    world.bodies.erase(departed.begin(), departed.end());
    world.buttons = buttons;
    ++world.tick;
    frame(world);
}

void Stage::act(World& world, std::size_t index, Buttons buttons, std::vector<Firing>* firings) const {
    Body& body = world.bodies[index];
    const std::uint64_t luck =
        ((seed_ * 1'000'003 + static_cast<std::uint64_t>(world.tick)) * kMostBodies + index) * kMostRules;
    scratch_.clear();
    behaviours_[body.node].advance(body,
                                   {&terrain_, world.bodies, buttons, world.buttons,
                                    body.x - world.cameraX - screenWidth_ / 2,
                                    body.y - world.cameraY - screenHeight_ / 2, luck},
                                   &scratch_);
    world.cameraX += scratch_.cameraStepX;
    world.cameraY += scratch_.cameraStepY;
    for (const int other : scratch_.removed) {
        world.bodies[other].gone = true;
    }
    for (std::size_t i = 0; firings != nullptr && i < scratch_.fired.size(); ++i) {
        firings->push_back({body.node, scratch_.fired[i]});
    }

    const Body parent = body; // the list may move as it grows
    for (const NodeId node : scratch_.spawned) {
        if (node == kNoNode || node == world.player().node || world.bodies.size() >= kMostBodies) {
            continue;
        }
        Body& child = world.bodies.emplace_back(prototypes_[node]);
        child.x = parent.x + parent.facing * parent.halfWidth;
        child.y = parent.y - std::max(0.0F, parent.height - child.height) / 2;
        child.facing = parent.facing;
        child.timer = 0;
    }
}

/// Keeps the view inside the level. Where no rule scrolls it, it turns a page when the player walks off the screen.
void Stage::frame(World& world) const {
    const auto show = [](float& camera, float place, float screen, float extent) {
        if (place < camera || place > camera + screen) {
            camera = place - (place < camera ? 0.85F : 0.15F) * screen;
        }
        camera = std::max(std::min(0.0F, extent - screen), std::min(camera, extent - screen));
    };
    show(world.cameraX, world.player().x, screenWidth_, std::max(screenWidth_, terrain_.limits().right));
    show(world.cameraY, world.player().y - 1, screenHeight_, terrain_.limits().bottom);
}

Outcome Stage::outcome(const World& world) const {
    const Body& player = world.player();
    if (player.gone || player.y - player.height > terrain_.limits().bottom + 2 * terrain_.tileSize()) {
        return Outcome::Lost;
    }
    return player.x >= goalX_ && player.standing ? Outcome::Won : Outcome::Playing;
}

} // namespace triptych::games
