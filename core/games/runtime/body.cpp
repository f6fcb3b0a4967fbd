#include "core/games/runtime/body.h"

#include <algorithm>
#include <optional>
#include <utility>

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
        if ((contact & stoppers & ~kCarriesAtTop) != 0 ||
            ((contact & stoppers) != 0 && (terrain.contactAt(column, row - 1) & kClimbable) == 0)) {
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
        if (rowStops(terrain, row, body, kBlocks | kCarries | kCarriesAtTop)) {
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

bool meetsSlope(const Terrain& terrain, const Body& body) {
    const float reach = std::abs(body.vx) + 1;
    const int lastColumn = terrain.cellAt(body.x + std::max(body.vx, 0.0F));
    const int lastRow = terrain.cellAt(body.y + std::max(body.vy, 0.0F) + reach);
    for (int row = terrain.cellAt(body.y - reach); row <= lastRow; ++row) {
        for (int column = terrain.cellAt(body.x + std::min(body.vx, 0.0F)); column <= lastColumn; ++column) {
            if ((terrain.contactAt(column, row) & kSloped) != 0) {
                return true;
            }
        }
    }
    return false;
}

/// The highest floor under `x` between two heights.
std::optional<float> floorBetween(const Terrain& terrain, float x, float top, float bottom) {
    const int column = terrain.cellAt(x);
    const float across = x - terrain.edgeOf(column);
    for (int row = terrain.cellAt(top) - 1; row <= terrain.cellAt(bottom); ++row) {
        const Contact contact = terrain.contactAt(column, row);
        const float depth = (contact & kRisesRight) != 0 ? terrain.tileSize() - across : across;
        const float floor = terrain.edgeOf(row) + ((contact & kSloped) != 0 ? depth : 0);
        if ((contact & (kSloped | kBlocks | kCarries)) != 0 && floor >= top && floor <= bottom) {
            return floor;
        }
    }
    return std::nullopt;
}

/// On a slope only the middle of the feet counts, and the corners of the box may sink into the hill.
void moveOverSlope(const Terrain& terrain, bool wasStanding, Body& body) {
    const float reach = std::abs(body.vx) + 1;
    if (body.vx != 0) {
        Body upper = body;
        upper.y -= reach + body.halfWidth;
        upper.height = std::max(2.0F, body.height - reach - body.halfWidth);
        moveSideways(terrain, upper);
        body.x = upper.x;
        body.vx = upper.vx;
        body.againstWall = upper.againstWall;
    }
    if (body.vy < 0) {
        const float top = body.y - reach;
        moveUp(terrain, body);
        body.y = floorBetween(terrain, body.x, top, body.y).value_or(body.y);
    } else if (const auto floor =
                   floorBetween(terrain, body.x, body.y - reach, body.y + body.vy + (wasStanding ? reach : 0))) {
        body.y = *floor;
        body.vy = 0;
        body.standing = true;
    } else {
        moveDown(terrain, body);
    }
}

void moveOverLevelGround(const Terrain& terrain, Body& body) {
    if (body.vx != 0) {
        moveSideways(terrain, body);
    }
    if (body.vy >= 0) {
        moveDown(terrain, body);
    } else {
        moveUp(terrain, body);
    }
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
    const bool wasStanding = std::exchange(body.standing, false);
    body.againstWall = false;
    if (terrain.mayHaveSlopes() && !body.climbing && meetsSlope(terrain, body)) {
        moveOverSlope(terrain, wasStanding, body);
    } else {
        moveOverLevelGround(terrain, body);
    }
    keepInside(terrain.limits(), fences, body);
}

bool alight(const Terrain& terrain, const Body& before, const Body& mount, Body& body) {
    const float top = mount.y - mount.height;
    const float slack = terrain.tileSize() / 8 + std::abs(mount.vy);
    const bool reaches = body.y + (before.standing && !body.standing ? slack : 0) >= top;
    if (before.vy < 0 || before.y > top + slack || !reaches ||
        std::abs(body.x - mount.x) >= body.halfWidth + mount.halfWidth) {
        return false;
    }
    body.y = top;
    body.vy = 0;
    body.standing = true;
    if (before.standing && mount.vx != 0) {
        Body carried = body;
        carried.vx = mount.vx;
        moveSideways(terrain, carried);
        body.x = carried.x;
    }
    return true;
}

void wound(Body& body, int hits, int hitPoints, float from) {
    if (body.shield > 0 || body.blow != 0) {
        return;
    }
    const float away = body.x == from ? -body.facing : body.x - from;
    body.blow = away > 0 ? 1 : -1;
    if (body.form > 0) {
        --body.form;
        return;
    }
    body.wounds = static_cast<std::int8_t>(std::min(body.wounds + hits, hitPoints));
    body.gone |= body.wounds == hitPoints;
}

int ladderColumn(const Terrain& terrain, const Body& body) {
    const int column = terrain.cellAt(body.x);
    const Contact around = terrain.contactAt(column, terrain.cellAt(body.y - body.height / 2)) |
                           terrain.contactAt(column, terrain.cellAt(body.y + kSkin));
    return (around & kClimbable) != 0 ? column : Terrain::kEmpty;
}

bool facesLedge(const Terrain& terrain, const Body& body) {
    const int ahead = terrain.cellAt(body.x + body.facing * body.halfWidth);
    const int row = terrain.cellAt(body.y + 1);
    return body.standing && (terrain.contactAt(ahead, row) & (kBlocks | kCarries | kCarriesAtTop | kSloped)) == 0 &&
           (terrain.contactAt(ahead, row + 1) & kSloped) == 0;
}

} // namespace triptych::games
