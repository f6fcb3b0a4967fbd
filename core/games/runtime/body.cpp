#include "core/games/runtime/body.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// Keeps an edge that lies exactly on a tile boundary out of the next tile.
constexpr float kSkin = 0.02F;

bool columnBlocks(const Terrain& terrain, int column, const Body& body) {
    // Feet may sink a little into the floor without the floor's next tile becoming a wall.
    const int lastRow = terrain.cellAt(body.y - 1 - kSkin);
    for (int row = terrain.cellAt(body.y - body.height + kSkin); row <= lastRow; ++row) {
        if ((terrain.contactAt(column, row) & kBlocks) != 0) {
            return true;
        }
    }
    return false;
}

bool rowStops(const Terrain& terrain, int row, const Body& body, Contact stoppers) {
    const int lastColumn = terrain.cellAt(body.x + body.halfWidth - kSkin);
    for (int column = terrain.cellAt(body.x - body.halfWidth + kSkin); column <= lastColumn; ++column) {
        const Contact contact = terrain.contactAt(column, row);
        if (body.climbing && (contact & kClimbable) != 0) {
            return false;
        }
        if ((contact & stoppers) != 0) {
            return !body.climbing || (terrain.contactAt(terrain.cellAt(body.x), row) & kClimbable) == 0;
        }
    }
    return false;
}

void moveSideways(const Terrain& terrain, Body& body) {
    const int direction = body.vx > 0 ? 1 : -1;
    const float reach = static_cast<float>(direction) * (body.halfWidth - kSkin);
    const int last = terrain.cellAt(body.x + body.vx + reach);
    for (int column = terrain.cellAt(body.x + reach); column != last;) {
        column += direction;
        if (columnBlocks(terrain, column, body)) {
            body.x =
                direction > 0 ? terrain.edgeOf(column) - body.halfWidth : terrain.edgeOf(column + 1) + body.halfWidth;
            body.vx = 0;
            body.againstWall = true;
            return;
        }
    }
    body.x += body.vx;
}

void moveDown(const Terrain& terrain, Body& body) {
    const int last = terrain.cellAt(body.y + body.vy + kSkin);
    for (int row = terrain.cellAt(body.y - kSkin) + 1; row <= last; ++row) {
        if (rowStops(terrain, row, body, kBlocks | kCarries)) {
            body.y = terrain.edgeOf(row);
            body.vy = 0;
            body.standing = true;
            return;
        }
    }
    body.y += body.vy;
}

void moveUp(const Terrain& terrain, Body& body) {
    const int last = terrain.cellAt(body.y + body.vy - body.height + kSkin);
    for (int row = terrain.cellAt(body.y - body.height + kSkin) - 1; row >= last; --row) {
        if (rowStops(terrain, row, body, kBlocks)) {
            body.y = terrain.edgeOf(row + 1) + body.height;
            body.vy = 0;
            body.timer = Body{}.timer; // a bumped head ends whatever the timer was driving
            return;
        }
    }
    body.y += body.vy;
}

void keepInside(const Terrain::Limits& limits, Fences fences, Body& body) {
    if (fences.sides && (body.x < limits.left + body.halfWidth || body.x > limits.right - body.halfWidth)) {
        body.x = std::max(limits.left + body.halfWidth, std::min(body.x, limits.right - body.halfWidth));
        body.vx = 0;
        body.againstWall = true;
    }
    if (fences.bottom && body.y >= limits.bottom && body.vy >= 0) {
        body.y = limits.bottom;
        body.vy = 0;
        body.standing = true;
    }
}

} // namespace

void moveThrough(const Terrain& terrain, Fences fences, Body& body) {
    // No rule needs more than this, and it bounds the work that a runaway rule can cause.
    const float fastest = 2 * terrain.tileSize();
    body.vx = std::clamp(body.vx, -fastest, fastest);
    body.vy = std::clamp(body.vy, -fastest, fastest);
    body.standing = false;
    body.againstWall = false;
    if (body.vx != 0) {
        moveSideways(terrain, body);
    }
    if (body.vy >= 0) {
        moveDown(terrain, body);
    } else {
        moveUp(terrain, body);
    }
    keepInside(terrain.limits(), fences, body);
}

int ladderColumn(const Terrain& terrain, const Body& body) {
    const int column = terrain.cellAt(body.x);
    const Contact around = terrain.contactAt(column, terrain.cellAt(body.y - body.height / 2)) |
                           terrain.contactAt(column, terrain.cellAt(body.y + kSkin));
    return (around & kClimbable) != 0 ? column : Terrain::kEmpty;
}

bool facesLedge(const Terrain& terrain, const Body& body) {
    const int ahead = terrain.cellAt(body.x + body.facing * body.halfWidth);
    return body.standing && (terrain.contactAt(ahead, terrain.cellAt(body.y + 1)) & (kBlocks | kCarries)) == 0;
}

} // namespace triptych::games
