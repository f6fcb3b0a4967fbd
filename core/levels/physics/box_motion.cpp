#include "core/levels/physics/box_motion.h"

#include <bit>
#include <cmath>

namespace triptych::levels {
namespace {

using play::Surface;

/// With these, ground is walked up to a steepness of five in two.
constexpr float kStride = 2;
constexpr int kStep = 5;
constexpr int kStepInTheAir = 3;

int pixelOf(float coordinate) {
    return static_cast<int>(std::floor(coordinate));
}

/// Pixels, with all four edges included.
struct Box {
    int left;
    int right;
    int top;
    int bottom;

    static Box of(const Body& body, float shift = 0) {
        const int feet = pixelOf(body.y);
        return {pixelOf(body.x + shift - body.halfWidth), pixelOf(body.x + shift + body.halfWidth), feet - body.height,
                feet};
    }
    Box withRows(int first, int last) const { return {left, right, first, last}; }
    Box moved(Cell by) const { return {left + by.x, right + by.x, top + by.y, bottom + by.y}; }
    Area cells() const { return Area::spanning({left >> 4, top >> 4}, {right >> 4, bottom >> 4}); }
};
static_assert(kTilePixels == 1 << 4);

enum Obstacle : std::uint8_t { Walls = 1, Ledges = 2, LadderTops = 4, HiddenBoxes = 8, Harm = 16 };

/// The rows of a cell in which the box meets an obstacle, as bits.
unsigned rowsMet(Box box, Cell cell, unsigned obstacles, const Terrain& terrain) {
    const Course& course = terrain.course();
    const Tile tile = terrain.at(cell);
    const Box local = box.moved({-cell.x * kTilePixels, -cell.y * kTilePixels});
    const auto wants = [&](Obstacle obstacle) { return (obstacles & obstacle) != 0; };
    unsigned rows = 0;
    if (tile != Tile::Air) {
        const bool isWall = (wants(Walls) && course.is(tile, Solid)) || (wants(HiddenBoxes) && course.is(tile, Hidden));
        const bool isLedge = course.is(tile, Climbable)
                                 ? wants(LadderTops) && course.surfaces().at({cell.x, cell.y - 1}) != Surface::Ladder
                                 : wants(Ledges) && course.is(tile, OneWay);
        rows = isWall ? Mask::kWholeColumn : static_cast<unsigned>(isLedge);
    }
    if (const Relief* relief = course.reliefAt(cell)) {
        for (int x = std::max(0, local.left); x <= std::min(kTilePixels - 1, local.right); ++x) {
            rows |= (wants(Walls) ? relief->solid.columns[x] : 0) | (wants(Ledges) ? relief->ledges.columns[x] : 0) |
                    (wants(Harm) ? relief->harmful.columns[x] : 0);
        }
    }
    return rows & Mask::rows(local.top, local.bottom);
}

struct Hit {
    int y;
    Cell cell;
};

/// The highest pixel at which the box meets an obstacle, or the lowest.
std::optional<Hit> meet(Box box, unsigned obstacles, const Terrain& terrain, bool lowest = false) {
    const Area cells = box.cells();
    for (int index = 0; index < cells.height; ++index) {
        const int row = lowest ? cells.bottom() - 1 - index : cells.y + index;
        unsigned rows = 0;
        Cell hit;
        for (int column = cells.x; column < cells.right(); ++column) {
            const unsigned met = rowsMet(box, {column, row}, obstacles, terrain);
            // The cell over the middle of the head is the one that a player means to hit.
            if (met != 0 && (rows == 0 || column == (box.left + box.right) / 2 >> 4)) {
                hit = {column, row};
            }
            rows |= met;
        }
        if (rows != 0) {
            return Hit{(row * kTilePixels) + (lowest ? std::bit_width(rows) - 1 : std::countr_zero(rows)), hit};
        }
    }
    return std::nullopt;
}

bool isNearRelief(Box box, const Course& course) {
    bool found = false;
    box.cells().forEach([&](Cell cell) { found = found || course.reliefAt(cell) != nullptr; });
    return found;
}

/// Keeps a body's feet on ground that rises or sinks a little.
void followGround(Body& body, const Terrain& terrain) {
    const Box box = Box::of(body);
    const auto ground = meet(box.withRows(box.bottom + 1 - kStep, box.bottom + 1 + kStep), Walls | Ledges, terrain);
    if (ground && (ground->y > box.bottom || !meet(box.moved({0, ground->y - 1 - box.bottom}), Walls, terrain))) {
        body.y = static_cast<float>(ground->y - 1);
    }
}

/// If the box rests only on a stair of pixels in a steep face, the side on which that face is; or else zero.
int sideOfCliff(Box box, int floor, const Terrain& terrain) {
    constexpr int kStair = 2;
    for (const int side : {-1, 1}) {
        const int face = side < 0 ? box.left - kStair : box.right + kStair;
        const int over = floor - kStep - 2;
        if (meet({face, face, over, over}, Walls, terrain) &&
            !meet(box.moved({-side * kStair, 0}).withRows(floor, floor + kStep), Walls | Ledges, terrain)) {
            return side;
        }
    }
    return 0;
}

std::optional<Cell> stride(Body& body, float distance, const Terrain& terrain) {
    const Box box = Box::of(body, distance);
    if (const auto wall = meet(box, Walls, terrain)) {
        const int rise = box.bottom + 1 - wall->y;
        const int most = body.onGround ? kStep : (terrain.course().reliefAt(wall->cell) != nullptr ? kStepInTheAir : 0);
        if (rise > most || meet(box.moved({0, -rise}), Walls, terrain)) {
            const float nudge = distance / 2;
            body.x += meet(Box::of(body, nudge), Walls, terrain) ? 0 : nudge;
            body.vx = 0;
            return wall->cell;
        }
        body.y = static_cast<float>(wall->y - 1);
    }
    body.x += distance;
    if (body.onGround) {
        followGround(body, terrain);
    }
    return std::nullopt;
}

} // namespace

std::optional<Cell> slideBox(Body& body, float distance, const Terrain& terrain, bool careful) {
    const Box from = Box::of(body);
    const Box to = Box::of(body, distance);
    if (const int edge = distance < 0 ? to.left : to.right;
        careful && body.onGround &&
        !meet({edge, edge, to.bottom - kStep, to.bottom + kTilePixels}, Walls | Ledges, terrain)) {
        return Cell{edge >> 4, (to.bottom >> 4) + 1};
    }
    const Box swept{std::min(from.left, to.left), std::max(from.right, to.right), from.top, from.bottom};
    if (!isNearRelief(swept.withRows(swept.top, swept.bottom + 1 + kStep), terrain.course()) &&
        !meet(swept, Walls, terrain)) {
        body.x += distance;
        return std::nullopt;
    }
    while (distance != 0) {
        const float part = std::clamp(distance, -kStride, kStride);
        if (const auto wall = stride(body, part, terrain)) {
            return wall;
        }
        distance -= part;
    }
    return std::nullopt;
}

std::optional<Cell> raiseBox(Body& body, float distance, const Terrain& terrain) {
    const Box box = Box::of(body);
    const int top = pixelOf(body.y - distance) - body.height;
    const auto ceiling =
        top < box.top ? meet(box.withRows(top, box.top - 1), Walls | HiddenBoxes, terrain, true) : std::nullopt;
    if (!ceiling) {
        body.y -= distance;
        return std::nullopt;
    }
    body.y = static_cast<float>(ceiling->y + 1 + body.height);
    body.vy = 0;
    return ceiling->cell;
}

std::optional<Cell> lowerBox(Body& body, float distance, const Terrain& terrain, bool climbing) {
    const Box box = Box::of(body);
    const auto floor = distance == 0 ? std::nullopt
                                     : meet(box.withRows(box.bottom + 1, pixelOf(body.y + distance) + 1),
                                            climbing ? Walls : Walls | Ledges | LadderTops, terrain);
    if (!floor) {
        body.y += distance;
        return std::nullopt;
    }
    const float left = distance - (static_cast<float>(floor->y - 1) - body.y);
    body.y = static_cast<float>(floor->y - 1);
    if (const int side = terrain.course().reliefAt(floor->cell) != nullptr ? sideOfCliff(box, floor->y, terrain) : 0;
        side != 0 && !isBlocked(body, {-side, 0}, terrain)) {
        body.x -= static_cast<float>(side);
        return lowerBox(body, std::max(0.0F, left - 1), terrain, climbing);
    }
    body.onGround = true;
    return floor->cell;
}

bool isBlocked(const Body& body, Cell shift, const Terrain& terrain) {
    return meet(Box::of(body).moved(shift), Walls, terrain).has_value();
}

bool touchesHarmfulFragment(const Body& body, const Terrain& terrain) {
    return meet(Box::of(body), Harm, terrain).has_value();
}

void unwedge(Body& body, const Terrain& terrain) {
    for (int pixels = 0; pixels <= 2 * kTilePixels; ++pixels) {
        for (const Cell shift : {Cell{0, -pixels}, {pixels, 0}, {-pixels, 0}, {0, pixels}}) {
            if (!isBlocked(body, shift, terrain)) {
                body.x += static_cast<float>(shift.x);
                body.y += static_cast<float>(shift.y);
                return;
            }
        }
    }
}

} // namespace triptych::levels
