#include "core/games/learning/rules/symptoms.h"

#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

/// These change a player's pose with no harm done.
constexpr Buttons kPosingButtons = play::kShoot | play::kAction | play::kUp | play::kDown;

/// The sprite that stands for a stretch of moments, if the player kept to one form in it.
std::optional<int> formDuring(const Observer& observer, int first, int last) {
    std::map<int, int> counts;
    int seen = 0;
    for (int index = std::max(0, first); index <= last && index < std::ssize(observer.moments()); ++index) {
        if (const int sprite = observer.spriteAt(index); sprite >= 0) {
            ++counts[sprite];
            ++seen;
        }
    }
    if (seen < observer.ticksIn(0.25F)) {
        return std::nullopt;
    }
    const int commonest = std::ranges::max_element(counts, {}, &std::pair<const int, int>::second)->first;
    int others = 0;
    for (const auto& [sprite, count] : counts) {
        others += areOtherForms(observer.footage(), sprite, commonest) ? count : 0;
    }
    return 5 * others <= seen ? std::optional(commonest) : std::nullopt;
}

/// Drawn straight across the moments in which a blink hid the player.
float placeAt(const Observer& observer, int index, float Moment::* axis) {
    const int reach = observer.ticksIn(0.3F);
    int before = index;
    int after = index;
    while (!observer.moment(before).seen && before > index - reach) {
        --before;
    }
    while (!observer.moment(after).seen && after < index + reach) {
        ++after;
    }
    return std::lerp(observer.moment(before).*axis, observer.moment(after).*axis,
                     static_cast<float>(index - before) / static_cast<float>(std::max(1, after - before)));
}

/// A player that keeps dropping out of sight after it has left the thing, which might have hidden it, is blinking.
void readBlinking(const Observer& observer, const Touch& touch, Symptoms& symptoms) {
    const int pause = observer.ticksIn(0.3F);
    const auto vanishesAt = [&](int index) { return observer.moment(index - 1).seen && !observer.moment(index).seen; };
    for (int index = touch.begin - 2 * pause; index < touch.begin - 1; ++index) {
        if (vanishesAt(index)) {
            return;
        }
    }
    int blinks = 0;
    int latest = touch.begin;
    for (int index = touch.begin - 1; index <= latest + pause; ++index) {
        if (vanishesAt(index)) {
            latest = index;
            ++blinks;
        }
    }
    if (blinks >= 4 && (latest > touch.end + 2 || blinks >= 8)) {
        symptoms.blinksFor = latest - touch.begin + (latest - touch.begin) / blinks;
    }
}

} // namespace

bool areOtherForms(const Footage& footage, int first, int second) {
    const auto [low, high] = std::minmax(footage.opaque[first].height, footage.opaque[second].height);
    return first != second && (4 * high >= 5 * low || likeness(paletteOf(footage.sprites.picture(first)),
                                                               paletteOf(footage.sprites.picture(second))) < 0.55F);
}

std::optional<Transformation> transformationAt(const Observer& observer, const Touch& touch) {
    const int second = observer.ticksIn(1);
    const int lag = observer.ticksIn(0.15F);
    const int at = std::min(touch.end, touch.begin + lag);
    const auto before = formDuring(observer, touch.begin - second, touch.begin - 1);
    const auto after = formDuring(observer, at + lag, at + lag + second);
    const Footage& footage = observer.footage();
    if (!before || !after || !areOtherForms(footage, *before, *after) ||
        observer.wasPressed(kPosingButtons, touch.begin - lag, at + lag)) {
        return std::nullopt;
    }
    return Transformation{*before, *after,
                          static_cast<float>(footage.opaque[*after].height - footage.opaque[*before].height)};
}

Diagnosis::Diagnosis(std::span<const Observer> observers, const Interactions& found)
    : found_(&found), cleared_(found.fleeting) {
    std::vector<float> speeds;
    for (const Observer& observer : observers) {
        for (int index = 2; index < std::ssize(observer.moments()); ++index) {
            if (const float step = std::abs(observer.moment(index).x - observer.moment(index - 2).x); step > 1) {
                speeds.push_back(step / 2);
            }
        }
    }
    topSpeed_ = quantile(speeds, 0.8F, observers.front().tile() / 8);
    clearTheFamiliar(observers);
    findWinces(observers);
}

void Diagnosis::clearTheFamiliar(std::span<const Observer> observers) {
    const int player = observers.front().footage().playerEntity();
    for (const Observer& observer : observers) {
        for (const Touch& touch : observer.touches()) {
            const int entity = touch.thing->entity;
            const bool lingers =
                touch.restingTicks > observer.ticksIn(0.2F) || touch.deepTicks > observer.ticksIn(1.5F);
            if (found_->isShotBy(player, entity) || found_->lifts.contains(entity) ||
                found_->powerUps.contains(entity) || (lingers && !observer.isMover(entity))) {
                cleared_.insert(entity);
            }
        }
    }
}

bool Diagnosis::couldHurt(const Observer& observer, const Touch& touch) const {
    return isSuspect(touch.thing->entity) && !(touch.rebounds && observer.isMover(touch.thing->entity));
}

/// A wince is a rare pose that is hardly ever taken but on meeting something.
void Diagnosis::findWinces(std::span<const Observer> observers) {
    struct Tally {
        int frames = 0;
        int spells = 0;
        int provoked = 0;
    };
    std::map<int, Tally> tallies;
    int frames = 0;
    int provokingFrames = 0;
    for (const Observer& observer : observers) {
        const int lag = observer.ticksIn(0.15F);
        std::vector<bool> provokes(observer.moments().size() + lag + 2);
        for (const Touch& touch : observer.touches()) {
            if (couldHurt(observer, touch) && !found_->pickups.contains(touch.thing->entity)) {
                std::fill(provokes.begin() + std::max(0, touch.begin - 1), provokes.begin() + touch.begin + lag + 2,
                          true);
            }
        }
        provokingFrames += static_cast<int>(std::ranges::count(provokes, true));
        std::map<int, int> lastSeen;
        for (int index = 0; index < std::ssize(observer.moments()); ++index, ++frames) {
            const int sprite = observer.spriteAt(index);
            Tally& tally = tallies[sprite];
            ++tally.frames;
            if (!lastSeen.contains(sprite) || index - lastSeen[sprite] > 2 * lag) {
                ++tally.spells;
                tally.provoked += provokes[index] && !observer.wasPressed(kPosingButtons, index - 2 * lag, index);
            }
            lastSeen[sprite] = index;
        }
    }
    for (const auto& [sprite, tally] : tallies) {
        // Among many poses, one will have been taken at such moments by luck.
        const double luck =
            static_cast<double>(tallies.size()) * std::pow(1.0 * provokingFrames / frames, tally.provoked);
        if (sprite >= 0 && tally.provoked >= 2 && luck < 0.02 && 4 * tally.provoked >= 3 * tally.spells &&
            10 * tally.frames < frames) {
            winces_.insert(sprite);
        }
    }
}

void Diagnosis::readWince(const Observer& observer, const Touch& touch, Symptoms& symptoms) const {
    const auto winces = [&](int index) {
        return index < std::ssize(observer.moments()) && winces_.contains(observer.spriteAt(index));
    };
    const int lag = observer.ticksIn(0.15F);
    for (int onset = touch.begin - 1; onset <= std::min(touch.end, touch.begin + lag) + 1; ++onset) {
        if (winces(onset) && !winces(onset - 1) && !winces(onset - 2)) {
            int last = onset;
            while (winces(last + 1) || winces(last + 2)) {
                ++last;
            }
            symptoms.onset = onset;
            symptoms.wincesFor = last + 1 - onset;
            return;
        }
    }
}

/// Knockback is a sudden start away from a thing that the buttons do not account for.
void Diagnosis::readRecoil(const Observer& observer, const Touch& touch, Symptoms& symptoms) const {
    const int span = std::max(2, observer.ticksIn(0.07F));
    const auto speed = [&](int from, float Moment::* axis) {
        return (placeAt(observer, from + span, axis) - placeAt(observer, from, axis)) / static_cast<float>(span);
    };
    const Moment& met = observer.moment(touch.begin);
    const float away = met.x > touch.thing->at(met.frame).x ? 1 : -1;
    for (int at = touch.begin; at <= std::min(touch.end, touch.begin + observer.ticksIn(0.3F)); ++at) {
        const float before = away * speed(at - span, &Moment::x);
        const float after = away * speed(at, &Moment::x);
        const float toss = std::max(0.0F, -speed(at, &Moment::y));
        const bool isTossed = toss + speed(at - span, &Moment::y) > topSpeed_ / 2 && toss > 0;
        // Inferred buttons follow the motion, so there only its abruptness can tell.
        const Buttons pushed = observer.moment(at).buttons | observer.moment(at + span).buttons;
        const bool isUnwilled = observer.isLogged()
                                    ? (pushed & play::toward(static_cast<int>(away))) == 0 &&
                                          !observer.wasPressed(~(play::kLeft | play::kRight) & 0xFF, at - 1, at + 1)
                                    : before < -topSpeed_ / 2 && isTossed;
        if (isUnwilled && before <= 0 && after > std::max(0.6F * topSpeed_, symptoms.recoil) &&
            away * speed(at + span, &Moment::x) > 0.2F * topSpeed_) {
            symptoms.onset = at;
            symptoms.recoil = after;
            symptoms.toss = isTossed ? toss : 0;
        }
    }
}

std::optional<Symptoms> Diagnosis::after(const Observer& observer, const Touch& touch) const {
    if (!couldHurt(observer, touch)) {
        return std::nullopt;
    }
    Symptoms symptoms{.onset = touch.begin};
    // A player that was cut from the footage also drops out of sight against a busy tile.
    if (!observer.footage().sprites.wereFound ||
        observer.footage().entities[touch.thing->entity].kind != Entity::Kind::Tile) {
        readBlinking(observer, touch, symptoms);
    }
    readRecoil(observer, touch, symptoms);
    readWince(observer, touch, symptoms);
    if (!found_->pickups.contains(touch.thing->entity) &&
        (!found_->powerUps.empty() || observer.isMover(touch.thing->entity))) {
        const auto change = transformationAt(observer, touch);
        symptoms.losesForm = change && change->growth <= 1;
    }
    const bool shows = symptoms.blinksFor > 0 || symptoms.wincesFor > 0 || symptoms.losesForm || symptoms.recoil > 0;
    return shows ? std::optional(symptoms) : std::nullopt;
}

} // namespace triptych::games
