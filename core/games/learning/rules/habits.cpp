#include "core/games/learning/rules/habits.h"

#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

using Place = Trail::Place;

/// Speeds are measured over this many ticks, since slow things move less than a pixel in each.
constexpr int kSpan = 4;

bool isSupported(const Terrain& map, float x, float y) {
    const int row = map.cellAt(y + map.tileSize() / 2);
    return std::abs(map.edgeOf(row) - y) <= map.tileSize() / 5 &&
           (map.contactAt(map.cellAt(x), row) & (kBlocks | kCarries)) != 0;
}

bool isWall(const Terrain& map, float x, float y) {
    return (map.contactAt(map.cellAt(x), map.cellAt(y)) & kBlocks) != 0;
}

/// Through a gap, it is taken to be where it was last seen.
std::vector<Place> filled(const Trail& trail, float sink) {
    std::vector<Place> path;
    path.reserve(trail.places.size());
    for (const auto& place : trail.places) {
        path.push_back(place ? Place{place->x, place->y - sink} : path.back());
    }
    return path;
}

/// The indices at which a coordinate turns back by at least `least`.
std::vector<int> turningPoints(std::span<const Place> path, float Place::* axis, float least) {
    std::vector<int> turns;
    float sign = 0;
    for (int i = 1, extreme = 0; i < std::ssize(path); ++i) {
        const float step = path[i].*axis - path[extreme].*axis;
        if (step * sign > 0) {
            extreme = i;
        } else if (std::abs(step) >= least) {
            turns.insert(turns.end(), sign == 0 ? 0 : 1, extreme);
            sign = step;
            extreme = i;
        }
    }
    return turns;
}

void measureSpeeds(Habits& habits, std::span<const Place> path, const Terrain& map) {
    for (int i = 2 * kSpan; i < std::ssize(path); i += kSpan) {
        const Place& middle = path[i - kSpan];
        const float vy = (path[i].y - middle.y) / kSpan;
        const float vyBefore = (middle.y - path[i - 2 * kSpan].y) / kSpan;
        habits.ticks += kSpan;
        habits.groundTicks += vyBefore >= 0 && isSupported(map, middle.x, middle.y) ? kSpan : 0;
        if (const float step = std::abs(path[i].x - path[i - 2 * kSpan].x); step > 1) {
            habits.paces.push_back(step / (2 * kSpan));
        }
        if (std::abs(vy + vyBefore) * kSpan > 1) {
            habits.climbs.push_back((vy + vyBefore) / 2);
        }
        if (std::abs(vy) * kSpan >= 2 && vyBefore != 0 && vy > vyBefore) {
            habits.pulls.push_back((vy - vyBefore) / kSpan);
        }
    }
}

void countTurns(Habits& habits, std::span<const Place> path, const Terrain& map, float halfWidth) {
    const float third = map.tileSize() / 3;
    for (int previous = -1; const int at : turningPoints(path, &Place::x, third)) {
        const auto [x, y] = path[at];
        const float heading = x > path[std::max(0, at - 2 * kSpan)].x ? 1 : -1;
        const float ahead = x + heading * (halfWidth + third);
        const bool isLedge = isSupported(map, x - heading * halfWidth, y) && !isSupported(map, ahead, y);
        ++habits.turns;
        habits.openTurns += !isWall(map, ahead, y - third) && !isLedge;
        habits.legs.insert(habits.legs.end(), previous < 0 ? 0 : 1, static_cast<float>(at - previous));
        previous = at;
    }
}

void countPauses(Habits& habits, std::span<const Place> path) {
    constexpr int kStill = 3 * kSpan;
    const auto moves = [&](int i) {
        return std::abs(path[i].x - path[i - kStill].x) > 1 || std::abs(path[i].x - path[i - kStill / 2].x) > 1;
    };
    for (int i = kStill + 1, since = i; i < std::ssize(path); ++i) {
        ++(moves(i) ? habits.movingTicks : habits.stillTicks);
        if (moves(i) != moves(i - 1)) {
            (moves(i) ? habits.pauses : habits.strolls).push_back(static_cast<float>(i - since));
            since = i;
        }
    }
}

void countHops(Habits& habits, std::span<const Place> path, const Terrain& map) {
    int previous = -1;
    int previousPeak = -1;
    for (const int at : turningPoints(path, &Place::y, map.tileSize() / 3)) {
        habits.verticalLegs.insert(habits.verticalLegs.end(), previous < 0 ? 0 : 1, static_cast<float>(at - previous));
        const Place& low = *std::ranges::max_element(path.first(at + 1).subspan(std::max(0, previous)), {}, &Place::y);
        if (low.y > path[at].y &&
            (isSupported(map, low.x, low.y) || isSupported(map, low.x, low.y + map.tileSize() / 3))) {
            habits.hopHeights.push_back(low.y - path[at].y);
            habits.rests.insert(habits.rests.end(), previousPeak < 0 ? 0 : 1, static_cast<float>(at - previousPeak));
            previousPeak = at;
        }
        previous = at;
    }
}

} // namespace

Habits habitsAlong(std::span<const Route> routes, const Node& node) {
    Habits habits;
    for (const auto& [trail, map] : routes) {
        const std::vector<Place> path = filled(*trail, node.sink);
        measureSpeeds(habits, path, *map);
        countTurns(habits, path, *map, node.width / 2);
        countPauses(habits, path);
        countHops(habits, path, *map);
        const float heading = path.back().x > path.end()[-3].x ? 1 : -1;
        ++habits.ends;
        habits.endsAtWalls += isWall(*map, path.back().x + heading * (node.width / 2 + map->tileSize() / 3),
                                     path.back().y - node.height / 2);
    }
    return habits;
}

float sinkAlong(std::span<const Route> routes) {
    std::vector<float> depths;
    int ticks = 0;
    for (const auto& [trail, map] : routes) {
        ticks += trail->size();
        for (const auto& place : trail->places) {
            if (place && isSupported(*map, place->x, place->y)) {
                depths.push_back(place->y - map->edgeOf(map->cellAt(place->y + map->tileSize() / 2)));
            }
        }
    }
    return 4 * std::ssize(depths) > ticks ? quantile(depths, 0.5F) : 0;
}

} // namespace triptych::games
