#include "core/games/learning/rules/interactions.h"

namespace triptych::games {
namespace {

bool coincide(const Touch& first, const Touch& second) {
    return first.thing != second.thing && first.begin <= second.end + 2 && first.end >= second.begin - 2;
}

/// A mover that the player seemed to bounce off, but only ever beside a launcher.
bool isBystander(std::span<const Observer> observers, const Interactions& found, int entity) {
    int beside = 0;
    int alone = 0;
    for (const Observer& observer : observers) {
        for (const Touch& touch : observer.touches()) {
            const auto isLaunch = [&](const Touch& other) {
                return found.launchers.contains(other.thing->entity) && coincide(touch, other);
            };
            if (touch.thing->entity == entity) {
                const bool isBeside = std::ranges::any_of(observer.touches(), isLaunch);
                beside += isBeside;
                alone += touch.rebounds && !isBeside;
            }
        }
    }
    return beside > 0 && alone == 0;
}

} // namespace

Interactions findInteractions(std::span<const Observer> observers) {
    Interactions found;
    for (const auto find : {findFates, findFootings, findCombat, findPowerUps, findHarm, assumeTheLikely}) {
        find(observers, found);
    }
    return found;
}

void findFootings(std::span<const Observer> observers, Interactions& found) {
    struct Tally {
        int rides = 0;
        int launches = 0;
        float speed = 0;
        int touches = 0;
        int rests = 0;
    };
    std::map<int, Tally> tallies;
    for (const Observer& observer : observers) {
        for (const Touch& touch : observer.touches()) {
            const Body& from = touch.thing->at(observer.moment(touch.begin).frame);
            Tally& tally = tallies[touch.thing->entity];
            // A player who stands still on a ledge while something passes beneath it has not ridden that.
            const bool staysAboard = 2 * touch.restingTicks > touch.end - touch.begin;
            float travel = 0;
            for (int at = touch.begin; touch.restingTicks > 0 && at <= touch.end; ++at) {
                const Body& to = touch.thing->at(observer.moment(at).frame);
                travel = std::max(travel, std::hypot(to.x - from.x, to.y - from.y));
            }
            const bool goesAlong = touch.restingTicks > observer.ticksIn(1) && travel > 4 * from.halfWidth;
            tally.rides += staysAboard && touch.restingTicks >= observer.ticksIn(0.3F) &&
                           travel >= observer.tile() / 2 && (observer.moment(touch.begin).levelFor < 3 || goesAlong);
            const auto isTheCause = [&](const Touch& other) {
                return observer.isMover(other.thing->entity) && coincide(touch, other);
            };
            tally.launches += touch.rebounds && std::ranges::none_of(observer.touches(), isTheCause);
            for (int at = touch.begin; touch.rebounds && at <= touch.end; ++at) {
                tally.speed = std::max(tally.speed, (observer.moment(at).y - observer.moment(at + 2).y) / 2);
            }
            tally.rests += !touch.rebounds && touch.restingTicks >= 3;
            ++tally.touches;
        }
    }
    for (const auto& [entity, tally] : tallies) {
        if (found.shots.contains(entity) || found.fleeting.contains(entity) || found.pickups.contains(entity)) {
            continue;
        }
        if (!observers.front().isMover(entity)) {
            if (tally.launches >= 2 && tally.launches > 2 * tally.rests && 4 * tally.launches >= tally.touches) {
                found.launchers[entity] = tally.speed;
            }
        } else if (tally.rides > 0 && 2 * tally.rides >= tally.launches) {
            found.stomped.erase(entity);
            found.lifts[entity] = true;
            std::erase(found.springs, entity);
        }
    }
    std::erase_if(found.springs, [&](int entity) { return isBystander(observers, found, entity); });
}

} // namespace triptych::games
