#include "core/games/learning/rules/interactions.h"
#include "core/games/learning/vision/statistics.h"

#include <ranges>

namespace triptych::games {
namespace {

/// A stream has no drops to count, so it is played as this many a second.
constexpr float kDropsPerSecond = 6;

float middleOf(const Body& body) {
    return body.y - body.height / 2;
}

std::vector<const Presence*> instancesOf(const Observer& observer, int shot, const Interactions::Source& source) {
    std::vector<const Presence*> found;
    for (const std::span<const Presence> things : {observer.presences(), observer.accessories()}) {
        for (const Presence& thing : things) {
            if (thing.entity == shot || source.otherForms.contains(thing.entity)) {
                found.push_back(&thing);
            }
        }
    }
    return found;
}

/// What goes along with the player only while a button is held, as the near end of a jet does.
std::set<int> nozzlesFor(std::span<const Observer> observers, Button button) {
    std::map<int, int> balance;
    for (const Observer& observer : observers) {
        for (const Presence& thing : observer.accessories()) {
            for (int frame = thing.first; frame <= thing.last; ++frame) {
                const Moment* moment = observer.momentAt(frame);
                const bool fits = moment != nullptr && holds(moment->buttons, button) &&
                                  observer.touchesPlayer(thing.at(frame), frame, observer.tile());
                balance[thing.entity] += fits ? 1 : -6;
            }
        }
    }
    std::set<int> nozzles;
    for (const auto& [entity, votes] : balance) {
        if (votes > observers.front().ticksIn(1)) {
            nozzles.insert(entity);
        }
    }
    return nozzles;
}

/// Tells a button that fires once from one that fires for as long as it is held.
void studyTrigger(std::span<const Observer> observers, int shot, Interactions::Source& source) {
    const Button button = source.trigger.front().button;
    const Observer& any = observers.front();
    source.otherForms.merge(nozzlesFor(observers, button));
    int heldLong = 0;
    int flowing = 0;
    std::vector<float> reaches;
    std::vector<float> speeds;
    for (const Observer& observer : observers) {
        const std::vector<const Presence*> shots = instancesOf(observer, shot, source);
        for (int heldFor = 0; const Moment& moment : observer.moments()) {
            heldFor = holds(moment.buttons, button) ? heldFor + 1 : 0;
            float nearest = 1e9F;
            for (const Presence* one : shots) {
                if (heldFor > 0 && one->covers(moment.frame)) {
                    const float x = one->at(moment.frame).x;
                    nearest = std::min(nearest, std::abs(x - moment.x));
                    reaches.push_back(std::abs(x - moment.x));
                    speeds.push_back(one->entity == shot ? std::abs(x - one->at(moment.frame - 2).x) / 2 : 0);
                }
            }
            heldLong += heldFor > any.ticksIn(0.3F);
            flowing += heldFor > any.ticksIn(0.3F) && nearest < 3 * any.tile();
        }
    }
    if (heldLong < any.ticksIn(1) || 5 * flowing < 4 * heldLong) {
        return;
    }
    std::erase(speeds, 0);
    source.trigger = {held(button), when(Fact::Reloaded, static_cast<float>(any.ticksIn(1 / kDropsPerSecond)))};
    source.jetSpeed = std::max(quantile(speeds, 0.9F), any.tile() / 16);
    source.lifetime = std::round(quantile(reaches, 0.99F) / source.jetSpeed);
}

/// Finds whether a thing fires at the player, and when.
void studyMarksman(std::span<const Observer> observers, int shot, Interactions::Source& source) {
    const float tile = observers.front().tile();
    std::vector<float> offsetsOnFiring;
    std::vector<float> offsets;
    std::vector<float> intervals;
    int aimed = 0;
    for (const Observer& observer : observers) {
        const std::vector<const Presence*> shots = instancesOf(observer, shot, source);
        for (const Presence& parent : observer.presences()) {
            int fired = -1;
            for (int frame = parent.first; parent.entity == source.parent && frame <= parent.last; ++frame) {
                const Moment* moment = observer.momentAt(frame);
                if (moment == nullptr) {
                    continue;
                }
                offsets.push_back(std::abs(middleOf(observer.playerAt(*moment)) - middleOf(parent.at(frame))));
                const auto born = std::ranges::find_if(shots, [&](const Presence* one) {
                    return one->first == frame && areClose(one->path.front(), parent.at(frame), tile / 4);
                });
                if (born != shots.end()) {
                    offsetsOnFiring.push_back(offsets.back());
                    aimed += ((*born)->path.back().x - (*born)->path.front().x) * (moment->x - parent.at(frame).x) > 0;
                    intervals.insert(intervals.end(), fired < 0 ? 0 : 1, static_cast<float>(frame - fired));
                    fired = frame;
                }
            }
        }
    }
    source.isAimed = 100 * aimed >= 85 * std::ssize(offsetsOnFiring);
    if (intervals.size() < 3) {
        return;
    }
    const float pause = quantile(intervals, 0.25F);
    const float band = std::max(tile / 4, quantile(offsetsOnFiring, 0.8F));
    if (quantile(intervals, 0.8F) < 1.25F * pause) {
        source.trigger = {when(Fact::Reloaded, quantile(intervals, 0.5F))};
    } else if (band < 2 * tile && quantile(offsets, 0.4F) > band) {
        source.trigger = {when(Fact::PlayerLevel, std::round(band)), when(Fact::Reloaded, pause)};
    }
}

/// Follows things under the player's fire, through any change of looks, to see which fall and after how much.
class Coroner {
public:
    Coroner(const Observer& observer, int shot, const Interactions::Source& source)
        : observer_(&observer), shots_(instancesOf(observer, shot, source)), isStream_(source.jetSpeed > 0) {}

    /// 0 if it did not fall to them.
    [[nodiscard]] int hitsToFell(const Presence& thing, std::set<const Presence*>& guises) const {
        const Presence* now = &thing;
        int hits = 0;
        int ticks = 0;
        while (isUnderFire(*now, now->last - 3, now->last)) {
            for (int frame = now->first; frame <= now->last; ++frame) {
                ticks += isUnderFire(*now, frame, frame);
            }
            hits += static_cast<int>(std::ranges::count_if(shots_, [&](const Presence* shot) {
                return now->covers(shot->last) && areClose(shot->path.back(), now->at(shot->last), reach());
            }));
            const Presence* next = nextGuiseOf(*now);
            if (next == nullptr) {
                hits = isStream_ ? ticks / observer_->ticksIn(1 / kDropsPerSecond) : hits;
                return observer_->wasSeenToGo(*now) ? std::max(1, hits) : 0;
            }
            guises.insert(now = next);
        }
        return 0;
    }

    /// How many more shots flew right through it than ended at it.
    [[nodiscard]] int missesThrough(const Presence& thing) const {
        int balance = 0;
        for (const Presence* shot : shots_) {
            const auto isInside = [&](int frame) {
                return thing.covers(frame) && areClose(shot->at(frame), thing.at(frame), -reach() / 2);
            };
            if (thing.covers(shot->last) && areClose(shot->path.back(), thing.at(shot->last), reach())) {
                --balance;
            } else {
                balance += std::ranges::any_of(std::views::iota(shot->first, shot->last), isInside);
            }
        }
        return balance;
    }

private:
    [[nodiscard]] float reach() const { return observer_->tile() / 2; }

    [[nodiscard]] bool isUnderFire(const Presence& thing, int first, int last) const {
        return std::ranges::any_of(shots_, [&](const Presence* shot) {
            for (int frame = std::max(first, shot->first); frame <= std::min(last, shot->last); ++frame) {
                if (areClose(shot->at(frame), thing.at(frame), reach())) {
                    return true;
                }
            }
            return false;
        });
    }

    /// The same thing, flinching or dwindling: it has its colours, and is fired at until it too is gone.
    [[nodiscard]] const Presence* nextGuiseOf(const Presence& thing) const {
        const Footage& footage = observer_->footage();
        const Palette colours = paletteOf(footage.pictureOf(thing.entity));
        for (const Presence* heir : observer_->heirsOf(thing, 0.15F)) {
            if (likeness(colours, paletteOf(footage.pictureOf(heir->entity))) > 0.5F &&
                (heir->entity == thing.entity || isUnderFire(*heir, heir->last - 3, heir->last))) {
                return heir;
            }
        }
        return nullptr;
    }

    const Observer* observer_;
    std::vector<const Presence*> shots_;
    bool isStream_;
};

void findVictims(std::span<const Observer> observers, int shot, Interactions& found) {
    Interactions::Source& source = found.shots[shot];
    std::map<int, std::vector<float>> hits;
    std::map<int, int> taken;
    std::map<int, int> misses;
    for (const Observer& observer : observers) {
        const Coroner coroner(observer, shot, source);
        std::set<const Presence*> guises;
        for (const Presence& thing : observer.presences()) {
            if (thing.track == nullptr || guises.contains(&thing) || found.shots.contains(thing.entity) ||
                found.fleeting.contains(thing.entity)) {
                continue;
            }
            misses[thing.entity] += coroner.missesThrough(thing);
            if (const int count = coroner.hitsToFell(thing, guises); count > 0) {
                hits[thing.entity].push_back(static_cast<float>(count));
            } else if (observer.touchesPlayer(thing.path.back(), thing.last, observer.tile() / 3)) {
                taken[thing.entity] += observer.wasSeenToGo(thing);
            }
        }
    }
    for (const auto& [entity, balance] : misses) {
        if (balance > 0) {
            source.spared.insert(entity);
        }
    }
    for (const auto& [entity, counts] : hits) {
        const bool isPlausible =
            observers.front().isMover(entity) && (!found.pickups.contains(entity) || taken[entity] == 0);
        if (2 * std::ssize(counts) >= taken[entity] && (counts.size() > 1 || counts.front() > 1 || isPlausible)) {
            source.victims.insert(entity);
            found.toughness[entity] = static_cast<int>(quantile(counts, 0.5F));
            found.pickups.erase(entity);
        }
    }
}

/// One picture that stays put or drifts straight up for a while, unlike a puff or a spark.
bool looksLikeANumber(const Observer& observer, const Presence& thing) {
    const float rise = thing.path.front().y - thing.path.back().y;
    return observer.footage().entities[thing.entity].sprites.size() == 1 && rise >= -1 &&
           std::abs(thing.path.front().x - thing.path.back().x) <= observer.tile() / 4 &&
           thing.last - thing.first >= observer.ticksIn(0.3F);
}

void findAftermath(std::span<const Observer> observers, Interactions& found) {
    std::map<int, int> ends;
    std::map<int, int> numbers;
    std::map<std::pair<int, int>, int> legacies;
    for (const Observer& observer : observers) {
        for (const Presence& thing : observer.presences()) {
            const bool isTaken = found.pickups.contains(thing.entity);
            if ((!isTaken && !found.isPrey(thing.entity)) || !observer.wasSeenToGo(thing)) {
                continue;
            }
            ++ends[thing.entity];
            for (const Presence* heir : observer.heirsOf(thing, 0.3F)) { // the player may hide it at first
                if (found.fleeting.contains(heir->entity)) {
                    numbers[thing.entity] += looksLikeANumber(observer, *heir);
                } else if (!isTaken && heir->entity != thing.entity &&
                           (observer.isMover(heir->entity) || found.stomped.contains(thing.entity) ||
                            found.pickups.contains(heir->entity)) &&
                           !found.shots.contains(heir->entity)) {
                    ++legacies[{thing.entity, heir->entity}];
                }
            }
        }
    }
    for (const auto& [entity, count] : numbers) {
        if (count > 0 && 2 * count >= ends[entity]) {
            found.scoring.insert(entity);
        }
    }
    for (const auto& [pair, count] : legacies) {
        if (2 * count >= ends[pair.first]) {
            found.remains.insert(pair);
        }
    }
}

} // namespace

void findCombat(std::span<const Observer> observers, Interactions& found) {
    for (auto& [shot, source] : found.shots) {
        if (source.parent == observers.front().footage().playerEntity()) {
            studyTrigger(observers, shot, source);
            findVictims(observers, shot, found);
        } else {
            studyMarksman(observers, shot, source);
        }
    }
    findAftermath(observers, found);
}

} // namespace triptych::games
