#include "core/games/level_model/course.h"

#include "core/games/level_model/chunk_fitting.h"
#include "core/games/level_model/set_pieces.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kScreens = 4;
/// A fast player's level is longer: it takes this long at top speed, within a limit.
constexpr float kLeastSeconds = 7;
constexpr int kMostScreens = 10;
constexpr int kMostAscents = 4;
constexpr int kFewestStoreys = 3;
constexpr int kMostStoreys = 12;
constexpr int kStartColumns = 5;
constexpr int kAnyRoom = 1000;
constexpr int kDrawsForAChunk = 12;
/// How readily a level passes to a category that never followed the last on film.
constexpr double kWandering = 0.02;
constexpr int kLeadIn = 3;

/// A section by itself: from the end of what comes before it to a column beyond.
GameLevel proofOf(const Plot& before, const Site& site, const Section& section) {
    Plot plot = before.cropped({before.columns() - kLeadIn, 0, kLeadIn + section.plot.columns() + 1, site.rows});
    plot.things.fill(plot.area(), kNoNode);
    plot.paste(section.plot, {kLeadIn, 0});
    plot.raise(plot.columns() - 1, section.exitFloor, site.ground);
    plot.terrain.fill({0, 0, site.isIndoors ? plot.columns() : 0, 1}, site.ground);
    GameLevel level = plot.level();
    level.start = {kLeadIn - 1, site.floor - 1};
    level.goal = {plot.columns() - 1, section.exitFloor - 1, 1, 1};
    return level;
}

/// Fills up the hollows that a player would survive falling into and never get out of. False if there is no way on.
bool fillTraps(const Plot& before, const Site& site, Section& section) {
    Plot& plot = section.plot;
    for (int round = 0; round < site.rows; ++round) {
        const GameLevel proof = proofOf(before, site, section);
        const Stage stage(*plot.kit->game, proof);
        const play::RouteGuide guide(stage);
        const auto isLost = [&](Spot spot) { return guide.tilesToGo(spot) >= play::RouteGuide::kLost; };
        if (isLost({proof.start.column, proof.start.row})) {
            return false;
        }
        std::vector<Spot> traps;
        plot.area().forEach([&](Spot spot) {
            const bool isCaught = !plot.kit->hasPits && spot.y == site.rows - 1 && !plot.isSolid(spot) &&
                                  !plot.isSolid({spot.x, spot.y - 1});
            if ((isCaught || plot.isFloor({spot.x, spot.y + 1})) && spot.y > std::min(site.floor, section.exitFloor) &&
                isLost({spot.x + kLeadIn, spot.y})) {
                traps.push_back(spot);
            }
        });
        if (traps.empty()) {
            return true;
        }
        for (const Spot spot : traps) {
            plot.raise(spot.x, spot.y,
                       plot.isSolid({spot.x, spot.y + 1}) ? plot.terrain[{spot.x, spot.y + 1}] : site.ground);
            plot.things.set({spot.x, spot.y - 1}, std::exchange(plot.things[spot], kNoNode));
        }
    }
    return false;
}

/// The solid tile that a section has most of, if it is one of the game's main ones.
NodeId groundOf(const Plot& plot, NodeId otherwise) {
    const Kit& kit = *plot.kit;
    std::map<NodeId, int> counts{{otherwise, 2}};
    for (const NodeId node : plot.terrain.values()) {
        if (node != kNoNode && kit[node].contact == kBlocks && 4 * kit[node].count >= kit[kit.ground].count) {
            ++counts[node];
        }
    }
    return std::ranges::max_element(counts, {}, &std::pair<const NodeId, int>::second)->first;
}

/// A section's floors and things, from the height at which it is entered.
std::vector<Spot> printOf(const Section& section, const Site& site) {
    std::vector<Spot> print;
    section.plot.area().forEach([&](Spot spot) {
        if (section.plot.isFloor(spot) || section.plot.things[spot] != kNoNode) {
            print.push_back({spot.x, spot.y - site.floor});
        }
    });
    return print;
}

/// Whether one can walk straight through it and meet nothing.
bool isBare(const Section& section, const Site& site) {
    const Plot& plot = section.plot;
    return std::ranges::all_of(plot.things.values(), [](NodeId node) { return node == kNoNode; }) &&
           std::ranges::all_of(std::views::iota(0, plot.columns()),
                               [&](int column) { return plot.isFloor({column, site.floor}); });
}

void placeGoal(const Kit& kit, GameLevel& level, Spot spot) {
    if (kit.goal != kNoNode) {
        level.placements.push_back({kit.goal, {spot.x, spot.y}});
    }
}

} // namespace

CourseBuilder::CourseBuilder(const Kit& kit, const ChunkSampler& sampler, std::uint64_t seed, const Job& job)
    : kit_(&kit), sampler_(&sampler), job_(&job), finder_(*kit.game), random_(seed) {}

GameLevel CourseBuilder::build(Direction direction) {
    category_ = -1;
    cast_.clear();
    seen_.clear();
    categories_.clear();
    wishes_.clear();
    for (const Mechanic& mechanic : kit_->mechanics) {
        wishes_.push_back(&mechanic);
    }
    // Moves come first. What the others concern may turn up in a chunk in the meantime.
    random_.shuffle(wishes_);
    std::ranges::stable_partition(wishes_, [](const Mechanic* mechanic) { return !mechanic->isMove; });
    if (direction == Direction::Up || direction == Direction::Down) {
        return buildStoreys(direction == Direction::Down);
    }
    return buildAlong(direction == Direction::Left);
}

GameLevel CourseBuilder::buildAlong(bool leftwards) {
    const GameGraph& game = *kit_->game;
    const int rows = std::max(game.levelHeight(), kit_->headroom + std::max(6, kit_->tooHigh + 3));
    const int floor = rows - 2;
    const int sky = kit_->headroom + std::clamp(kit_->tooHigh - 1, 2, rows / 4 + 1); // to jump in
    const auto screen = static_cast<float>(game.screenColumns);
    const auto length =
        static_cast<int>(std::clamp(kLeastSeconds * kit_->can.topSpeed, kScreens * screen, kMostScreens * screen));
    Strip strip{Plot(*kit_, 0, rows), {rows, floor, std::min(sky, floor), rows - 1, kit_->ground}};
    add(strip, flatOf(*kit_, strip.site, kStartColumns));
    addHurdle(strip, kAnyRoom);
    int ascents = std::min(kMostAscents, (rows - game.screenRows + 7) / 8); // so that a tall level is not all sky
    for (bool hasMore = true; hasMore;) {
        category_ = -1;
        const int before = strip.plot.columns();
        while (before < length && strip.plot.columns() - before < game.chunkColumns() - 2 &&
               addChunk(strip, kAnyRoom)) {
        }
        const bool isLow = 2 * strip.site.floor > rows && strip.plot.columns() > game.screenColumns;
        if (isLow && ascents-- > 0) {
            addIfCrossed(strip, ascentOf(*kit_, strip.site, random_), kAnyRoom);
        }
        if (strip.site.floor < strip.site.highest + 2 && random_.chance(0.6)) {
            addIfCrossed(strip, descentOf(*kit_, strip.site, random_), kAnyRoom);
        }
        hasMore = addWish(strip, kAnyRoom);
        if (!hasMore && strip.plot.columns() < length) {
            hasMore = true;
            if (!addAnything(strip, kAnyRoom)) {
                add(strip, flatOf(*kit_, strip.site, kStartColumns));
            }
        }
    }
    add(strip, flatOf(*kit_, strip.site, kStartColumns));

    const int columns = strip.plot.columns();
    GameLevel level = (leftwards ? strip.plot.mirrored() : strip.plot).level();
    level.start = {leftwards ? columns - 2 : 1, floor - 1};
    if (leftwards) {
        level.goal = {0, 0, 2, rows};
    } else {
        level.goalColumn = columns - 2;
    }
    placeGoal(*kit_, level, {leftwards ? 1 : columns - 2, strip.site.floor - 1});
    return level;
}

/// Storeys run to and fro between two walls. Upwards, the goal is on the roof.
GameLevel CourseBuilder::buildStoreys(bool downwards) {
    const GameGraph& game = *kit_->game;
    const int pitch = std::max(5, kit_->tooHigh + kit_->headroom);
    const int width = std::clamp(5 * game.screenColumns / 2, 36, kLargestScreen);
    const int leastSky = kit_->headroom + (downwards ? 0 : (kit_->has("spring") ? kit_->tooHigh : 2));
    const int storeys = std::clamp((game.levelHeight() - leastSky - 1) / pitch, kFewestStoreys, kMostStoreys);
    const int sky = std::clamp(game.levelHeight() - storeys * pitch - 1, leastSky, leastSky + pitch);
    Plot tower(*kit_, width + 2, sky + storeys * pitch + 1);
    const auto ceilingOf = [&](int storey) { return sky + pitch * (downwards ? storey : storeys - 1 - storey); };
    tower.terrain.fill({0, sky, width + 2, 1}, kit_->ground);
    tower.terrain.fill({0, sky, 1, tower.rows()}, kit_->ground);
    tower.terrain.fill({width + 1, sky, 1, tower.rows()}, kit_->ground);

    NodeId wallpaper = kNoNode;
    std::optional<Section> arrival; // by which the player came up to this storey
    for (int storey = 0; storey <= storeys; ++storey) {
        const Site site{pitch + 1, pitch, pitch, pitch, kit_->ground, true, storey % 2 == 1};
        Plot plot(*kit_, width, pitch + 1);
        const std::optional<Section> way = downwards || storey == storeys ? std::nullopt : wayUp(site);
        if (storey < storeys) {
            const int wayColumns = way ? way->plot.columns() : 0;
            const Strip strip = buildStorey(site, width - wayColumns, storey == 0, wallpaper);
            wallpaper = strip.wallpaper;
            plot.wallpaper.fill({0, 1, width, pitch}, wallpaper);
            plot.paste(strip.plot, {});
            plot.paste(way ? way->plot : Plot(*kit_, 0, 0), {width - wayColumns, 0});
            plot.terrain.fill({0, 0, width, 1}, kNoNode);
        } else {
            plot.terrain.fill({0, pitch, downwards ? 0 : width, 1}, kit_->ground);
        }
        for (int column = 0; arrival && column < arrival->plot.columns(); ++column) {
            const NodeId top = arrival->plot.terrain[{arrival->plot.columns() - 1 - column, 0}];
            plot.terrain[{column, pitch}] = top;
            if (top != kNoNode && (*kit_)[top].contact == kClimbable) { // a rung to step off from
                plot.terrain[{column, pitch - 1}] = top;
            }
        }
        plot.terrain.fill({width - 2, pitch, downwards && storey + 1 < storeys ? 2 : 0, 1}, kNoNode);
        tower.terrain.fill({1, ceilingOf(storey) + pitch, downwards ? 0 : width, 1}, kNoNode);
        tower.paste(site.isMirrored ? plot.mirrored() : plot, {1, ceilingOf(storey)});
        arrival = way;
    }

    GameLevel level = tower.level();
    level.start = {2, ceilingOf(0) + pitch - 1};
    const bool endsRight = storeys % 2 == 1;
    const int inset = downwards ? 1 : 8;
    const int row = downwards ? tower.rows() - 2 : sky - 1;
    level.goal = {endsRight ? width - inset : inset, row - kit_->headroom + 1, 2, kit_->headroom};
    placeGoal(*kit_, level, {level.goal.x, row});
    return level;
}

CourseBuilder::Strip CourseBuilder::buildStorey(Site site, int columns, bool isFirst, NodeId wallpaper) {
    Strip strip{Plot(*kit_, 0, site.rows), site, wallpaper};
    add(strip, flatOf(*kit_, site, isFirst ? kLeadIn : kStartColumns));
    if (isFirst) {
        addHurdle(strip, kAnyRoom);
    }
    const auto room = [&] { return columns - 2 - strip.plot.columns(); };
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = addChunk(strip, room());
        hasGrown |= addWish(strip, room()) || addAnything(strip, room());
    }
    add(strip, flatOf(*kit_, site, room() + 2));
    return strip;
}

std::optional<Section> CourseBuilder::wayUp(const Site& site) {
    std::vector<Section> ways = waysUp(*kit_, site, random_);
    const int sky = kit_->headroom + kit_->tooHigh;
    for (Section& way : ways) {
        Plot plot(*kit_, way.plot.columns() + 2, sky + site.rows);
        plot.paste(way.plot, {1, sky});
        plot.terrain[{0, sky}] = plot.terrain[{0, sky + site.floor}] = site.ground;
        plot.terrain.fill({plot.columns() - 1, 0, 1, plot.rows()}, site.ground);
        if (const NodeId top = way.plot.terrain[{way.plot.columns() - 1, 0}];
            top == kit_->ladder && kit_->hatch == kNoNode) {
            plot.terrain[{way.plot.columns(), sky - 1}] = top;
        }
        GameLevel level = plot.level();
        level.start = {0, sky + site.floor - 1};
        level.goal = {0, sky - 1, 2, 1};
        if (isCrossed(level, kPiecePatience)) {
            return std::move(way);
        }
    }
    return std::move(ways.front());
}

bool CourseBuilder::addHurdle(Strip& strip, int room) {
    constexpr int kDraws = 3;
    for (int draw = 0; draw < kDraws && kit_->can.jumpLength > 0; ++draw) {
        if (addIfCrossed(strip, hurdleOf(*kit_, strip.site, random_), room)) {
            return true;
        }
    }
    return false;
}

/// A thing that the level lacks so far, or else a hurdle.
bool CourseBuilder::addAnything(Strip& strip, int room) {
    std::vector<NodeId> lacking;
    for (NodeId id = 0; id < kit_->game->nodeCount(); ++id) {
        if ((*kit_)[id].count > 0 && !cast_.contains(id) && kit_->game->nodes[id].role != Role::Lift) {
            lacking.push_back(id);
        }
    }
    return (random_.chance(0.7) && addEncounter(strip, lacking, room)) || addHurdle(strip, room);
}

bool CourseBuilder::addChunk(Strip& strip, int room) {
    for (int draw = 0; draw < kDrawsForAChunk && room > 2; ++draw) {
        job_->throwIfCancelled();
        // Once the usual successors have failed, any category may come.
        const int category = sampler_->nextCategory(2 * draw < kDrawsForAChunk ? category_ : -1, random_, kWandering);
        const bool isChoosy = 3 * draw < 2 * kDrawsForAChunk;
        if (isChoosy && categories_.count(category) >= 2) {
            continue;
        }
        std::optional<Section> section =
            fitChunk(*kit_, sampler_->sample(category, random_), strip.site, room, random_);
        if (!section || (isChoosy && (isBare(*section, strip.site) || seen_.contains(printOf(*section, strip.site))))) {
            continue;
        }
        const std::vector<Spot> print = printOf(*section, strip.site);
        if (fillTraps(strip.plot, strip.site, *section) && addIfCrossed(strip, *section, room)) {
            seen_.insert(print);
            categories_.insert(category_ = category);
            strip.site.ground = strip.site.isIndoors ? kit_->ground : groundOf(section->plot, strip.site.ground);
            return true;
        }
    }
    return false;
}

bool CourseBuilder::addWish(Strip& strip, int room) {
    std::vector<NodeId> dangers;
    for (NodeId id = 0; id < kit_->game->nodeCount(); ++id) {
        if ((*kit_)[id].isHarmful && (*kit_)[id].isThing) {
            dangers.push_back(id);
        }
    }
    if (addEncounter(strip, dangers, room)) {
        return true;
    }
    for (auto wish = wishes_.end(); wish != wishes_.begin();) {
        const bool isAdded = addFor(strip, **--wish, room);
        if (isAdded || room == kAnyRoom) { // In a storey it may only have lacked room.
            wish = wishes_.erase(wish);
        }
        if (isAdded) {
            return true;
        }
    }
    return false;
}

/// Takes the first piece that can be crossed with the mechanic and not without, or else any that can be crossed.
bool CourseBuilder::addFor(Strip& strip, const Mechanic& mechanic, int room) {
    std::vector<Section> pieces = setPiecesFor(*kit_, mechanic, strip.site, random_);
    std::erase_if(pieces, [room](const Section& piece) { return piece.plot.columns() > room; });
    const auto isAdded = [&](const Section& piece) { return addIfCrossed(strip, piece, room, kPiecePatience); };
    const GameGraph lacking = pieces.size() > 1 ? without(*kit_->game, mechanic) : GameGraph{};
    const auto isEvaded = [&](const Section& piece) {
        const Stage stage(lacking, proofOf(strip.plot, strip.site, piece));
        return finder_.wins(World(stage), kChunkPatience);
    };
    std::vector<Section> weaker;
    for (const Section& piece : pieces) {
        if (pieces.size() > 1 && isEvaded(piece)) {
            weaker.push_back(piece);
        } else if (isAdded(piece)) {
            return true;
        }
    }
    if (std::ranges::any_of(weaker, isAdded)) {
        return true;
    }
    return !hasSetPiece(mechanic) && addEncounter(strip, mechanic.nodes, room);
}

/// Adds one of the things, unless the level has one already.
bool CourseBuilder::addEncounter(Strip& strip, std::vector<NodeId> things, int room) {
    std::erase_if(things, [&](NodeId node) { return !(*kit_)[node].isThing; });
    if (std::ranges::any_of(things, [&](NodeId node) { return cast_.contains(node); })) {
        return false;
    }
    random_.shuffle(things);
    return std::ranges::any_of(things | std::views::take(3), [&](NodeId thing) {
        return addIfCrossed(strip, encounterWith(*kit_, thing, strip.site, random_), room);
    });
}

bool CourseBuilder::addIfCrossed(Strip& strip, const Section& section, int room, int patience) {
    if (section.plot.columns() > room || !isCrossed(proofOf(strip.plot, strip.site, section), patience)) {
        return false;
    }
    add(strip, section);
    return true;
}

/// Unhurt, so that no level counts on hit points that the player may have spent.
bool CourseBuilder::isCrossed(const GameLevel& level, int patience) const {
    job_->throwIfCancelled();
    const Stage stage(*kit_->game, level);
    return finder_.wins(World(stage), patience, {.isFragile = true});
}

void CourseBuilder::add(Strip& strip, const Section& section) {
    const int start = strip.plot.columns();
    strip.plot = strip.plot.cropped({0, 0, start + section.plot.columns(), strip.site.rows});
    if (strip.site.isIndoors) {
        // The first paper that turns up covers what came before it too.
        const int from = strip.wallpaper == kNoNode ? 0 : start;
        strip.wallpaper = section.wallpaper == kNoNode ? strip.wallpaper : section.wallpaper;
        strip.plot.wallpaper.fill({from, 1, strip.plot.columns(), strip.site.rows}, strip.wallpaper);
    }
    strip.plot.paste(section.plot, {start, 0});
    strip.site.floor = section.exitFloor;
    cast_.insert_range(section.plot.things.values());
}

} // namespace triptych::games
