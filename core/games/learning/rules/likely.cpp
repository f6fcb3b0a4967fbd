#include "core/games/learning/rules/interactions.h"

namespace triptych::games {
namespace {

/// How much two pictures of one size agree in which pixels they fill, from 0 to 1.
float sameOutline(const Picture& first, const Picture& second) {
    if (first.width != second.width || first.height != second.height) {
        return 0;
    }
    float both = 0;
    float either = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i) {
        both += isOpaque(first.pixels[i]) && isOpaque(second.pixels[i]) ? 1.0F : 0.0F;
        either += isOpaque(first.pixels[i]) || isOpaque(second.pixels[i]) ? 1.0F : 0.0F;
    }
    // Any two full tiles have the same outline.
    return either > 0.85F * static_cast<float>(first.pixels.size()) ? 0 : both / std::max(1.0F, either);
}

/// Long, low and flat on top.
bool looksLikeALift(const Footage& footage, int entity) {
    const Box& bounds = footage.opaque[footage.entities[entity].sprites.front()];
    const Picture top =
        cropped(footage.pictureOf(entity), {bounds.x, bounds.y, bounds.width, std::min(2, bounds.height)});
    return 2 * bounds.width >= 3 * footage.sprites.tileSize && bounds.width >= 2 * bounds.height &&
           4 * std::ranges::count_if(top.pixels, isOpaque) >= 3 * std::ssize(top.pixels);
}

/// A row of points on a broad base, and not the colour of grass.
bool looksLikeSpikes(const Footage& footage, int entity) {
    const Picture picture =
        cropped(footage.pictureOf(entity), footage.opaque[footage.entities[entity].sprites.front()]);
    const int depth = std::max(3, picture.height / 3);
    int points = 0;
    int valley = picture.height;
    int tip = picture.height;
    int base = 0;
    for (int x = 0; x <= picture.width; ++x) {
        int top = x < picture.width ? 0 : picture.height;
        while (top < picture.height && !isOpaque(picture.at(x, top))) {
            ++top;
        }
        base += x < picture.width && isOpaque(picture.at(x, picture.height - 1));
        tip = std::min(tip, top);
        if (top - tip >= depth) {
            points += valley - tip >= depth && tip <= depth / 2;
            valley = tip = top;
        }
        valley = std::max(valley, top);
    }
    const Palette colours = paletteOf(picture);
    const auto isGreen = [](const Swatch& s) {
        return s.share > 0.2F && 4 * green(s.colour) > 5 * std::max(red(s.colour), blue(s.colour));
    };
    return points >= 2 && 4 * base >= 3 * picture.width && std::ranges::none_of(colours, isGreen);
}

struct Record {
    int touches = 0; ///< that the player lived through, and that went too deep to be near misses
    bool cameNear = false;
    bool wasStoodOn = false;
    bool wasBrushed = false;
};

bool wasLivedThrough(const Observer& observer, const Touch& touch) {
    return touch.deepTicks >= observer.ticksIn(0.1F) && !touch.rebounds &&
           touch.end + 3 < std::ssize(observer.moments()) &&
           touch.thing->last > observer.moment(touch.begin).frame + observer.ticksIn(0.3F);
}

std::map<int, Record> recordsOf(std::span<const Observer> observers) {
    std::map<int, Record> records;
    for (const Observer& observer : observers) {
        for (const Presence& thing : observer.presences()) {
            Record& record = records[thing.entity];
            for (int frame = thing.first; thing.track != nullptr && frame <= thing.last; frame += 4) {
                record.cameNear |= observer.touchesPlayer(thing.at(frame), frame, 5 * observer.tile());
            }
        }
        for (const Touch& touch : observer.touches()) {
            records[touch.thing->entity].touches += wasLivedThrough(observer, touch);
            records[touch.thing->entity].wasBrushed |=
                std::min(touch.thing->last, observer.moment(touch.end).frame) > observer.moment(touch.begin).frame + 3;
            records[touch.thing->entity].wasStoodOn |= touch.restingTicks >= observer.ticksIn(0.15F);
        }
    }
    return records;
}

bool isAccountedFor(const Footage& footage, const Interactions& found, int entity) {
    return found.harm.sources.contains(entity) || found.fleeting.contains(entity) || found.pickups.contains(entity) ||
           found.powerUps.contains(entity) || found.lifts.contains(entity) || found.goals.contains(entity) ||
           found.launchers.contains(entity) || found.isShotBy(footage.playerEntity(), entity) ||
           found.isRemains(entity);
}

/// One creature that is turned on its side may be taken for two.
bool hasAHarmlessTwin(const Footage& footage, const Interactions& found, int entity,
                      const std::map<int, Record>& records) {
    const Palette colours = paletteOf(footage.pictureOf(entity));
    return !found.harm.sources.empty() && std::ranges::any_of(records, [&](const auto& other) {
        return other.second.touches > 0 && footage.entities[other.first].kind == Entity::Kind::Mover &&
               !isAccountedFor(footage, found, other.first) &&
               likeness(colours, paletteOf(footage.pictureOf(other.first))) > 0.9F;
    });
}

bool isLikelyToHurt(const Footage& footage, const Interactions& found, int entity, const Record& record) {
    const Entity& kind = footage.entities[entity];
    const bool isFoe =
        found.shots.contains(entity) ||
        (found.isPrey(entity) && (kind.kind == Entity::Kind::Mover || kind.sprites.size() >= 3 || !record.wasBrushed));
    // Hit points may be shown only in the status bar. So unless harm has been seen to show on the player, living
    // through a touch does not clear what the player fights.
    if (record.touches > 0) {
        return isFoe && found.harm.sources.empty();
    }
    if (kind.kind == Entity::Kind::Mover) {
        const Box& bounds = footage.opaque[kind.sprites.front()];
        return isFoe || (record.cameNear && 3 * std::min(bounds.width, bounds.height) >= footage.sprites.tileSize);
    }
    return isFoe || (!record.wasStoodOn && looksLikeSpikes(footage, entity)) ||
           std::ranges::any_of(found.harm.sources, [&](const auto& source) {
               return source.second != Harm::Evidence::Assumed &&
                      sameOutline(footage.pictureOf(entity), footage.pictureOf(source.first)) > 0.7F;
           });
}

} // namespace

void assumeTheLikely(std::span<const Observer> observers, Interactions& found) {
    const Footage& footage = observers.front().footage();
    std::set<int> suspects;
    const std::map<int, Record> records = recordsOf(observers);
    for (const auto& [entity, record] : records) {
        if (isAccountedFor(footage, found, entity) || footage.entities[entity].sightings < kFewestSightings) {
            continue;
        }
        if (observers.front().isMover(entity) && !found.isPrey(entity) && looksLikeALift(footage, entity)) {
            found.lifts[entity] = false;
            std::erase(found.springs, entity);
        } else if (isLikelyToHurt(footage, found, entity, record) &&
                   !hasAHarmlessTwin(footage, found, entity, records)) {
            suspects.insert(entity);
        }
    }
    Harm& harm = found.harm;
    for (const int entity : suspects) {
        harm.sources[entity] = Harm::Evidence::Assumed;
    }
    // If those hurt, then the player has at least one hit point more than the touches that it lived through.
    for (const Observer& observer : observers) {
        int wounds = 0;
        int safeUntil = 0;
        for (const Touch& touch : observer.touches()) {
            if (suspects.contains(touch.thing->entity) && wasLivedThrough(observer, touch) &&
                touch.begin >= safeUntil) {
                safeUntil = touch.begin + observer.ticksIn(1);
                ++wounds;
            }
        }
        harm.hitPoints = std::max(harm.hitPoints, wounds + 1);
    }
    if (harm.shield == 0 && (harm.hitPoints > 1 || !found.powerUps.empty())) {
        harm.shield = static_cast<float>(observers.front().ticksIn(1));
    }
}

} // namespace triptych::games
