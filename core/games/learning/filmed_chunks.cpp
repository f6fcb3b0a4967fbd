#include "core/games/learning/filmed_chunks.h"

#include "core/games/learning/rules/episode.h"
#include "core/games/level_model/faces.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

/// Beyond this, chunks add edges to every comparison and little to the model.
constexpr std::size_t kMostChunks = 64;

void addCreatures(GameLevel& level, const GameGraph& game, const Footage& footage, const Clip& clip, const Scene& scene,
                  std::span<const NodeId> nodeOf) {
    const auto tile = static_cast<float>(game.tileSize);
    std::vector<Placement> creatures;
    for (const Track& track : clip.tracks) {
        const NodeId node = nodeOf[footage.entityIn(track)];
        const bool lasts = static_cast<float>(track.size()) > game.ticksPerSecond / 2;
        if (!lasts || node == kNoNode || footage.entities[footage.entityIn(track)].kind != Entity::Kind::Mover ||
            game.nodes[node].role == Role::Shot || track.front().frame < scene.begin ||
            track.front().frame >= scene.end) {
            continue;
        }
        const Body body = bodyOf(footage, scene, track.front());
        const Cell cell{static_cast<int>(body.x / tile), static_cast<int>(body.y / tile - 0.5F)};
        // One creature that leaves the screen and comes back makes two tracks.
        const bool isKnown = std::ranges::any_of(creatures, [&](const Placement& known) {
            return known.node == node &&
                   std::abs(known.cell.column - cell.column) + std::abs(known.cell.row - cell.row) < 3;
        });
        if (!isKnown) {
            creatures.push_back({node, cell});
        }
    }
    level.placements.insert(level.placements.end(), creatures.begin(), creatures.end());
}

Chunk window(const GameLevel& level, Cell corner, Cell size) {
    Chunk chunk;
    for (const auto& [node, cell] : level.placements) {
        const Cell inside{cell.column - corner.column, cell.row - corner.row};
        if (inside.column >= 0 && inside.row >= 0 && inside.column < size.column && inside.row < size.row) {
            chunk.placements.push_back({node, inside});
        }
    }
    std::ranges::sort(chunk.placements);
    return chunk;
}

/// The top left cells of the chunks that were wholly on screen, at most one in each column and half screen of height.
std::vector<Cell> cornersShown(const GameGraph& game, const Clip& clip, const Scene& scene) {
    const int width = game.chunkColumns();
    std::map<int, std::map<int, int>> framesAt; // by column, then row
    for (int frame = scene.begin; frame < scene.end; ++frame) {
        const Point camera = clip.camera.positions[frame];
        const int left = (camera.x - scene.origin.x + game.tileSize / 2) / game.tileSize;
        const int top = (camera.y - scene.origin.y + game.tileSize / 2) / game.tileSize;
        for (int slot = 0; slot < scene.columns; slot += width) {
            if (const int column = std::max(0, std::min(slot, scene.columns - width));
                column >= left && column + width <= left + game.screenColumns) {
                ++framesAt[column][top];
            }
        }
    }
    std::vector<Cell> corners;
    for (auto& [column, rows] : framesAt) {
        while (!rows.empty()) {
            const int row = std::ranges::max_element(rows, {}, &std::pair<const int, int>::second)->first;
            corners.push_back({column, row});
            std::erase_if(rows, [&](const auto& other) { return std::abs(other.first - row) <= game.screenRows / 2; });
        }
    }
    return corners;
}

std::vector<Chunk> thinned(const std::vector<Chunk>& chunks) {
    if (chunks.size() <= kMostChunks) {
        return chunks;
    }
    // Runs of four are kept together, so that the ordering survives.
    constexpr std::size_t kRun = 4;
    std::vector<int> newIndex(chunks.size(), -1);
    std::vector<Chunk> kept;
    for (std::size_t i = 0; i < kMostChunks; ++i) {
        const std::size_t source = i / kRun * kRun * chunks.size() / kMostChunks + i % kRun;
        newIndex[source] = static_cast<int>(i);
        Chunk& chunk = kept.emplace_back(chunks[source]);
        chunk.leftNeighbour = chunk.leftNeighbour < 0 ? -1 : newIndex[chunk.leftNeighbour];
    }
    return kept;
}

/// The way in which the player got furthest, over all the scenes that scrolled. Rooms of one screen say nothing.
Direction directionOf(const GameGraph& game, const Footage& footage) {
    float across = 0;
    float down = 0;
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            auto seen = std::span(clip.player).subspan(scene.begin, scene.end - scene.begin) |
                        std::views::filter(&std::optional<Sighting>::has_value);
            if (!seen.empty()) {
                across += scene.columns > game.screenColumns + 1 ? seen.back()->x - seen.front()->x : 0;
                down += scene.rows > game.screenRows + 1 ? seen.back()->y - seen.front()->y : 0;
            }
        }
    }
    across /= static_cast<float>(game.screenColumns * game.tileSize);
    down /= static_cast<float>(game.screenRows * game.tileSize);
    if (std::abs(down) > std::max(0.75F, std::abs(across))) {
        return down < 0 ? Direction::Up : Direction::Down;
    }
    return across < -0.75F ? Direction::Left : Direction::Right;
}

/// Gives each tile the pictures that were commonest in the middle of a ledge, at its ends and under other ground.
void learnFaces(GameGraph& game, const Footage& footage, std::span<const NodeId> nodeOf) {
    constexpr int kFewestSightings = 2;
    std::map<std::pair<NodeId, Face>, std::map<int, int>> sightings; // then by entity
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            GameLevel level{scene.columns, scene.rows};
            std::vector<int> entities;
            for (const Piece& piece : scene.pieces) {
                if (const NodeId node = nodeOf[piece.entity]; node != kNoNode && isTerrain(game.nodes[node].role)) {
                    level.placements.push_back({node, piece.cell});
                    entities.push_back(piece.entity);
                }
            }
            const std::vector<Face> faces = facesIn(game, level);
            for (std::size_t index = 0; index < faces.size(); ++index) {
                ++sightings[{level.placements[index].node, faces[index]}][entities[index]];
            }
        }
    }
    for (const auto& [place, counts] : sightings) {
        const auto& [entity, count] = *std::ranges::max_element(counts, {}, &std::pair<const int, int>::second);
        Node& node = game.nodes[place.first];
        if (const Picture& picture = footage.pictureOf(entity);
            count >= kFewestSightings && picture.width == node.picture.width && picture.height == node.picture.height) {
            (place.second == Face::Middle ? node.picture : node.faces.at(std::to_underlying(place.second))) = picture;
        }
    }
    for (Node& node : game.nodes) {
        std::ranges::replace(node.faces, node.picture, Picture{});
    }
}

} // namespace

GameLevel filmedLevel(const GameGraph& game, const Footage& footage, const Clip& clip, const Scene& scene,
                      std::span<const NodeId> nodeOf) {
    GameLevel level{scene.columns, scene.rows};
    std::map<std::pair<Cell, bool>, NodeId> frontmost; // by cell and whether it is part of the map
    for (const Piece& piece : scene.pieces) {
        if (const NodeId node = nodeOf[piece.entity]; node != kNoNode) {
            const bool isOfMap = isMapPiece(game.nodes[node].role);
            // A thing stands in the lowest of the cells that its picture covers.
            const int below = std::max(0, (footage.pictureOf(piece.entity).height - 2) / game.tileSize);
            frontmost[{{piece.cell.column, piece.cell.row + (isOfMap ? 0 : below)}, isOfMap}] = node;
        }
    }
    for (const auto& [place, node] : frontmost) {
        level.placements.push_back({node, place.first});
    }
    addCreatures(level, game, footage, clip, scene, nodeOf);
    for (int frame = scene.end - 1; frame >= scene.begin; --frame) {
        if (const auto& seen = clip.player[frame]) {
            level.start = {(static_cast<int>(seen->x) - scene.origin.x) / game.tileSize,
                           (static_cast<int>(seen->y) - scene.origin.y - game.tileSize / 2) / game.tileSize};
        }
    }
    return level;
}

std::vector<Chunk> filmedChunks(const GameGraph& game, const Footage& footage, std::span<const NodeId> nodeOf) {
    std::vector<Chunk> chunks;
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            const GameLevel level = filmedLevel(game, footage, clip, scene, nodeOf);
            std::vector<std::pair<Cell, int>> placed;
            for (const Cell corner : cornersShown(game, clip, scene)) {
                Chunk chunk = window(level, corner, {game.chunkColumns(), game.screenRows});
                if (chunk.placements.empty()) {
                    continue;
                }
                for (const auto& [other, index] : placed) {
                    if (other.column < corner.column && corner.column - other.column <= game.chunkColumns() &&
                        std::abs(other.row - corner.row) <= game.screenRows / 2) {
                        chunk.leftNeighbour = index;
                    }
                }
                const auto same = std::ranges::find(chunks, chunk.placements, &Chunk::placements);
                placed.emplace_back(corner, static_cast<int>(same - chunks.begin()));
                if (same == chunks.end()) {
                    chunks.push_back(std::move(chunk));
                }
            }
        }
    }
    return thinned(chunks);
}

int learnLevels(GameGraph& game, const Footage& footage, std::span<const NodeId> nodeOf) {
    const std::vector<Chunk> chunks = filmedChunks(game, footage, nodeOf);
    learnLevelModel(game, chunks);
    learnFaces(game, footage, nodeOf);
    game.direction = directionOf(game, footage);
    game.levelRows = game.screenRows;
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            game.levelRows = std::clamp(scene.rows, game.levelRows, kTallestLevel);
        }
    }
    return static_cast<int>(chunks.size());
}

} // namespace triptych::games
