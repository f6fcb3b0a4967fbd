#include "core/games/learning/rules/symptoms.h"
#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

using enum Harm::Evidence;

struct Injury {
    const Touch* touch = nullptr;
    Symptoms symptoms;
};

/// Weighs the injuries and deaths on film against the touches that did no harm.
class Inquest {
public:
    Inquest(std::span<const Observer> observers, Interactions& found)
        : diagnosis_(observers, found), found_(&found), harm_(&found.harm) {}

    void hear(const Observer& observer) {
        Life& life = lives_.emplace_back(injuriesIn(observer));
        for (const Injury& injury : life.injuries) {
            const Presence& thing = *injury.touch->thing;
            ++tallies_[thing.entity].injuries;
            tallies_[thing.entity].spent +=
                thing.track != nullptr &&
                thing.last <= observer.moment(injury.touch->begin + observer.ticksIn(0.3F)).frame;
        }
        const int end = static_cast<int>(observer.moments().size()) - 1;
        for (const Touch& touch : observer.touches()) {
            const auto excuses = [&](const Injury& injury) {
                const Symptoms& s = injury.symptoms;
                return touch.end >= s.onset - 2 &&
                       touch.begin <= s.onset + std::max({s.blinksFor, s.wincesFor, observer.ticksIn(1.2F)});
            };
            tallies_[touch.thing->entity].safeTouches += touch.deepTicks > 0 && !touch.rebounds &&
                                                         touch.end < end - 3 &&
                                                         std::ranges::none_of(life.injuries, excuses);
        }
        hearEnding(observer, life);
    }

    void conclude(const Observer& any) {
        for (const auto& [entity, tally] : tallies_) {
            if (tally.injuries > (any.couldBeWallpaper(entity) ? 1 : 0) && 2 * tally.injuries >= tally.safeTouches) {
                harm_->sources[entity] = Survived;
                harm_->spent.insert(tally.spent == tally.injuries ? entity : -1);
            } else if (tally.kills > 0 ||
                       (tally.enteredAtDeath > 0 && tally.safeTouches == 0 && !found_->pickups.contains(entity))) {
                harm_->sources[entity] = Killed;
            } else if (tally.exits >= 2 && tally.exits > tally.safeTouches && !found_->pickups.contains(entity)) {
                found_->goals.insert(entity);
            }
        }
        harm_->spent.erase(-1);
        for (const auto& [entity, evidence] : harm_->sources) {
            found_->pickups.erase(entity);
        }
        measure();
    }

private:
    struct Life {
        std::vector<Injury> injuries;
        int killer = -1;
    };
    struct Tally {
        int injuries = 0;
        int spent = 0;
        int safeTouches = 0;
        int kills = 0;
        int enteredAtDeath = 0;
        int exits = 0; ///< a cut counts for two, and the end of a clip for one
    };

    /// Of the things that the player touched at one time, what moves is blamed before what lies still, and then what
    /// it went deepest into.
    [[nodiscard]] std::vector<Injury> injuriesIn(const Observer& observer) const {
        const auto blame = [&](const Touch& touch) {
            return std::pair(observer.isMover(touch.thing->entity), touch.deepTicks);
        };
        std::vector<Injury> injuries;
        for (const Touch& touch : observer.touches()) {
            const auto symptoms = diagnosis_.after(observer, touch);
            if (!symptoms) {
                continue;
            }
            const Symptoms* last = injuries.empty() ? nullptr : &injuries.back().symptoms;
            const int since = last == nullptr ? 0 : symptoms->onset - last->onset;
            if (last == nullptr ||
                since > std::max({last->blinksFor, last->wincesFor, observer.ticksIn(last->losesForm ? 1 : 0.3F)})) {
                injuries.push_back({&touch, *symptoms});
            } else if (since <= observer.ticksIn(0.3F) && blame(touch) > blame(*injuries.back().touch)) {
                injuries.back() = {&touch, *symptoms};
            }
        }
        return injuries;
    }

    void hearEnding(const Observer& observer, Life& life) {
        const Episode& episode = observer.episode();
        const Moment& last = episode.moments.back();
        const Moment& earlier = episode.moments.end()[-3];
        const float tile = observer.tile();
        if (episode.vanished && last.y > earlier.y && last.y > viewAt(episode, last.frame).bottom - tile / 2) {
            harm_->fallsKill = true;
            return;
        }
        // Figures that were cut from the footage are lost sight of as they run together.
        const float reach = observer.footage().sprites.wereFound ? tile : tile / 4;
        for (const Moment* moment : {&last, &earlier}) {
            for (const Body& other : moment->others) {
                if (episode.vanished && diagnosis_.isSuspect(other.node) &&
                    areClose(observer.playerAt(last), other, reach)) {
                    ++tallies_[life.killer = other.node].kills;
                    return;
                }
            }
        }
        std::set<int> met;
        for (const Presence& thing : observer.presences()) {
            // A player at full speed may be stopped in the tick in which it would have got there.
            Body ahead = observer.playerAt(last);
            ahead.x += (last.x - earlier.x) / 2;
            if (!observer.isMover(thing.entity) && thing.last >= last.frame - observer.ticksIn(1) &&
                areClose(ahead, thing.at(last.frame), tile / 8) && met.insert(thing.entity).second) {
                hearLastTouch(observer, thing, life);
            }
        }
    }

    /// A door or a flag also ends a scene, but stands in one place, and not where the scene began.
    void hearLastTouch(const Observer& observer, const Presence& thing, Life& life) {
        const Body& place = thing.path.front();
        const bool hasTwin = std::ranges::any_of(observer.presences(), [&](const Presence& twin) {
            return twin.entity == thing.entity && std::abs(twin.path.front().x - place.x) > observer.tile() / 2;
        });
        const Moment& start = observer.moments().front();
        const bool isUnderfoot = place.y - place.height >= observer.moments().back().y - observer.tile() / 8;
        // A player that was cut from the footage also vanishes for no reason, so a mere wall is not blamed for that.
        const Footage& footage = observer.footage();
        const Box& bounds = footage.opaque[footage.entities[thing.entity].sprites.front()];
        const bool isWall =
            footage.sprites.wereFound && std::min(bounds.width, bounds.height) >= footage.sprites.tileSize;
        if (hasTwin && !isWall && observer.episode().vanished && diagnosis_.isSuspect(thing.entity)) {
            ++tallies_[thing.entity].enteredAtDeath;
            life.killer = thing.entity;
        } else if (!hasTwin && !isUnderfoot && std::hypot(start.x - place.x, start.y - place.y) > 8 * observer.tile()) {
            tallies_[thing.entity].exits += observer.episode().vanished ? 2 : 1;
        }
    }

    void measure() {
        std::vector<float> blinks;
        std::vector<float> winces;
        std::vector<float> recoils;
        std::vector<float> tosses;
        for (const Life& life : lives_) {
            int wounds = 0;
            for (const auto& [touch, symptoms] : life.injuries) {
                if (harm_->sources.contains(touch->thing->entity)) {
                    wounds += symptoms.losesForm ? 0 : 1;
                    blinks.push_back(static_cast<float>(symptoms.blinksFor));
                    winces.push_back(static_cast<float>(symptoms.wincesFor));
                    recoils.push_back(symptoms.recoil);
                    tosses.push_back(symptoms.toss);
                }
            }
            if (wounds + 1 >= harm_->hitPoints) {
                harm_->ranOut =
                    (wounds + 1 == harm_->hitPoints && harm_->ranOut) || harm_->sources.contains(life.killer);
                harm_->hitPoints = wounds + 1;
            }
        }
        const std::size_t steady = std::erase(blinks, 0);
        harm_->blinks = !blinks.empty() && 2 * blinks.size() >= steady;
        harm_->shield = quantile(harm_->blinks ? blinks : winces, 0.7F);
        harm_->recoil = quantile(recoils, 0.7F);
        harm_->toss = quantile(tosses, 0.7F);
    }

    Diagnosis diagnosis_;
    Interactions* found_;
    Harm* harm_;
    std::vector<Life> lives_;
    std::map<int, Tally> tallies_;
};

} // namespace

void findHarm(std::span<const Observer> observers, Interactions& found) {
    Inquest inquest(observers, found);
    for (const Observer& observer : observers) {
        inquest.hear(observer);
    }
    inquest.conclude(observers.front());
}

} // namespace triptych::games
