#include "core/games/level_model/chunk_fitting.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kFewestColumns = 3;
/// Scenery that covers so many cells of a chunk is its wallpaper.
constexpr int kWallpaperCells = 10;
constexpr int kMostDangers = 2;
constexpr std::array<Spot, 4> kAround{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

using Mask = play::Grid<std::uint8_t>;

/// The cells that can be got to from the seeds, through those that pass the test.
template <typename Passes>
Mask flood(const Plot& plot, std::vector<Spot> seeds, Passes passes) {
    Mask reached(plot.columns(), plot.rows());
    while (!seeds.empty()) {
        const Spot spot = seeds.back();
        seeds.pop_back();
        if (reached.contains(spot) && reached[spot] == 0 && passes(spot)) {
            reached[spot] = 1;
            for (const Spot step : kAround) {
                seeds.push_back(spot + step);
            }
        }
    }
    return reached;
}

/// The tile to lay for a terrain node: itself, unless it is larger than a cell or of no use.
NodeId tileFor(const Kit& kit, NodeId node) {
    const Contact contact = kit[node].contact;
    if (contact == kPassable || ((contact & kClimbable) != 0 && kit.ladder == kNoNode)) {
        return kNoNode;
    }
    return kit[node].isTile ? node : kit.tileThat(contact);
}

Section plotOf(const Kit& kit, const GameLevel& chunk) {
    Section section{Plot(kit, chunk.columns, chunk.rows)};
    Plot& plot = section.plot;
    std::map<NodeId, int> counts;
    for (const Placement& placement : chunk.placements) {
        ++counts[placement.node];
    }
    for (const auto& [node, cell] : chunk.placements) {
        const Role role = kit.game->nodes[node].role;
        const Cell size = kit.game->footprint(node);
        const Spot spot{cell.column, cell.row};
        if (isTerrain(role)) {
            plot.terrain.fill({spot.x, spot.y, size.column, size.row}, tileFor(kit, node));
        } else if (role == Role::Scenery && counts[node] >= kWallpaperCells && size == Cell{1, 1}) {
            plot.wallpaper.set(spot, node);
            const bool isCommonest = section.wallpaper == kNoNode || counts[node] > counts[section.wallpaper];
            section.wallpaper = isCommonest ? node : section.wallpaper;
        } else if (role == Role::Scenery) {
            plot.props.set(spot, node);
        } else if (kit[node].isThing && role != Role::Lift) { // A lift needs a place that is made for it.
            plot.things.set(spot, node);
        }
    }
    return section;
}

/// A ladder must stand on something and lead to a floor, with no other beside it.
void removeIdleLadders(Plot& plot) {
    const auto isLadder = [&](Spot spot) { return (plot.contactAt(spot) & kClimbable) != 0; };
    plot.area().forEach([&](Spot top) {
        if (!isLadder(top) || isLadder({top.x, top.y - 1})) {
            return;
        }
        Spot foot = top;
        int firstLanding = plot.rows();
        bool isCrowded = false;
        for (; isLadder(foot); ++foot.y) {
            if (plot.isFloor({foot.x - 1, foot.y}) || plot.isFloor({foot.x + 1, foot.y})) {
                firstLanding = std::min(firstLanding, foot.y);
            }
            isCrowded |= isLadder({foot.x - 1, foot.y});
        }
        const bool isIdle = isCrowded || !plot.carries(foot) || foot.y - firstLanding < 2;
        plot.terrain.fill({top.x, top.y, 1, (isIdle ? foot.y : firstLanding - 1) - top.y}, kNoNode);
    });
}

void mendHoles(Plot& plot) {
    plot.area().forEach([&](Spot spot) {
        const Spot left{spot.x - 1, spot.y};
        const Contact beside = plot.contactAt(left);
        if (plot.terrain[spot] == kNoNode && (beside == kBlocks || beside == kCarries) &&
            plot.contactAt({spot.x + 1, spot.y}) == beside) {
            plot.terrain[spot] = plot.terrain[left];
        }
    });
}

/// A tile that has more neighbours of another kind than of its own, and is well embedded in them, becomes that kind.
void removeSpecks(Plot& plot) {
    plot.area().forEach([&](Spot spot) {
        const auto countOf = [&](NodeId node) {
            return std::ranges::count(kAround, node, [&](Spot step) { return plot.terrain.at(spot + step, kNoNode); });
        };
        const bool isEmbedded =
            std::ranges::count_if(kAround, [&](Spot step) { return plot.isSolid(spot + step); }) > 2;
        for (const Spot step : kAround) {
            if (plot.carries(spot) && plot.contactAt(spot + step) == plot.contactAt(spot) &&
                (isEmbedded || !plot.isSolid(spot)) &&
                countOf(plot.terrain[spot + step]) > countOf(plot.terrain[spot])) {
                plot.terrain[spot] = plot.terrain[spot + step];
            }
        }
    });
}

/// A ledge with no room to stand on goes, or becomes part of the ground that lies on it.
void removeCrampedLedges(Plot& plot) {
    plot.area().forEach([&](Spot spot) {
        for (int above = 1; plot.contactAt(spot) == kCarries && above <= plot.kit->headroom; ++above) {
            if (const Spot over{spot.x, spot.y - above}; plot.carries(over)) {
                plot.terrain[spot] = above == 1 && plot.isSolid(over) ? plot.terrain[over] : kNoNode;
            }
        }
    });
}

/// The first floor from the left, and the lowest there. A storey takes the row that is most floor.
std::optional<Spot> entryOf(const Plot& plot, const Site& site) {
    std::optional<Spot> entry;
    std::vector<int> floors(plot.rows());
    plot.area().forEach([&](Spot spot) {
        if (plot.isFloor(spot)) {
            ++floors[spot.y];
            entry = !entry || spot.x <= entry->x ? spot : entry;
        }
    });
    if (entry && site.isIndoors) {
        return Spot{0, static_cast<int>(std::ranges::max_element(floors) - floors.begin())};
    }
    return entry;
}

/// A floor in the last column that has any to go on from. Whichever it is, the next section starts at its height, so
/// the player will have to get there.
std::optional<Spot> exitOf(const Plot& plot, const Site& site, Random& random) {
    for (int column = plot.columns() - 1; column >= kFewestColumns - 1; --column) {
        std::vector<Spot> exits;
        for (int row = site.highest; row <= site.lowest; ++row) {
            if (plot.isFloor({column, row}) && (plot.contactAt({column, row}) & kSloped) == 0) {
                exits.push_back({column, row});
            }
        }
        if (!exits.empty()) {
            return random.pick(exits);
        }
    }
    return std::nullopt;
}

/// The chunk at the site's height. What stood on its bottom row goes on down.
Plot setDown(const Plot& chunk, Spot entry, const Site& site, int mostColumns) {
    int first = entry.x; // A gap before the entry stays, and a wall does not.
    while (first > 0 && !chunk.isSolid({first - 1, entry.y - 1}) && !chunk.isSolid({first - 1, entry.y})) {
        --first;
    }
    const int shift = site.floor - entry.y;
    Plot plot = chunk.cropped({first, -shift, std::min(mostColumns, chunk.columns() - first), site.rows});
    for (int column = 0; column < plot.columns(); ++column) {
        if (const Spot bottom{column, chunk.rows() - 1 + shift}; plot.isSolid(bottom)) {
            plot.raise(column, bottom.y, plot.terrain[bottom]);
        }
        if (site.isIndoors) {
            plot.terrain[{column, 0}] = plot.terrain[{column, 1}] = kNoNode;
            plot.terrain[{column, site.floor}] = site.ground;
        }
    }
    return plot;
}

/// Whether a jump from a floor could take the player's feet to a row of a column, walls aside.
bool isWithinJump(const Kit& kit, Spot from, Spot to) {
    return static_cast<float>(from.y - to.y) <= kit.can.jumpHeight &&
           static_cast<float>(std::abs(from.x - to.x)) <= kit.can.jumpLength + 1;
}

/// Floors and rungs.
std::vector<Spot> footholdsInReach(const Plot& plot, const Site& site) {
    std::vector<Spot> reached{{-1, site.floor}};
    std::vector<Spot> others;
    plot.area().forEach([&](Spot spot) {
        if (plot.isFloor(spot) || (plot.contactAt(spot) & kClimbable) != 0) {
            others.push_back(spot);
        }
    });
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto near =
            std::ranges::partition(others, [&](Spot to) { return !isWithinJump(*plot.kit, reached[next], to); });
        reached.append_range(near);
        others.erase(near.begin(), near.end());
    }
    return reached;
}

/// Takes out terrain that the player can get onto no part of, and fills rooms that it cannot get into.
void removeUnreachable(Plot& plot, std::span<const Spot> footholds, const Site& site) {
    const Mask kept =
        flood(plot, {footholds.begin(), footholds.end()}, [&](Spot spot) { return plot.terrain[spot] != kNoNode; });
    std::vector<Spot> sky{{0, site.floor - 1}};
    plot.area().forEach([&](Spot spot) {
        plot.terrain[spot] = kept[spot] != 0 ? plot.terrain[spot] : kNoNode;
        if (spot.y == 0) {
            sky.push_back(spot);
        }
    });
    const Mask open = flood(plot, sky, [&](Spot spot) { return !plot.isSolid(spot); });
    plot.area().forEach([&](Spot spot) {
        if (open[spot] == 0 && !plot.isSolid(spot)) {
            const Spot above{spot.x, spot.y - 1};
            plot.terrain[spot] = plot.isSolid(above) ? plot.terrain[above] : site.ground;
        }
    });
}

void settleThings(Plot& plot, std::span<const Spot> footholds) {
    const Kit& kit = *plot.kit;
    const Plot::Layer before = std::exchange(plot.things, Plot::Layer(plot.columns(), plot.rows(), kNoNode));
    std::vector<int> dangers; // their columns
    plot.area().forEach([&](Spot spot) {
        const NodeId node = before[spot];
        if (node == kNoNode || plot.terrain[spot] != kNoNode || spot.y == 0) {
            return;
        }
        while (kit[node].falls && spot.y < plot.rows() && !plot.carries({spot.x, spot.y + 1})) {
            ++spot.y;
        }
        const auto reaches = [&](Spot from) { return isWithinJump(kit, from, {spot.x, spot.y + kit.headroom}); };
        if (!std::ranges::any_of(footholds, reaches) || (kit[node].falls && !plot.isFloor({spot.x, spot.y + 1}))) {
            return;
        }
        if (kit[node].isHarmful || kit[node].roams) {
            // The player needs room to jump over it, and somewhere to land at each end and in between.
            const int clearance = std::min(spot.y - 1, kit.rowsOf(node) + kit.headroom - 1);
            const bool isCramped = std::ranges::any_of(std::views::iota(spot.y - clearance, spot.y),
                                                       [&](int row) { return plot.isSolid({spot.x, row}); });
            const auto crowds = [&](int column) { return std::abs(column - spot.x) < 3; };
            if (isCramped || spot.x < 2 || spot.x > plot.columns() - 2 || dangers.size() >= kMostDangers ||
                std::ranges::any_of(dangers, crowds)) {
                return;
            }
            dangers.push_back(spot.x);
        }
        plot.things.set(spot, node);
    });
}

bool looksLikeTile(const Picture& picture) {
    return 10 * std::ranges::count_if(picture.pixels, isOpaque) > 9 * std::ssize(picture.pixels);
}

/// Props must stand on something. Out of doors, wallpaper stays only as the hill under a ledge.
void settleScenery(Plot& plot, const Site& site) {
    const GameGraph& game = *plot.kit->game;
    const Plot::Layer before = std::exchange(plot.wallpaper, Plot::Layer(plot.columns(), plot.rows(), kNoNode));
    plot.area().forEach([&](Spot spot) {
        if (const NodeId prop = plot.props[spot]; prop != kNoNode) {
            const Cell size = game.footprint(prop);
            const bool stands = plot.isFloor({spot.x, spot.y + size.row}) && plot.terrain[spot] == kNoNode &&
                                plot.isFloor({spot.x + size.column - 1, spot.y + size.row});
            plot.props[spot] = stands && (site.isIndoors || !looksLikeTile(game.nodes[prop].picture)) ? prop : kNoNode;
        }
        if (site.isIndoors || plot.contactAt(spot) != kCarries || plot.contactAt({spot.x - 1, spot.y}) == kCarries) {
            return;
        }
        std::vector<NodeId> under; // the whole ledge that starts here
        int end = spot.x;
        for (; plot.contactAt({end, spot.y}) == kCarries; ++end) {
            if (const NodeId node = before.at({end, spot.y + 1}, kNoNode); node != kNoNode) {
                under.push_back(node);
            }
        }
        if (!under.empty()) {
            plot.wallpaper.fill({spot.x, spot.y, end - spot.x, plot.rows()}, under.front());
        }
    });
}

} // namespace

std::optional<Section> fitChunk(const Kit& kit, const GameLevel& chunk, const Site& site, int mostColumns,
                                Random& random) {
    Section section = plotOf(kit, chunk);
    Plot& plot = section.plot;
    removeIdleLadders(plot);
    removeCrampedLedges(plot);
    mendHoles(plot);
    removeSpecks(plot);
    const std::optional<Spot> entry = entryOf(plot, site);
    if (!entry) {
        return std::nullopt;
    }
    plot = setDown(plot, *entry, site, mostColumns);
    removeIdleLadders(plot); // Some have lost what they led to.
    const std::vector<Spot> footholds = footholdsInReach(plot, site);
    removeUnreachable(plot, footholds, site);
    const std::optional<Spot> exit = exitOf(plot, site, random);
    if (!exit) {
        return std::nullopt;
    }
    plot = plot.cropped({0, 0, exit->x + 1, site.rows});
    section.exitFloor = exit->y;
    settleThings(plot, footholds);
    settleScenery(plot, site);
    return section;
}

} // namespace triptych::games
