#include "core/levels/generate/staging.h"

#include "core/levels/map/roles.h"

#include <cmath>

namespace triptych::levels::generate {
namespace {

/// A landmark that is this near an end of its example belongs to that end, and any other to a share of the way.
constexpr int kEndReach = 12;
constexpr int kSafeDistance = 4;
constexpr float kKeptShare = 0.75F;

/// Where a landmark of an example belongs on the map.
Cell homeOf(const Prop& prop, int example, const Stage& stage) {
    const Axis axis = stage.style->axis();
    const Cell own = axis.turned(prop.foot);
    const int from = axis.turned(stage.style->examples()[example].roles.area()).width;
    const int to = axis.turned(stage.map->area()).width;
    const int reach = std::min({kEndReach, from / 2, to / 2});
    const int place = own.x < reach ? own.x : (from - own.x <= reach ? to - from + own.x : own.x * to / from);
    return axis.turned(Cell{place, own.y + stage.style->dropOf(example)});
}

std::optional<Cell> footingNear(const Stage& stage, Cell home) {
    std::optional<Cell> best;
    const auto distanceTo = [&](Cell cell) {
        const Cell way = stage.style->axis().turned(cell - home);
        return (3 * std::abs(way.x)) + std::abs(way.y);
    };
    stage.roles.area().forEach([&](Cell cell) {
        if (stage.roles[cell] == Tile::Air && isStandable(stage.roles, cell) &&
            !isSolid(stage.roles.at({cell.x, cell.y - 1})) && (!best || distanceTo(cell) < distanceTo(*best)) &&
            stage.isOpen(cell)) {
            best = cell;
        }
    });
    return best;
}

/// Where one of the map's own belongs now: where the first of some examples has its like, if that is being written.
Cell newHomeOf(const Prop& own, std::span<const int> examples, const Stage& stage) {
    for (const int example : examples) {
        const std::vector<Prop>& props = stage.style->examples()[example].contents.props;
        if (const auto like = std::ranges::find(props, own.kind, &Prop::kind); like != props.end()) {
            if (const Cell home = homeOf(*like, example, stage); stage.isOpen(home)) {
                return home;
            }
        }
    }
    return own.foot;
}

/// A landmark that the map is to have.
struct Need {
    const Prop* prop = nullptr;
    Cell home;
    bool isOwn = false;   ///< It was the map's own.
    bool isVital = false; ///< It is placed even if none came with the slices.
};

void meet(const Need& need, Stage& stage, std::span<const Sighting> sightings) {
    const Axis axis = stage.style->axis();
    const int reach = std::max(kSafeDistance, axis.turned(stage.map->area()).width / 5);
    const auto distanceOf = [&](const Sighting& each) {
        return each.prop->kind == need.prop->kind ? std::abs(axis.turned(each.foot() - need.home).x) : reach + 1;
    };
    const auto nearest = std::ranges::min_element(sightings, {}, distanceOf);
    const bool isSighted = nearest != sightings.end() && distanceOf(*nearest) <= reach;
    const std::optional<Cell> foot =
        isSighted ? nearest->foot() : (need.isVital ? footingNear(stage, need.home) : std::nullopt);
    const Prop& prop = isSighted && !need.isOwn ? *nearest->prop : *need.prop;
    if (foot || need.isOwn) {
        (need.isOwn ? putBack : putCopy)(*stage.map, prop, foot.value_or(prop.foot) - prop.foot);
        stage.roles.set(foot.value_or(prop.foot), stage.map->game->kind(prop.role).role);
    }
}

/// Levels that mark neither end, and do not simply run from left to right, cannot be played without.
void addMissingEnds(Stage& stage) {
    Level level = flatten(*stage.map);
    if (findEnds(level)) {
        return;
    }
    const Cell corner{stage.map->width - 1, stage.map->height - 1};
    const bool climbs = stage.style->axis().isUpright;
    for (const auto& [marker, home] : {std::pair(Tile::Start, Cell{climbs ? corner.x / 2 : 0, corner.y}),
                                       std::pair(Tile::Exit, climbs ? Cell{corner.x / 2, 0} : corner)}) {
        if (const auto foot = findMarker(level.tiles, marker) ? std::nullopt : footingNear(stage, home)) {
            level.tiles[*foot] = stage.roles[*foot] = marker;
        }
    }
    applyRoles(*stage.map, level.tiles);
}

/// Which of the cells round one are floors, and which are walls.
std::uint32_t habitatAt(const TileGrid& roles, Cell cell) {
    std::uint32_t habitat = 0;
    Area{cell.x - 2, cell.y - 1, 5, 3}.forEach([&](Cell near) {
        habitat = (habitat * 3) + (isSolid(roles.at(near)) ? 2 : (isFloor(roles.at(near)) ? 1 : 0));
    });
    return habitat;
}

bool isClearFor(const Stage& stage, Cell cell, int room) {
    bool isClear = true;
    Area{cell.x - kSafeDistance, cell.y - 2, (2 * kSafeDistance) + 1, 5}.forEach([&](Cell near) {
        const Tile role = stage.roles.at(near);
        isClear =
            isClear && role != Tile::Start && (std::abs(near.x - cell.x) > room || !(isEnemy(role) || isMarker(role)));
    });
    return isClear;
}

void place(Stage& stage, const Prop& prop, Cell foot) {
    putCopy(*stage.map, prop, foot - prop.foot);
    stage.roles.set(foot, stage.map->game->kind(prop.role).role);
}

/// The enemies of the examples that stand on something, by what is round them.
std::map<std::uint32_t, std::vector<Sighting>> habitatsOf(const Style& style) {
    std::map<std::uint32_t, std::vector<Sighting>> habitats;
    for (int index = 1; index < std::ssize(style.examples()); ++index) {
        const Example& example = style.examples()[index];
        for (const Prop& prop : example.contents.props) {
            if (isEnemy(example.level.game->kind(prop.role).role) && !prop.moves &&
                isStandable(example.roles, prop.foot)) {
                habitats[habitatAt(example.roles, prop.foot)].push_back({&prop, index});
            }
        }
    }
    return habitats;
}

/// Tries the footings in turn, and prefers the kinds of enemy of the example whose slice it is.
void addEnemyNear(Stage& stage, const std::map<std::uint32_t, std::vector<Sighting>>& habitats, Area near, int example,
                  Random& random) {
    std::vector<Cell> cells = cellsIn(stage.style->axis().turned(near).intersected(stage.roles.area()));
    random.shuffle(cells);
    for (const Cell cell : cells) {
        const bool isFree = stage.roles[cell] == Tile::Air && isStandable(stage.roles, cell);
        const auto found = isFree ? habitats.find(habitatAt(stage.roles, cell)) : habitats.end();
        if (found != habitats.end() && stage.isOpen(cell) && isClearFor(stage, cell, 1)) {
            std::vector<double> weights;
            std::ranges::transform(found->second, std::back_inserter(weights),
                                   [&](const Sighting& each) { return each.example == example ? 10 : 1; });
            place(stage, *found->second[random.weighted(weights)].prop, cell);
            return;
        }
    }
}

} // namespace

bool Stage::isOpen(Cell cell) const {
    return std::ranges::any_of(stretches,
                               [&](const Stretch& each) { return each.area.contains(style->axis().turned(cell)); });
}

std::set<std::string> landmarkKindsOf(const Style& style) {
    std::set<std::string> kinds;
    std::set<std::string> repeated;
    for (const Example& example : style.examples() | std::views::drop(1)) {
        std::set<std::string> seen;
        for (const Prop& prop : example.contents.props) {
            const Kind& kind = example.level.game->kind(prop.role);
            const bool hasClass = !prop.objects.empty() && !prop.objects.front().object.type.empty();
            if (isMarker(prop.role) || (hasClass && (prop.role == Tile::Air || kind.has(Unlocking)))) {
                (seen.insert(prop.kind).second || isMarker(prop.role) ? kinds : repeated).insert(prop.kind);
            }
        }
    }
    std::erase_if(kinds, [&](const std::string& kind) { return repeated.contains(kind); });
    return kinds;
}

void placeLandmarks(Stage& stage, std::span<const Prop* const> displaced, std::span<const Sighting> sightings) {
    const Style& style = *stage.style;
    const std::set<std::string> kinds = landmarkKindsOf(style);
    const Stretch& first = stage.stretches.front();
    const Stretch& last = stage.stretches.back();
    const int opening = style.slices()[first.steps.front().slice].example;
    const int ending = style.slices()[last.steps.back().slice].example;
    std::vector<int> newEnds;
    if (first.area.height == style.breadth() && last.area.right() == style.sliceAt(1, 0)) {
        newEnds.push_back(ending);
    }
    if (first.area.height == style.breadth() && first.area.x == 0) {
        newEnds.push_back(opening);
    }
    const bool isAllNew = newEnds.size() == 2;
    newEnds.push_back(1);
    std::map<std::string, Need> needs;
    for (const Prop& prop : style.examples().front().contents.props) {
        // One that is still in its place needs nothing.
        const bool isDisplaced = std::ranges::contains(displaced, &prop);
        needs.try_emplace(prop.kind, isDisplaced ? Need{&prop, newHomeOf(prop, newEnds, stage), true, true} : Need{});
    }
    // What opens the exit may lie anywhere in the level that the ending came from.
    for (const int example : isAllNew ? std::vector{ending, opening, 1} : std::vector<int>()) {
        for (const Prop& prop : style.examples()[example].contents.props) {
            if (kinds.contains(prop.kind) && (prop.role != Tile::Start || example == opening || example == 1)) {
                needs.try_emplace(prop.kind, Need{&prop, homeOf(prop, example, stage), false,
                                                  example == ending || isMarker(prop.role)});
            }
        }
    }
    for (const auto& [kind, need] : needs) {
        if (need.prop != nullptr) {
            meet(need, stage, sightings);
        }
    }
    addMissingEnds(stage);
}

void placeEnemies(Stage& stage, std::span<const Sighting> sightings, std::span<const float> crowding, Random& random) {
    const Style& style = *stage.style;
    const auto habitats = habitatsOf(style);
    const auto keptShareAt = [&](int place) { return std::min(1.0F, kKeptShare * crowding[place]); };
    for (const Sighting& sighting : sightings) {
        const int along = std::clamp(style.axis().turned(sighting.foot()).x, 0, static_cast<int>(crowding.size()) - 1);
        // One that flies or patrols has no other place to go.
        const bool canGo = !sighting.prop->moves && isStandable(stage.roles, sighting.foot());
        if (random.chance(canGo ? keptShareAt(along) : crowding[along]) && isClearFor(stage, sighting.foot(), -1)) {
            place(stage, *sighting.prop, sighting.foot());
        }
    }
    std::vector<float> densities(style.examples().size());
    for (const Sighting& each : habitats | std::views::values | std::views::join) {
        densities[each.example] +=
            1.0F / static_cast<float>(style.axis().turned(style.examples()[each.example].roles.area()).width);
    }
    for (const Stretch& stretch : stage.stretches) {
        for (int along = stretch.area.x; const Step step : stretch.steps) {
            const int example = style.slices()[step.slice].example;
            if (random.chance(densities[example] * (crowding[along] - keptShareAt(along)))) {
                addEnemyNear(stage, habitats, {along - 2, 0, 5, style.breadth()}, example, random);
            }
            ++along;
        }
    }
}

} // namespace triptych::levels::generate
