#include "core/levels/map/level_builder.h"
#include "core/levels/map/locks.h"
#include "core/levels/map/movers.h"
#include "core/levels/map/properties.h"
#include "core/levels/map/roles.h"
#include "core/levels/map/shapes.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace triptych::levels {
namespace {

/// A larger shape is taken in whole cells, so that flattening keeps up with the brush.
constexpr double kMostFineCells = 20'000;
/// An exit that floats no higher than this is reached from the floor.
constexpr int kExitDrop = 2;
constexpr int kScreenRows = 16;

struct Placed {
    const Layer* layer;
    const MapObject* object;
    Tile role;
};

bool isOnTheGrid(const std::vector<MapPoint>& edge) {
    const auto isWhole = [](double tiles) { return std::abs(tiles - std::round(tiles)) < 0.5 / kTilePixels; };
    return edge.size() == 4 && edge[0] != edge[3] && edge[0] != edge[1] &&
           (edge[0].x == edge[1].x || edge[0].y == edge[1].y) && (edge[2].x == edge[3].x || edge[2].y == edge[3].y) &&
           (edge[1].x == edge[2].x || edge[1].y == edge[2].y) && (edge[0].x == edge[3].x || edge[0].y == edge[3].y) &&
           std::ranges::all_of(edge, [&](MapPoint point) { return isWhole(point.x) && isWhole(point.y); });
}

bool isStatedExit(const Placed& placed) {
    const MapObject& object = *placed.object;
    return std::ranges::contains(std::array{plainName(object.roleName), plainName(object.type), plainName(object.name)},
                                 "exit");
}

class Flattener {
public:
    explicit Flattener(const Map& map)
        : map_(&map), level_{.tiles = TileGrid(map.width, map.height),
                             .movement = map.movement,
                             .sideScroller = map.source->format != MapFormat::Ldtk,
                             .game = map.game,
                             .win = map.win} {}

    Level run() && {
        std::vector<Placed> objects;
        for (const Layer& layer : map_->layers) {
            addTiles(layer);
            for (const MapObject& object : layer.objects) {
                objects.push_back({&layer, &object, roleOf(*map_, layer, object)});
                noteDoubt(layer, {ownRoleKeyOf(object), roleKeyOf(*map_, layer, object)});
            }
        }
        lockDoors(objects);
        // Slopes look for the ground that they lean on, and pieces stand on both.
        std::ranges::stable_sort(objects, {}, [&](const Placed& placed) {
            return fillsItsShape(kind(placed.role)) && !kind(placed.role).has(Springy)
                       ? (kind(placed.role).has(Sloped) ? 1 : 0)
                       : 2;
        });
        for (const Placed& placed : objects) {
            addObject(placed);
        }
        addHatches();
        addMarker(objects, Tile::Start);
        addMarker(objects, Tile::Exit);
        builder_.finish();
        if (map_->isForeign()) {
            followOwnGame();
        } else if (isOfMarioFramework() && !level_.win && map_->game->win == Win::Exit && isExitColumnParted()) {
            level_.win = Win::ExitColumn;
        }
        return std::move(level_);
    }

private:
    const Kind& kind(Tile tile) const { return map_->game->kind(tile); }
    bool isSolidAt(Cell cell) const {
        return kind(level_.tiles.at(cell)).has(Solid) && !kind(level_.tiles.at(cell)).has(Sloped);
    }

    bool isOfMarioFramework() const {
        const MapSource& source = *map_->source;
        return source.format == MapFormat::Text && source.companion.empty() &&
               map_->height <= std::max(map_->width, 2 * kScreenRows) && !findMarker(level_.tiles, Tile::Ladder);
    }

    /// Only then does it matter at what height the exit wins.
    bool isExitColumnParted() const {
        const std::optional<Cell> exit = findMarker(level_.tiles, Tile::Exit);
        return exit && std::ranges::any_of(std::views::iota(1, map_->height), [&](int y) {
                   const Kind& above = kind(level_.tiles.at({exit->x, y - 1}));
                   return (above.has(Solid) || above.has(OneWay)) && !isSolidAt({exit->x, y});
               });
    }

    void doubt(std::string what) {
        if (!std::ranges::contains(level_.doubts, what)) {
            level_.doubts.push_back(std::move(what));
        }
    }

    /// `keys` name one thing on a layer, the most particular first.
    void noteDoubt(const Layer& layer, std::vector<std::string> keys) {
        keys.push_back(roleKeyOf(layer));
        if (map_->guesses->empty() ||
            std::ranges::any_of(keys, [&](const std::string& key) { return map_->roles.contains(key); })) {
            return;
        }
        for (const std::string& key : keys) {
            if (const auto found = map_->guesses->find(key); found != map_->guesses->end()) {
                if (found->second.doubtful) {
                    doubt(found->second.subject);
                }
                return;
            }
        }
    }

    /// A slope rises as its kind says, unless it would then face away from the only ground beside it.
    bool leansLeft(Tile role, Area cells) const {
        const int row = cells.bottom() - 1;
        return kind(role).rise[0] < kind(role).rise[1] && isSolidAt({cells.x - 1, row}) &&
               !isSolidAt({cells.right(), row});
    }

    void addTiles(const Layer& layer) {
        const Cell shift = map_->shiftOf(layer);
        struct Known {
            Tile role;
            std::optional<Mask> mask;
        };
        std::map<TileId, Known> known;
        std::vector<std::pair<Cell, Tile>> bareSlopes;
        layer.cells.area().forEach([&](Cell own) {
            const TileId id = layer.cells.at(own);
            if (id == 0) {
                return;
            }
            const auto [entry, isNew] = known.try_emplace(id);
            auto& [role, mask] = entry->second;
            if (isNew) {
                const TileKind* tile = map_->kindOf(id);
                role = roleOf(*map_, layer, id);
                mask = maskOf(id, role);
                noteDoubt(layer, {tile != nullptr ? tile->key() : ""});
            }
            const Cell cell = own + shift;
            if (mask) {
                builder_.addFragment(cell, role, *mask, true);
            } else if (kind(role).has(Sloped)) {
                bareSlopes.emplace_back(cell, role);
            } else if (kind(role).has(Shuttling | Springy)) {
                const MapObject standIn{.position = {1.0 * own.x * map_->tileWidth, 1.0 * own.y * map_->tileHeight},
                                        .size = {1.0 * map_->tileWidth, 1.0 * map_->tileHeight},
                                        .tile = id};
                addObject({&layer, &standIn, role});
            } else if (role != Tile::Air) {
                builder_.cover(cell, role);
            }
        });
        for (const auto [cell, role] : bareSlopes) {
            const auto [left, right] = kind(role).rise;
            builder_.addFragment(cell, role,
                                 Mask::ramp(left, right).flipped(leansLeft(role, {cell.x, cell.y, 1, 1}), false, false),
                                 true);
        }
    }

    std::optional<Mask> maskOf(TileId id, Tile role) const {
        const TileKind* tile = map_->kindOf(id);
        std::optional<Mask> mask =
            tile != nullptr && LevelBuilder::canBePartial(kind(role)) ? tile->collision : std::nullopt;
        if (!mask && kind(role).has(Sloped) && id != withoutFlips(id)) {
            mask = Mask::ramp(kind(role).rise[0], kind(role).rise[1]);
        }
        return mask.transform([&](const Mask& whole) {
            return whole.flipped((id & kFlippedAcross) != 0, (id & kFlippedDown) != 0, (id & kFlippedDiagonally) != 0);
        });
    }

    void addObject(const Placed& placed) {
        const auto [layer, object, role] = placed;
        if (role == Tile::Air || isMarker(role)) {
            return;
        }
        if (const auto mover = moverOf(*map_, *layer, *object, role)) {
            const auto [x, y] = mover->track.front();
            const Area home =
                Area::spanning(cellAt(x - (mover->width / 2) + 1, y), cellAt(x + (mover->width / 2) - 1, y));
            (kind(role).has(Shuttling) ? home : Area{}).forEach([&](Cell cell) {
                builder_.cover(cell, level_.tiles.at(cell) == Tile::Air ? role : Tile::Air);
            });
            level_.fixtures.movers.push_back(*mover);
            return;
        }
        const std::vector<Cell> cells = cellsOf(*map_, *layer, *object, role);
        if (LevelBuilder::canBePartial(kind(role)) && addFinely(placed, cells)) {
            return;
        }
        for (const Cell within : cells) {
            const Cell cell = fillsItsShape(kind(role)) && !kind(role).has(Springy) ? within : standingPlace(within);
            builder_.cover(cell, role);
            if (const auto height =
                    kind(role).has(Springy) ? findNumber(propertiesOf(*map_, *object), {"height"}) : std::nullopt;
                height > 0) {
                level_.fixtures.springHeights[cell] = static_cast<float>(std::min(*height, 64.0));
            }
            if (const auto lock = locks_.numbers.find(object); lock != locks_.numbers.end()) {
                level_.fixtures.locks[cell] = lock->second;
            }
        }
    }

    /// Something that stands a few pixels deep in the ground stands on it.
    Cell standingPlace(Cell cell) const {
        while (kind(level_.tiles.at(cell)).has(Solid | OneWay)) {
            --cell.y;
        }
        return cell;
    }

    /// Returns false if whole cells say it all.
    bool addFinely(const Placed& placed, const std::vector<Cell>& cells) {
        const auto [layer, object, role] = placed;
        std::vector<MapPoint> edge = edgeInCells(*map_, *layer, *object);
        const auto [least, most] = cornersOf(edge);
        const Area around = cellsAround(edge);
        if (kind(role).has(Sloped) && object->points.empty() && object->rotation == 0) {
            if (const auto mask = around.width * around.height == 1 ? maskOf(object->tile, role) : std::nullopt) {
                builder_.addFragment(around.corner(), role, *mask, true);
                return true;
            }
            const int left = leansLeft(role, around) || (object->tile & kFlippedAcross) != 0 ? 1 : 0;
            const auto topAt = [&](int side) { return std::lerp(most.y, least.y, kind(role).rise[side]); };
            edge = {{least.x, topAt(left)}, {most.x, topAt(1 - left)}, most, {least.x, most.y}};
        } else if (isOnTheGrid(edge) || least == most || 1.0 * around.width * around.height > kMostFineCells) {
            return false;
        }
        const std::map<Cell, Mask> masks = masksOf(edge, object->shape == MapObject::Shape::Line, map_->area());
        for (auto [cell, mask] : masks) {
            if (const auto above = masks.find(cell - Cell{0, 1}); kind(role).has(OneWay) && above != masks.end()) {
                for (int x = 0; x < kTilePixels; ++x) { // Only its upper edge can be stood on.
                    mask.columns[x] = (above->second.columns[x] & Mask::rows(15, 15)) != 0 ? 0 : mask.columns[x];
                }
            }
            builder_.addFragment(cell, role, mask, std::ranges::binary_search(cells, cell));
        }
        return true;
    }

    /// A door is no obstacle in a map without keys.
    void lockDoors(std::vector<Placed>& objects) {
        const auto thoseThat = [&](Traits traits) {
            return objects | std::views::filter([&](const Placed& placed) { return kind(placed.role).has(traits); }) |
                   std::views::transform(&Placed::object) | std::ranges::to<std::vector>();
        };
        const std::vector<const MapObject*> keys = thoseThat(Unlocking);
        locks_ = locksOf(keys, thoseThat(Locked));
        bool hasKeys = !keys.empty();
        if (std::ranges::fold_left(level_.tiles.values(), Tile::Air, std::ranges::max) > Tile::Exit) {
            hasKeys = hasKeys ||
                      std::ranges::any_of(level_.tiles.values(), [&](Tile tile) { return kind(tile).has(Unlocking); });
            (hasKeys ? Area{} : level_.tiles.area()).forEach([&](Cell cell) {
                level_.tiles[cell] = kind(level_.tiles[cell]).has(Locked) ? Tile::Air : level_.tiles[cell];
            });
        }
        for (Placed& door : objects) {
            const bool isOpen = !hasKeys || locks_.unlocked.contains(door.object);
            door.role = kind(door.role).has(Locked) && isOpen ? Tile::Air : door.role;
        }
    }

    void addHatches() {
        const auto corrected = map_->roles.find(kHatchesKey);
        if (corrected != map_->roles.end() ? corrected->second == "ladder" : map_->guesses->contains(kHatchesKey)) {
            for (const Cell cell : hatchesIn(level_)) {
                level_.tiles[cell] = Tile::Ladder;
            }
        }
    }

    /// Of several objects with a marker's role, one that the designer chose beats one that was only guessed.
    void addMarker(const std::vector<Placed>& objects, Tile marker) {
        const auto rank = [&](const Placed& placed) {
            const std::string own = ownRoleKeyOf(*placed.object);
            if (placed.role != marker) {
                return 0;
            }
            if (map_->roles.contains(own)) {
                return 4;
            }
            return map_->roles.contains(roleKeyOf(*map_, *placed.layer, *placed.object))
                       ? 3
                       : (map_->guesses->contains(own) == (marker == Tile::Exit && isStatedExit(placed)) ? 2 : 1);
        };
        const auto best = std::ranges::max_element(objects, {}, rank);
        if (best == objects.end() || best->role != marker) {
            return;
        }
        const std::vector<MapPoint> edge = edgeInCells(*map_, *best->layer, *best->object);
        const auto inside = [&](Cell cell) {
            return Cell{std::clamp(cell.x, 0, map_->width - 1), std::clamp(cell.y, 0, map_->height - 1)};
        };
        const Cell cell = inside(standingPlace(inside(cellStoodIn(edge))));
        if (const auto other = findMarker(level_.tiles, marker); other && rank(*best) > 2) {
            level_.tiles[*other] = Tile::Air;
        }
        builder_.cover(cell, marker);
        for (const Placed& other : marker == Tile::Exit && map_->isForeign() && rank(*best) != 4
                                       ? std::span(objects)
                                       : std::span<const Placed>()) {
            for (const Cell part : &other != &*best && other.role == marker && isStatedExit(other)
                                       ? cellsWithin(edgeInCells(*map_, *other.layer, *other.object), map_->area())
                                       : std::vector<Cell>()) {
                builder_.cover(part, isSolidAt(part) ? Tile::Air : marker);
            }
        }
        if (const Area box = cellsAround(edge); marker == Tile::Exit && map_->isForeign()) {
            const Cell corner = inside(box.corner());
            level_.fixtures.exit =
                Area::spanning({corner.x, std::min(corner.y, cell.y)}, inside({box.right() - 1, box.bottom() - 1}));
        }
    }

    /// Another game's map is not assumed to share the classic game's flagpole or momentum.
    void followOwnGame() {
        Fixtures& fixtures = level_.fixtures;
        const MapSource& source = *map_->source;
        const bool hasStart = findMarker(level_.tiles, Tile::Start).has_value();
        const std::optional<Cell> exit = findMarker(level_.tiles, Tile::Exit);
        if (exit) {
            Area& area = *(fixtures.exit = fixtures.exit.value_or(Area{exit->x, exit->y, 1, 1}));
            for (int drop = 0; drop <= kExitDrop; ++drop) {
                if (kind(level_.tiles.at({exit->x, area.bottom() + drop})).has(Solid | OneWay)) {
                    area.height += drop;
                    break;
                }
            }
        } else if (source.wayOn) {
            fixtures.exit = source.wayOn->edge;
        }
        if (!hasStart && source.wayIn) {
            fixtures.entrance = source.wayIn->edge;
        }
        if (!hasStart && (!source.wayIn || !source.wayIn->isOnlyWay)) {
            doubt("where play starts");
        }
        if (!exit && (!source.wayOn || !source.wayOn->isOnlyWay)) {
            doubt("where the exit is");
        }
        if (const Movement& movement = level_.movement;
            movement.isClassic() && !map_->game->engine && movement.jumpDistance != map_->game->movement.jumpDistance) {
            level_.movement = movement.withoutMomentum();
        }
    }

    const Map* map_;
    Level level_;
    LevelBuilder builder_{level_};
    Locks locks_;
};

} // namespace

std::vector<Cell> hatchesIn(const Level& level) {
    const auto has = [&](Cell cell, Traits traits) {
        return level.game->kind(level.tiles.at(cell, Tile::Ground)).has(traits);
    };
    std::vector<Cell> hatches;
    level.tiles.area().forEach([&](Cell cell) {
        if (has({cell.x, cell.y + 1}, Climbable) && has(cell, Solid | OneWay) && !has({cell.x, cell.y - 1}, Solid)) {
            hatches.push_back(cell);
        }
    });
    return hatches;
}

Level flatten(const Map& map) {
    return Flattener(map).run();
}

} // namespace triptych::levels
