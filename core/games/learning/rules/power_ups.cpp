#include "core/games/learning/rules/symptoms.h"
#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

/// Whether the player later changed back with nothing near to cause it, as when it puts down what it carried.
bool wearsOff(const Observer& observer, const Touch& touch, const Transformation& change) {
    const int lag = observer.ticksIn(0.3F);
    std::map<int, bool> isOld{{-1, false}};
    for (int index = touch.end + 2 * lag, run = 0; index < std::ssize(observer.moments()); ++index) {
        const int sprite = observer.spriteAt(index);
        if (!isOld.contains(sprite)) {
            isOld[sprite] = !areOtherForms(observer.footage(), sprite, change.before);
        }
        run = isOld[sprite] ? run + 1 : (sprite < 0 ? run : 0);
        if (run == lag) {
            return std::ranges::none_of(observer.touches(), [&](const Touch& later) {
                const bool wasThere = later.thing->first < observer.moment(later.begin - 3).frame;
                return wasThere && !observer.couldBeWallpaper(later.thing->entity) && later.begin <= index &&
                       later.end >= index - 3 * lag && later.deepTicks > 0 &&
                       later.thing->entity != touch.thing->entity &&
                       !observer.wasPressed(play::kAction, later.begin, index);
            });
        }
    }
    return false;
}

/// A look that no power-up was seen to give, and that is not the plain one, counts as the highest form.
int rankOf(const Footage& footage, const Interactions& found, int sprite) {
    int highest = 0;
    for (const auto& [entity, form] : found.powerUps) {
        if (!areOtherForms(footage, sprite, form.after)) {
            return form.rank;
        }
        if (!areOtherForms(footage, sprite, form.before)) {
            return form.rank - 1;
        }
        highest = std::max(highest, form.rank);
    }
    return highest;
}

/// Asks for a form, if the button was pressed in a lesser one to no effect.
void tieToForm(std::span<const Observer> observers, const Interactions& found, int shot,
               std::vector<Condition>& trigger) {
    std::vector<float> firing;
    std::vector<float> idle;
    for (const Observer& observer : observers) {
        for (int index = 1; index < std::ssize(observer.moments()); ++index) {
            if (!observer.wasPressed(bit(trigger.front().button), index, index) || observer.spriteAt(index) < 0) {
                continue;
            }
            const bool fires = std::ranges::any_of(observer.presences(), [&](const Presence& thing) {
                return thing.entity == shot && std::abs(thing.first - observer.moment(index).frame - 2) <= 3;
            });
            (fires ? firing : idle)
                .push_back(static_cast<float>(rankOf(observer.footage(), found, observer.spriteAt(index))));
        }
    }
    const float least = quantile(firing, 0.1F);
    if (std::ranges::count_if(idle, [least](float rank) { return rank < least; }) >= 2) {
        trigger.push_back(when(Fact::FormAtLeast, least));
    }
}

} // namespace

void findPowerUps(std::span<const Observer> observers, Interactions& found) {
    for (const Observer& observer : observers) {
        std::optional<Transformation> previous;
        Interactions::Form form;
        for (const Touch& touch : observer.touches()) {
            const Presence& thing = *touch.thing;
            // One that is taken as soon as it appears was thought fleeting.
            const bool isTaken =
                found.pickups.contains(thing.entity) ||
                (found.fleeting.contains(thing.entity) && thing.first < observer.moment(touch.begin).frame - 3);
            if (!isTaken || thing.last > observer.moment(touch.end).frame) {
                continue;
            }
            const auto change = transformationAt(observer, touch);
            if (!change || change->growth < -1 || wearsOff(observer, touch, *change)) {
                continue;
            }
            const bool followsOn = previous && !areOtherForms(observer.footage(), previous->after, change->before);
            form = {followsOn ? form.rank + 1 : 1, change->growth, change->before, change->after};
            previous = change;
            ++found.powerUps.try_emplace(thing.entity, form).first->second.times;
        }
    }
    // A coin may be taken in the very moment in which something else works the change.
    for (auto& [entity, form] : std::map(found.powerUps)) {
        int taken = 0;
        for (const Observer& observer : observers) {
            taken += static_cast<int>(std::ranges::count_if(observer.touches(), [&](const Touch& touch) {
                return touch.thing->entity == entity && touch.thing->last <= observer.moment(touch.end).frame;
            }));
        }
        if (3 * form.times < taken) {
            found.powerUps.erase(entity);
        } else {
            found.pickups.erase(entity);
            found.fleeting.erase(entity);
        }
    }
    for (auto& [shot, source] : found.shots) {
        if (source.parent == observers.front().footage().playerEntity()) {
            tieToForm(observers, found, shot, source.trigger);
        }
    }
}

} // namespace triptych::games
