#include "core/games/level_model/set_pieces.h"

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kWidestPiece = 64;
constexpr int kWidestPit = 20;

/// Lays a section column by column.
class Mason {
public:
    Mason(const Kit& kit, const Site& site) : site_(site), plot_(kit, kWidestPiece, site.rows), floor_(site.floor) {}

    Mason& flat(int columns) {
        for (; columns > 0; --columns) {
            plot_.raise(column_++, floor_, site_.ground);
        }
        return *this;
    }
    Mason& gap(int columns) {
        column_ += columns;
        return *this;
    }
    Mason& rise(int rows) {
        floor_ -= rows;
        return *this;
    }
    /// A block on the floor.
    Mason& wall(int rows, int columns) { return rise(rows).flat(columns).rise(-rows); }
    /// Into the next column, so many rows above the floor.
    Mason& put(NodeId thing, int up = 1) {
        plot_.things.set({column_, floor_ - up}, thing);
        return *this;
    }
    /// From the next column on; the lowest are `up` rows above the floor.
    Mason& tiles(NodeId tile, int columns, int up, int rows = 1) {
        plot_.terrain.fill({column_, floor_ - up - rows + 1, columns, rows}, tile);
        return *this;
    }
    /// In the next column, to a floor so many rows up. With no rung to stand on, it goes one further, to be stepped
    /// off.
    Mason& ladder(int rows) {
        const Kit& kit = *plot_.kit;
        tiles(kit.ladder, 1, 1, rows);
        return kit.hatch == kNoNode ? tiles(kit.ladder, 1, rows + 1) : tiles(kit.hatch, 1, rows);
    }
    /// Row 0, from the next column on.
    Mason& ceiling(NodeId tile) { return tiles(tile, kWidestPiece, floor_); }
    /// Steps down until there is room to rise so far. False if there never is.
    bool makeRoom(int rows) {
        while (floor_ - rows < site_.highest && floor_ < site_.lowest) {
            rise(-std::min(2, site_.lowest - floor_)).flat(2);
        }
        return floor_ - rows >= site_.highest;
    }
    [[nodiscard]] int roomAbove() const { return floor_ - site_.highest; }
    [[nodiscard]] int roomBelow() const { return site_.lowest - floor_; }
    [[nodiscard]] Section done() const { return {plot_.cropped({0, 0, column_, site_.rows}), floor_}; }

private:
    Site site_;
    Plot plot_;
    int floor_;
    int column_ = 0;
};

int wholeTiles(float tiles) {
    return static_cast<int>(std::clamp(tiles, 0.0F, static_cast<float>(kWidestPiece)));
}

std::vector<NodeId> thingsOf(const Kit& kit, const Mechanic& mechanic, Random& random) {
    std::vector<NodeId> things = mechanic.nodes;
    std::erase_if(things, [&](NodeId node) { return !kit[node].isThing; });
    random.shuffle(things);
    return things;
}

/// A pickup that hangs in the air, to show the way; or kNoNode.
NodeId lureOf(const Kit& kit) {
    NodeId best = kNoNode;
    for (NodeId id = 0; id < kit.game->nodeCount(); ++id) {
        const bool fits = kit.game->nodes[id].role == Role::Pickup && kit[id].isThing && kit[id].count > 0 &&
                          !kit[id].falls && !kit[id].roams;
        best = fits && (best == kNoNode || kit[id].count > kit[best].count) ? id : best;
    }
    return best;
}

bool allowsPits(const Kit& kit, const Site& site) {
    return kit.hasPits || site.isIndoors;
}

/// A gap, with pickups along the jump.
Section leapOver(const Kit& kit, const Site& site, int runUp, int width) {
    Mason mason(kit, site);
    mason.flat(runUp);
    for (int column = 0; column < width; ++column) {
        const int inset = std::min(column, width - 1 - column);
        mason.put(width > 3 && inset == 0 ? kNoNode : lureOf(kit), 1 + std::min(kit.step, 1 + inset)).gap(1);
    }
    return mason.flat(std::max(3, runUp)).done();
}

/// In tiles; 0 if the thing does not throw the player.
float throwOf(const Kit& kit, NodeId spring) {
    const Stage stage(*kit.game, {.columns = 3, .rows = 1, .placements = {{spring, {2, 0}}}});
    const auto& launchers = stage.extras().launchers;
    return launchers.empty() ? 0 : std::ranges::max(launchers.front().flight.heights) / play::kTileSize;
}

/// Level ground before a wall, so that a leap from higher ground behind does not clear it.
int approachFor(const Kit& kit) {
    return std::clamp(wholeTiles(0.7F * kit.can.jumpLength), 4, kWidestPit / 2);
}

/// What a piece is built from.
struct Order {
    const Kit& kit;
    const Mechanic& mechanic;
    const Site& site;
    Random& random;
};

std::vector<Section> wideGap(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    const int width = wholeTiles(measureAbilities(without(*kit.game, mechanic)).jumpLength + 1.7F);
    if (site.isIndoors || !kit.hasPits || width > kWidestPit ||
        static_cast<float>(width) > 0.85F * kit.can.jumpLength) {
        return {};
    }
    return {leapOver(kit, site, 6, width)};
}

std::vector<Section> highWall(const Order& order) {
    Mason mason(order.kit, order.site);
    if (order.site.isIndoors || !mason.makeRoom(order.kit.tooHigh)) {
        return {};
    }
    return {mason.flat(approachFor(order.kit)).rise(order.kit.tooHigh).flat(3).done()};
}

std::vector<Section> ladderWall(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    Mason mason(kit, site);
    if (site.isIndoors || kit.ladder == kNoNode || !mason.makeRoom(kit.tooHigh + 1)) {
        return {};
    }
    const int rows = std::min(mason.roomAbove(), kit.tooHigh + random.between(2, 4));
    return {mason.flat(approachFor(kit)).ladder(rows).flat(1).rise(rows).flat(3).done()};
}

std::vector<Section> springWall(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    std::vector<Section> pieces;
    for (const NodeId spring : thingsOf(kit, mechanic, random)) {
        const int rows = std::min(wholeTiles(throwOf(kit, spring) - 0.5F), kit.tooHigh + 2);
        if (Mason mason(kit, site); !site.isIndoors && rows > 0 && mason.makeRoom(rows)) {
            pieces.push_back(mason.flat(approachFor(kit)).put(spring).flat(2).rise(rows).flat(3).done());
        }
        // One that must be landed on is easier to meet in a hollow.
        if (Mason mason(kit, site); !site.isIndoors && rows > 1 && mason.makeRoom(rows) && mason.roomBelow() > 0) {
            pieces.push_back(mason.flat(approachFor(kit)).rise(-1).put(spring).flat(1).rise(rows).flat(3).done());
        }
    }
    return pieces;
}

/// How far a lift goes from where it is placed, in tiles, with nothing in its way.
struct Travel {
    float left = 0;
    float right = 0;
    float up = 0;
    float down = 0;
};

Travel travelOf(const Kit& kit, NodeId lift) {
    const GameGraph& game = *kit.game;
    const auto tile = static_cast<float>(game.tileSize);
    Terrain sky(0, 0, game.tileSize, {});
    sky.setLimits({-1e5F, 1e5F, 1e5F});
    const Behaviour behaviour(game.nodes[lift].rules);
    Body body{.node = lift, .halfWidth = 1, .height = 2, .facing = -1};
    Travel travel;
    for (int tick = 0; static_cast<float>(tick) < 15 * game.ticksPerSecond; ++tick) {
        behaviour.advance(body, {&sky});
        travel = {std::max(travel.left, -body.x / tile), std::max(travel.right, body.x / tile),
                  std::max(travel.up, -body.y / tile), std::max(travel.down, body.y / tile)};
    }
    return travel;
}

std::vector<Section> liftCrossing(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    std::vector<Section> pieces;
    for (const NodeId lift : thingsOf(kit, mechanic, random)) {
        const Travel travel = travelOf(kit, lift);
        const int half = wholeTiles(kit.game->nodes[lift].width / static_cast<float>(2 * kit.game->tileSize) + 0.49F);
        Mason mason(kit, site);
        if (const int rows = wholeTiles(travel.up + travel.down); rows >= 2) {
            if (!site.isIndoors && mason.makeRoom(rows + 1)) {
                mason.flat(3 + half).put(lift, 1 + wholeTiles(travel.down)).flat(1 + half);
                pieces.push_back(mason.rise(rows + 1).flat(3).done());
            }
            continue;
        }
        if (!allowsPits(kit, site) || site.isMirrored) { // There it would set off the other way.
            continue;
        }
        // One that turns only at walls goes from bank to bank.
        const bool isBounded = travel.left + travel.right < kWidestPit;
        const int left = isBounded ? half + wholeTiles(travel.left + 0.9F) : half + 2;
        const int right = isBounded ? half + wholeTiles(travel.right + 0.9F) : half;
        const int lacking = std::clamp(wholeTiles(kit.can.jumpLength) + 2 - left - right, 0, kWidestPit / 2);
        mason.flat(3).gap(left + lacking / 2).put(lift, 0).gap(1 + right + lacking - lacking / 2);
        pieces.push_back(mason.flat(3).done());
    }
    return pieces;
}

/// A passage through a wall, too low to jump in, with things in it that a shot removes.
std::vector<Section> guardedTunnel(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    std::vector<NodeId> targets = thingsOf(kit, mechanic, random);
    std::erase_if(targets, [&](NodeId node) { return !kit[node].isHarmful; });
    // What walks out of the tunnel can be jumped over.
    std::ranges::stable_partition(targets, [&](NodeId node) { return !kit[node].roams; });
    std::vector<Section> pieces;
    for (const NodeId target : targets | std::views::take(3)) {
        const int opening = std::max(kit.headroom, kit.rowsOf(target));
        Mason mason(kit, site);
        if ((kit[site.ground].contact & kBlocks) == 0 || (!site.isIndoors && !mason.makeRoom(opening))) {
            continue;
        }
        // Kerbs keep in what walks.
        const int kerb = kit[target].roams && kit.can.jumpHeight > 1.05F ? 1 : 0;
        mason.flat(2).wall(kerb, 1).flat(2).tiles(site.ground, 7, opening + 1, site.rows);
        pieces.push_back(mason.flat(3).put(target).flat(2).put(target).flat(4).wall(kerb, 1).flat(1).done());
    }
    return pieces;
}

std::vector<Section> hill(const Order& order) {
    const auto& [kit, mechanic, site, random] = order;
    const int rows = site.isIndoors ? 1 : random.between(2, 3);
    Mason mason(kit, site);
    if (!site.isIndoors && !mason.makeRoom(rows)) {
        return {};
    }
    mason.flat(1);
    for (int row = 0; row < rows; ++row) {
        mason.tiles(kit.upslope == kNoNode ? site.ground : kit.upslope, 1, 1).flat(1).rise(1);
    }
    mason.flat(1).put(lureOf(kit)).flat(2);
    for (int row = 0; row < rows; ++row) {
        mason.rise(-1).tiles(kit.downslope, 1, 1).flat(1);
    }
    return {mason.flat(1).done()};
}

struct Design {
    std::string_view mechanic;
    std::vector<Section> (*build)(const Order&);
};
constexpr auto kDesigns = std::to_array<Design>({{"sprint", wideGap},
                                                 {"glide", wideGap},
                                                 {"air-jump", highWall},
                                                 {"wall-jump", highWall},
                                                 {"climb", ladderWall},
                                                 {"spring", springWall},
                                                 {"ride", liftCrossing},
                                                 {"shoot", guardedTunnel},
                                                 {"slope", hill}});

/// Rises by `step` rows at a time, until a jump from the last leads onto the floor above.
Section stairway(const Kit& kit, const Site& site) {
    Mason mason(kit, site);
    mason.ceiling(site.ground).flat(2);
    const int step = std::min(kit.step, 3);
    if (kit.ledge != kNoNode) {
        for (int up = site.floor; up > 0; up -= step) {
            mason.tiles(kit.ledge, 3, up);
        }
        return mason.flat(3).done();
    }
    for (int up = step; up < site.floor; up += step) {
        const bool hasRoom = site.floor - 1 - up >= kit.headroom + step;
        mason.ceiling(hasRoom ? site.ground : kNoNode).rise(step).flat(1);
    }
    return mason.done();
}

} // namespace

Section flatOf(const Kit& kit, const Site& site, int columns) {
    return Mason(kit, site).flat(columns).done();
}

Section hurdleOf(const Kit& kit, const Site& site, Random& random) {
    const bool isSolid = (kit[site.ground].contact & kBlocks) != 0;
    const int width = std::clamp(wholeTiles(0.45F * kit.can.jumpLength), 1, 4);
    if (kit.can.jumpHeight < 1.05F || !isSolid ||
        (!site.isIndoors && kit.hasPits && width > 1 && random.chance(0.25))) {
        return leapOver(kit, site, 1, width);
    }
    // A jump that grows while the button is held gets a wall that needs all of it.
    const int rows = kit.has("high-jump") ? kit.step : random.between(1, std::min(kit.step, 2));
    Mason mason(kit, site);
    mason.flat(site.isIndoors ? 0 : random.between(0, 3));
    if (site.isIndoors || rows > mason.roomAbove()) {
        return mason.flat(1).wall(std::clamp(site.floor - 2 - kit.headroom, 1, rows), 2).flat(2).done();
    }
    return mason.flat(1).rise(rows).flat(3).done();
}

Section ascentOf(const Kit& kit, const Site& site, Random& random) {
    Mason mason(kit, site);
    const int step = std::min(kit.step, 3);
    const int steps = std::min(mason.roomAbove() / step, random.between(3, 4));
    mason.flat(1);
    for (int index = 1; index < steps; ++index) {
        if (kit.ledge == kNoNode) {
            mason.rise(step).flat(2);
        } else {
            mason.tiles(kit.ledge, 3, index * step).flat(1).put(lureOf(kit), index * step + 1).flat(2);
        }
    }
    return mason.rise(kit.ledge == kNoNode ? std::min(steps, 1) * step : steps * step).flat(2).done();
}

Section descentOf(const Kit& kit, const Site& site, Random& random) {
    Mason mason(kit, site);
    mason.flat(1);
    // Each step can be jumped back up.
    for (int left = mason.roomBelow() * random.between(4, 8) / 10; left > 0; left -= kit.step) {
        mason.rise(-std::min(left, kit.step)).flat(1).put(lureOf(kit)).flat(random.between(1, 2));
    }
    return mason.flat(1).done();
}

Section encounterWith(const Kit& kit, NodeId thing, const Site& site, Random& random) {
    Mason mason(kit, site);
    const Kit::Stuff& stuff = kit[thing];
    if (stuff.roams && stuff.falls) { // Kerbs keep it where it was meant to be.
        const int kerb = kit.can.jumpHeight > 1.05F ? 1 : 0;
        return mason.flat(1).wall(kerb, 1).flat(random.between(3, 5)).put(thing).flat(2).wall(kerb, 1).flat(1).done();
    }
    if (stuff.isHarmful || stuff.falls || stuff.roams) {
        return mason.flat(3).put(thing, stuff.roams ? kit.headroom + 1 : 1).flat(4).done();
    }
    const bool isOnLedge = kit.ledge != kNoNode && kit.step > kit.headroom && !site.isIndoors && mason.roomAbove() > 3;
    const int up = isOnLedge ? std::min(kit.step, 3) : 0;
    const NodeId beside = kit.game->nodes[thing].role == Role::Pickup ? thing : kNoNode;
    mason.flat(1).tiles(kit.ledge, isOnLedge ? 3 : 0, up);
    return mason.put(beside, up + 1).flat(1).put(thing, up + 1).flat(1).put(beside, up + 1).flat(2).done();
}

bool hasSetPiece(const Mechanic& mechanic) {
    return std::ranges::contains(kDesigns, mechanic.name, &Design::mechanic);
}

std::vector<Section> setPiecesFor(const Kit& kit, const Mechanic& mechanic, const Site& site, Random& random) {
    const auto* design = std::ranges::find(kDesigns, mechanic.name, &Design::mechanic);
    return design == kDesigns.end() ? std::vector<Section>{} : design->build({kit, mechanic, site, random});
}

std::vector<Section> waysUp(const Kit& kit, const Site& site, Random& random) {
    std::vector<Section> ways;
    const auto underCeiling = [&] { return Mason(kit, site).ceiling(site.ground).flat(2); };
    if (kit.ladder != kNoNode) {
        ways.push_back(underCeiling().ladder(site.floor).flat(1).done());
    }
    for (const Mechanic& mechanic : kit.mechanics) {
        for (const NodeId spring :
             mechanic.name == "spring" ? thingsOf(kit, mechanic, random) : std::vector<NodeId>{}) {
            if (throwOf(kit, spring) > static_cast<float>(site.floor)) {
                ways.push_back(underCeiling().ceiling(kNoNode).flat(1).put(spring).flat(2).done());
            }
        }
    }
    random.shuffle(ways);
    ways.push_back(stairway(kit, site));
    return ways;
}

} // namespace triptych::games
