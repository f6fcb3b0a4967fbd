#include "core/levels/generate/reading.h"

#include "core/common/random.h"
#include "core/levels/map/roles.h"
#include "core/levels/solver/solver.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels::generate {
namespace {

/// A marker that is this near an end of its level stays with that end, and so does what stands just before it.
constexpr int kEndReach = 12;
constexpr int kLeastEnd = 2;
constexpr int kLongestPatrol = 5;
/// A longer run of equal slices is canvas that has not been worked on yet.
constexpr int kLongestPlain = 14;
constexpr int kLongestVoid = 9;

Grid<Symbol> tileSymbolsOf(const Example& example, std::size_t layer, const Map& canvas, Plane& plane) {
    const Grid<TileId>& tiles = example.tiles[layer];
    Grid<Symbol> symbols(example.roles.width(), example.roles.height());
    tiles.area().forEach([&](Cell cell) {
        if (const TileId id = tiles[cell]; id != 0) {
            const Tile role = example.tileRoles[layer].at(id);
            // Triptych's own pipes have one tile for both halves, and for the rim.
            const bool isHalf = canvas.hasOwnArt() && isPipe(example.roles[cell]);
            const std::uint64_t half = isHalf && isRightHalfOfPipe(example.roles, cell) ? 1 : 0;
            symbols[cell] = plane.intern((half << 32U) | id, id, role != Tile::Air,
                                         isHalf || example.level.game->kind(role).has(Sloped));
        }
    });
    return symbols;
}

/// A slab is the same symbol in all the cells that it fills to the same height.
Grid<Symbol> slabSymbolsOf(const Example& example, const Map& canvas, Axis axis, Plane& plane) {
    const Area all = axis.turned(example.roles.area());
    const MapBox side = axis.turned(MapBox::of(canvas, {0, 0, 1, 1}));
    Grid<std::uint64_t> keys(all.width, all.height);
    for (const Slab& slab : example.contents.slabs) {
        const MapBox box = axis.turned(slab.box);
        axis.turned(slab.box.cells(canvas)).intersected(all).forEach([&](Cell cell) {
            const auto within = [](double pixels, double length, int index) {
                return std::clamp((pixels / length) - index, 0.0, 1.0);
            };
            if (within(box.right, side.right, cell.x) - within(box.left, side.right, cell.x) > 0.25) {
                keys[cell] +=
                    stableHash(fmt::format("{} {} {}", slab.kind, std::lround(8 * within(box.top, side.bottom, cell.y)),
                                           std::lround(8 * within(box.bottom, side.bottom, cell.y))));
            }
        });
    }
    Grid<Symbol> symbols(all.width, all.height);
    all.forEach([&](Cell cell) { symbols[cell] = plane.intern(keys[cell], 0, true, false); });
    return symbols;
}

void bind(std::span<Slice> slices, int first, int last) {
    for (int place = std::max(0, first + 1); place <= last && place < std::ssize(slices); ++place) {
        slices[place].isJoint = false;
    }
}

void addProps(const Example& example, Axis axis, std::span<Slice> slices) {
    for (int index = 0; const Prop& prop : example.contents.props) {
        const Area cells = axis.turned(prop.cells);
        slices[std::clamp(axis.turned(prop.foot).x, 0, static_cast<int>(slices.size()) - 1)].props.push_back(index++);
        // A long patrol is rather left out than allowed to hold so much together.
        const Kind& kind = example.level.game->kind(prop.role);
        if (kind.has(Shuttling) ||
            (prop.moves ? cells.width <= kLongestPatrol : cells.width > 2 && fillsItsShape(kind))) {
            bind(slices, cells.x, cells.right() - 1);
        }
    }
}

void ruleOutPlainRuns(std::span<Slice> slices) {
    for (const auto run : slices | std::views::chunk_by([](const Slice& first, const Slice& second) {
                              return first.stacks == second.stacks && first.props.empty() && second.props.empty();
                          })) {
        const bool isVoid = std::ranges::all_of(run.front().stacks, [](Stack stack) { return stack == 0; });
        const int kept = isVoid ? 0 : kLongestPlain / 2;
        if (std::ssize(run) > (isVoid ? kLongestVoid : kLongestPlain)) {
            std::for_each(run.begin() + kept, run.end() - kept, [](Slice& slice) { slice.isUsable = false; });
        }
    }
}

/// Keeps each end of a level in one piece with its marker.
void markEnds(const Example& example, Axis axis, Area extent, std::span<Slice> slices) {
    int opening = extent.x + kLeastEnd - 1;
    int ending = extent.right() - kLeastEnd;
    const int reach = std::min(kEndReach, extent.width / 4);
    for (const Prop& prop : example.contents.props) {
        const int place = axis.turned(prop.foot).x;
        opening = isMarker(prop.role) && place < extent.x + reach ? std::max(opening, place + 1) : opening;
        ending = isMarker(prop.role) && place >= extent.right() - reach ? std::min(ending, place - 1) : ending;
    }
    bind(slices, extent.x - 1, opening);
    bind(slices, ending, extent.right());
    for (int place = extent.x; place < extent.right(); ++place) {
        slices[place].isUsable = slices[place].isUsable || place <= opening || place >= ending;
    }
    slices[extent.x].opens = true;
    slices[extent.right() - 1].closes = true;
}

std::optional<int> floorUnder(const TileGrid& roles, Cell cell) {
    for (cell.y = std::max(0, cell.y); cell.y < roles.height(); ++cell.y) {
        if (isFloor(roles.at(cell))) {
            return cell.y;
        }
    }
    return std::nullopt;
}

void addPassages(const Example& example, Axis axis, int drop, std::span<Slice> slices, const Job& job) {
    const auto lowered = [&](int row) { return row + drop; };
    const TileGrid& roles = example.roles;
    for (Slice& slice : axis.isUpright ? std::span<Slice>() : slices) {
        slice.passage = lowestFooting(roles, slice.place).transform([&](Cell cell) { return cell.y + 1 + drop; });
        const auto isGround = [&](int row) { return roles.at({slice.place, row}) == Tile::Ground; };
        for (int row = 0; row < roles.height(); ++row) {
            slice.ground = isGround(row) && !isGround(row - 1) ? row + drop : slice.ground;
        }
    }
    const std::vector<Position> path = solve(example.level, Thoroughness::Quick, job).path;
    std::set<std::pair<int, int>> crossings;
    for (const auto [from, to] : path | std::views::pairwise) {
        const Cell before = axis.turned(cellAt(from.x, from.y));
        const Cell after = axis.turned(cellAt(to.x, to.y));
        // Going to and fro on one floor is a single crossing.
        if (const int place = std::max(before.x, after.x);
            before.x != after.x && place > 0 && place < std::ssize(slices) && !axis.isUpright &&
            crossings.emplace(place, floorUnder(roles, after).value_or(-1)).second) {
            slices[place].crossings.push_back(after.y + drop);
        }
    }
    for (const auto [x, y] : path | std::views::reverse) { // So that the first passing stands.
        const Cell cell = cellAt(x, y);
        if (const int place = axis.turned(cell).x; place >= 0 && place < std::ssize(slices)) {
            slices[place].passage =
                (axis.isUpright ? std::optional(cell.x) : floorUnder(roles, cell)).transform(lowered);
        }
    }
}

} // namespace

std::vector<Grid<Symbol>> symbolsOf(const Example& example, const Map& canvas, Axis axis, std::vector<Plane>& planes) {
    std::vector<Grid<Symbol>> symbols;
    symbols.reserve(planes.size());
    for (std::size_t layer = 0; layer < example.tiles.size(); ++layer) {
        symbols.push_back(axis.turned(tileSymbolsOf(example, layer, canvas, planes[layer])));
    }
    symbols.push_back(slabSymbolsOf(example, canvas, axis, planes.back()));
    return symbols;
}

Area extentOf(const std::vector<Grid<Symbol>>& symbols) {
    const Area all = symbols.front().area();
    int first = all.width;
    int end = 0;
    for (const Grid<Symbol>& plane : symbols) {
        all.forEach([&](Cell cell) {
            first = plane[cell] != 0 ? std::min(first, cell.x) : first;
            end = plane[cell] != 0 ? std::max(end, cell.x + 1) : end;
        });
    }
    return {first, 0, std::max(0, end - first), all.height};
}

bool isBrokenPipe(const TileGrid& roles, const Grid<TileId>& symbols, Cell cell) {
    if (!isPipe(roles[cell])) {
        return false;
    }
    const int side = isRightHalfOfPipe(roles, cell) ? -1 : 1;
    const Cell other{cell.x + side, cell.y};
    if (!isPipe(roles.at(other)) || isRightHalfOfPipe(roles, other) != (side > 0)) {
        return true;
    }
    // Text may spell out which part of a pipe each cell is.
    const TileId symbol = symbols.at(cell);
    const std::size_t part = std::string_view("<>[]").find(static_cast<char>(symbol < 0x80 ? symbol : 0));
    const bool hasPipeAbove = cell.y == 0 ? part >= 2 : isPipe(roles[{cell.x, cell.y - 1}]);
    return part != std::string_view::npos && part != (hasPipeAbove ? 2U : 0U) + (side < 0 ? 1U : 0U);
}

void describeSlices(const Example& example, Axis axis, Area extent, int drop, std::span<Slice> slices, const Job& job) {
    addProps(example, axis, slices);
    if (extent.empty()) {
        return;
    }
    for (Slice& slice : slices.subspan(extent.x, extent.width)) {
        slice.isUsable = true;
        slice.mix = mixOf(example.roles, axis.turned(Area{slice.place, 0, 1, extent.height}));
    }
    ruleOutPlainRuns(slices);
    markEnds(example, axis, extent, slices);
    addPassages(example, axis, drop, slices, job);
    example.roles.area().forEach([&](Cell cell) {
        if (example.untranslated[cell] != 0 ||
            (example.hasOwnArt && isBrokenPipe(example.roles, example.tiles.front(), cell))) {
            slices[axis.turned(cell).x].isUsable = false;
        }
        if (example.hasOwnArt && isPipe(example.roles[cell]) &&
            (axis.isUpright ? cell.y > 0 && isPipe(example.roles[{cell.x, cell.y - 1}])
                            : isRightHalfOfPipe(example.roles, cell))) {
            slices[axis.turned(cell).x].isJoint = false;
        }
    });
}

} // namespace triptych::levels::generate
