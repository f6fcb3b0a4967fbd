#include "core/levels/suggest/moves.h"

#include <array>

namespace triptych::levels {
namespace {

constexpr int kWidestGapLeft = 3;

/// The columns from `near` to `far` steps along the heading, and the rows from `top` to `bottom`.
Area ahead(const Site& site, int heading, int near, int far, int top, int bottom) {
    return Area::spanning({site.footing.x + (heading * near), top}, {site.footing.x + (heading * far), bottom})
        .intersected(site.tiles->area());
}

template <typename Test>
bool replace(TileGrid& tiles, Area area, const Test& test, Tile replacement) {
    bool any = false;
    area.forEach([&](Cell cell) {
        if (test(tiles[cell])) {
            tiles[cell] = replacement;
            any = true;
        }
    });
    return any;
}

bool build(const Site& site, Area area, Tile tile) {
    return replace(*site.tiles, area, [](Tile old) { return old == Tile::Air || old == Tile::Spikes; }, tile);
}

/// How many steps ahead the next wall is, if it is near.
std::optional<int> stepsToWall(const Site& site, int heading) {
    for (int steps = 1; steps <= 4; ++steps) {
        if (isSolid(site.tiles->at({site.footing.x + (heading * steps), site.footing.y}))) {
            return steps;
        }
    }
    return std::nullopt;
}

bool extendGround(const Site& site, int heading) {
    return !stepsToWall(site, heading) &&
           build(site,
                 ahead(site, heading, 1, site.random->between(3, 10), site.footing.y + 1, site.tiles->height() - 1),
                 Tile::Ground);
}

bool addPillar(const Site& site, int heading) {
    const int near = site.random->between(3, 6);
    return !stepsToWall(site, heading) && build(site,
                                                ahead(site, heading, near, near + site.random->between(2, 4),
                                                      site.footing.y + 1, site.tiles->height() - 1),
                                                Tile::Ground);
}

bool addPlatform(const Site& site, int heading) {
    const int near = site.random->between(-4, 5);
    const int row = site.footing.y - site.random->between(near < 2 ? 2 : 0, 3);
    return build(site, ahead(site, heading, near, near + site.random->between(2, 4), row, row),
                 site.random->chance(0.7) ? Tile::Platform : Tile::Ground);
}

bool addSteps(const Site& site, int heading) {
    const auto wall = stepsToWall(site, heading);
    const int steps = site.random->between(1, 5);
    const Tile tile = site.random->chance(0.5) ? Tile::Block : Tile::Ground;
    bool standing = wall.has_value();
    for (int step = 0; standing && step < steps; ++step) {
        const int distance = *wall - steps + step;
        standing = isFloor(site.tiles->at({site.footing.x + (heading * distance), site.footing.y + 1}));
        build(site, ahead(site, heading, distance, distance, site.footing.y - (2 * step) - 1, site.footing.y), tile);
    }
    return standing;
}

/// Cuts through a wall: a doorway, or all of it above the height of a jump.
bool cutWall(const Site& site, int heading, int top, int bottom) {
    const auto wall = stepsToWall(site, heading);
    int far = wall.value_or(0);
    while (isSolid(site.tiles->at({site.footing.x + (heading * (far + 1)), bottom}))) {
        ++far;
    }
    const Area opening = ahead(site, heading, wall.value_or(0), far, top, bottom);
    bool tidy = true; // A pipe or cannon must not be left hanging over the opening.
    Area{opening.x, top - 1, opening.width, 1}.forEach(
        [&](Cell cell) { tidy = tidy && !isPipe(site.tiles->at(cell)) && !isCannon(site.tiles->at(cell)); });
    return wall && tidy && replace(*site.tiles, opening, isSolid, Tile::Air);
}

bool clearThreats(const Site& site, int heading) {
    return replace(
        *site.tiles, ahead(site, heading, 0, site.random->between(3, 12), site.footing.y - 3, site.footing.y + 1),
        [](Tile tile) { return isEnemy(tile) || tile == Tile::Spikes; }, Tile::Air);
}

bool openShaft(const Site& site, int heading) {
    const int vertical = site.random->chance(0.5) ? 1 : -1;
    return replace(
        *site.tiles,
        ahead(site, heading, 0, 1, site.footing.y + vertical, site.footing.y + (vertical * site.random->between(1, 4))),
        [](Tile tile) { return tile == Tile::Ground || tile == Tile::Block || tile == Tile::Brick; }, Tile::Air);
}

constexpr auto kRepairs = std::to_array<Repair>({
    {extendGround, "+ ground"},
    {addPillar, "+ pillar"},
    {addPlatform, "+ platform"},
    {addSteps, "+ steps"},
    {[](const Site& site, int heading) { return cutWall(site, heading, site.footing.y - 2, site.footing.y); },
     "+ doorway"},
    {[](const Site& site, int heading) {
         return cutWall(site, heading, 0, site.footing.y - site.random->between(2, 3));
     },
     "lower wall"},
    {clearThreats, "− threat"},
    {openShaft, "+ shaft"},
});

} // namespace

std::span<const Repair> repairs() {
    return kRepairs;
}

bool layGround(TileGrid& tiles, Area area, Random& random) {
    const auto surfaceAt = [&](int column) {
        const int row = lowestFooting(tiles, column).value_or(Cell{0, area.bottom() - 3}).y + 1;
        return std::clamp(row, area.y, area.bottom() - 1);
    };
    bool laid = false;
    for (int first = area.x; first < area.right();) {
        int end = first;
        while (end < area.right() && isPit(tiles, end)) {
            ++end;
        }
        const int from = surfaceAt(first - 1);
        const int to = surfaceAt(end);
        for (int x = first; end - first > kWidestGapLeft && x < end;) {
            const int width = std::min(end - x, random.between(6, 11));
            const int row =
                std::clamp(from + ((to - from) * (x - first) / (end - first)) - (x > first ? random.between(0, 2) : 0),
                           area.y, area.bottom() - 1);
            laid = replace(
                       tiles, {x, row, width, area.bottom() - row}, [](Tile tile) { return tile == Tile::Air; },
                       Tile::Ground) ||
                   laid;
            x += width + (random.chance(0.35) ? random.between(2, kWidestGapLeft) : 0);
        }
        first = end + 1;
    }
    return laid;
}

} // namespace triptych::levels
