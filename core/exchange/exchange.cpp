#include "core/exchange/exchange.h"

#include "core/games/level_model/level_model.h"
#include "core/levels/games/learned_game.h"

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

using levels::Tile;

/// Clustering is cubic in the number of chunks, and a longer level adds little.
constexpr std::size_t kMostChunks = 96;

/// The tile that stands for all those that play the same part, and its role.
std::optional<std::pair<Tile, Role>> partOf(Tile tile) {
    if (levels::isEnemy(tile)) {
        return {{Tile::Walker, Role::Enemy}};
    }
    if (levels::isSolid(tile)) {
        return {{tile == Tile::Ground ? Tile::Ground : Tile::Block, Role::Ground}};
    }
    switch (tile) {
    case Tile::Platform:
        return {{tile, Role::Platform}};
    case Tile::Ladder:
        return {{tile, Role::Ladder}};
    case Tile::Spikes:
        return {{tile, Role::Hazard}};
    case Tile::Coin:
        return {{tile, Role::Pickup}};
    default:
        return std::nullopt;
    }
}

/// The lowest place to stand, in the first column that has one.
std::optional<levels::Cell> footingIn(const levels::TileGrid& tiles, levels::Area area) {
    area = area.intersected(tiles.area());
    for (int column = area.x; column < area.right(); ++column) {
        const levels::Area above{column, 0, 1, std::min(area.bottom() + 1, tiles.height())};
        if (const auto footing = levels::lowestFooting(tiles.cropped(above), 0); footing && footing->y >= area.y) {
            return levels::Cell{column, footing->y};
        }
    }
    return std::nullopt;
}

} // namespace

GameGraph goalFromLevel(const levels::Level& level) {
    GameGraph goal{.name = "the open level", .screenRows = std::clamp(level.tiles.height(), 4, 16)};
    GameLevel placed{level.tiles.width(), level.tiles.height()};
    std::map<Tile, NodeId> nodeOf;
    level.tiles.area().forEach([&](levels::Cell cell) {
        const auto part = partOf(level.game->kind(level.tiles[cell]).role);
        if (!part) {
            return;
        }
        const auto [entry, isNew] = nodeOf.try_emplace(part->first, goal.nodeCount());
        if (isNew) {
            goal.nodes.push_back({std::string(level.game->kind(part->first).label), part->second});
        }
        placed.placements.push_back({entry->second, {cell.x, cell.y}});
    });
    std::vector<Chunk> chunks = chunksOf(goal, placed);
    chunks.resize(std::min(chunks.size(), kMostChunks));
    learnLevelModel(goal, chunks);
    return goal;
}

levels::Level toEditorLevel(const Game& game, const GameLevel& level, std::string source) {
    const levels::SharedDefinition rules = levels::definitionOf(game, std::move(source));
    levels::Level result{.tiles = {level.columns, level.rows}, .movement = rules->movement, .game = rules};
    for (const auto& [node, cell] : level.placements) {
        const Cell size = game.graph->footprint(node);
        if (const Tile tile = rules->engine->kindOf(node); tile != Tile::Air) {
            result.tiles.fill({cell.column, cell.row, size.column, size.row}, tile);
        }
    }
    result.tiles.set({level.start.column, level.start.row}, Tile::Start);
    if (const auto exit = footingIn(result.roles(), level.goalArea())) {
        result.tiles.set(*exit, Tile::Exit);
    }
    return result;
}

} // namespace triptych::games
