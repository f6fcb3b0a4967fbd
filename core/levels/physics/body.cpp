#include "core/levels/physics/body.h"

#include "core/levels/physics/box_motion.h"

#include <cmath>

namespace triptych::levels {
namespace {

using play::Change;

/// Moves are cut into strides of half a tile, so that nothing passes through a wall.
constexpr float kStride = 8;

/// The first of some points on a body's edge that lies in a blocking cell. The cell of the body's own feet never
/// blocks, which is what lets it rise through a platform and walk out of a wall.
template <typename Blocks>
std::optional<Cell> probe(const Body& body, float x, float y, const Blocks& blocks) {
    const Cell cell = cellAt(x, y);
    return blocks(cell) && cell != body.cell() ? std::optional(cell) : std::nullopt;
}

/// Probes a horizontal edge: both corners, and enough points between them for a wide body.
template <typename Blocks>
std::optional<Cell> probeAcross(const Body& body, float y, const Blocks& blocks) {
    const int spans = 1 + static_cast<int>(2 * body.halfWidth / kTileSize);
    const float spacing = 2 * body.halfWidth / static_cast<float>(spans);
    for (int point = 0; point <= spans; ++point) {
        if (const auto hit =
                probe(body, body.x + ((static_cast<float>(point) * spacing) - body.halfWidth), y, blocks)) {
            return hit;
        }
    }
    return std::nullopt;
}

float tileEdge(float pixels) {
    return static_cast<float>(static_cast<int>(pixels / kTileSize)) * kTileSize;
}

std::optional<Cell> wallAhead(const Body& body, float stride, const Terrain& terrain, bool careful) {
    const float edge = body.x + stride + std::copysign(body.halfWidth, stride);
    const auto solid = [&](Cell cell) { return terrain.is(cell, Solid); };
    const int spans = 1 + (body.height / kTilePixels);
    for (int point = spans; point >= 0; --point) {
        const int rise = body.height * point / spans;
        if (const auto hit = probe(body, edge, body.y - static_cast<float>(rise), solid)) {
            return hit;
        }
    }
    if (careful && body.onGround) {
        if (const Cell ledge = cellAt(edge, body.y + kTileSize); !terrain.is(ledge, Solid | OneWay)) {
            return ledge;
        }
    }
    return std::nullopt;
}

std::optional<Cell> strideSideways(Body& body, float stride, const Terrain& terrain, bool careful) {
    const auto wall = wallAhead(body, stride, terrain, careful);
    if (!wall) {
        body.x += stride;
        return std::nullopt;
    }
    body.x = stride < 0 ? tileEdge(body.x - body.halfWidth) + body.halfWidth
                        : tileEdge(body.x + body.halfWidth) + kTileSize - body.halfWidth - 1;
    body.vx = 0;
    return wall;
}

std::optional<Cell> strideUp(Body& body, float stride, const Terrain& terrain) {
    const auto height = static_cast<float>(body.height);
    const auto ceiling = [&](Cell cell) { return terrain.is(cell, Solid | Hidden); };
    const float head = body.y + stride - height;
    // The middle of the head goes first: that is the block a player means to hit.
    const auto hit = probe(body, body.x, head, ceiling).or_else([&] { return probeAcross(body, head, ceiling); });
    if (hit) {
        body.y = tileEdge(body.y - height) + height;
        body.vy = 0;
    } else {
        body.y += stride;
    }
    return hit;
}

std::optional<Cell> strideDown(Body& body, float stride, const Terrain& terrain, bool climbing) {
    const auto solid = [&](Cell cell) { return terrain.is(cell, Solid); };
    const auto floor = [&](Cell cell) {
        const Tile tile = terrain.at(cell);
        if (terrain.course().is(tile, Climbable)) {
            return !climbing && cell.y > body.cell().y &&
                   terrain.course().surfaces().at({cell.x, cell.y - 1}) != play::Surface::Ladder;
        }
        return terrain.course().is(tile, Solid | OneWay);
    };
    const float feet = body.y + stride;
    auto hit = probeAcross(body, feet + 1, floor);
    if (!hit && cellAt(0, feet).y != cellAt(0, feet + 1).y) {
        hit = probeAcross(body, feet, solid);
    }
    if (hit) {
        body.y = tileEdge(body.y - 1 + kTileSize) - 1;
        body.onGround = true;
    } else {
        body.y += stride;
    }
    return hit;
}

template <typename Stride>
std::optional<Cell> inStrides(float distance, const Stride& stride) {
    while (distance != 0) {
        const float part = std::clamp(distance, -kStride, kStride);
        if (const auto hit = stride(part)) {
            return hit;
        }
        distance -= part;
    }
    return std::nullopt;
}

} // namespace

Tile Terrain::changedAt(Cell cell, Tile original) const {
    const auto found = std::ranges::lower_bound(*changes_, cell, {}, &Change::cell);
    return found != changes_->end() && found->cell == cell ? static_cast<Tile>(found->kind) : original;
}

void Terrain::change(Cell cell, Tile tile) {
    reshapings_ += is(cell, Solid | OneWay) != course_->is(tile, Solid | OneWay) ? 1 : 0;
    auto changes = changes_ ? *changes_ : std::vector<Change>{};
    std::erase_if(changes, [cell](const Change& change) { return change.cell == cell; });
    changes.insert(std::ranges::lower_bound(changes, cell, {}, &Change::cell), {cell, std::to_underlying(tile)});
    changes_ = std::make_shared<const std::vector<Change>>(std::move(changes));
}

std::optional<Cell> moveSideways(Body& body, float distance, const Terrain& terrain, bool careful) {
    if (!terrain.course().isPlain()) {
        return slideBox(body, distance, terrain, careful);
    }
    return inStrides(distance, [&](float stride) { return strideSideways(body, stride, terrain, careful); });
}

std::optional<Cell> moveVertically(Body& body, float distance, const Terrain& terrain, bool climbing) {
    if (!terrain.course().isPlain()) {
        return distance < 0 ? raiseBox(body, -distance, terrain) : lowerBox(body, distance, terrain, climbing);
    }
    return inStrides(distance, [&](float stride) {
        return stride < 0 ? strideUp(body, stride, terrain) : strideDown(body, stride, terrain, climbing);
    });
}

} // namespace triptych::levels
