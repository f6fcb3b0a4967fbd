#include "core/games/learning/rules/interactions.h"
#include "core/games/learning/vision/statistics.h"

#include <utility>

namespace triptych::games {
namespace {

/// Counts of how one entity's instances began and ended.
struct Fates {
    int tracks = 0;
    std::vector<float> lifetimes;
    int bornOnScreen = 0;
    std::map<int, int> bornBeside;
    std::array<int, kButtonCount> bornAfterPress{};
    int goneAtPlayer = 0;
    int outlastedPlayer = 0;
    int goneUnderfoot = 0;
    int bounces = 0;
    int sightings = 0;
};

class Witness {
public:
    Witness(const Footage& footage, Interactions& found)
        : footage_(&footage), tile_(static_cast<float>(footage.sprites.tileSize)), fates_(footage.entities.size()),
          found_(&found) {}

    void watch(const Observer& observer) {
        observer_ = &observer;
        watchBounces();
        for (const Piece& piece : observer.episode().scene->pieces) {
            watchPiece(piece);
        }
        for (const Presence& thing : observer.presences()) {
            if (thing.track == nullptr || observer.momentAt(thing.first) == nullptr) {
                continue;
            }
            watchLife(thing);
            if (observer.isMover(thing.entity)) {
                watchBirth(thing);
                watchEnd(thing);
            }
        }
    }

    void conclude() {
        for (int entity = 0; entity < footage_->entityCount(); ++entity) {
            judge(entity);
        }
        dropSecondShots();
        dropWhatIsPutDown();
    }

private:
    /// Two things that one button sends out are forms of one shot, and the commoner stands for both.
    void dropSecondShots() {
        for (const auto& [shot, source] : std::map(found_->shots)) {
            for (auto& [other, rival] : found_->shots) {
                if (rival.parent == source.parent && rival.trigger == source.trigger &&
                    fates_[other].sightings > fates_[shot].sightings) {
                    rival.otherForms.insert(shot);
                    found_->fleeting.insert(shot);
                    found_->shots.erase(shot);
                    break;
                }
            }
        }
    }

    /// What looks like something that the player picked up is that thing, which it cannot make at will.
    void dropWhatIsPutDown() {
        const auto coloursOf = [this](int entity) { return paletteOf(footage_->pictureOf(entity)); };
        for (const auto& [shot, source] : std::map(found_->shots)) {
            const auto looksTheSame = [&](int pickup) {
                return observer_->isMover(pickup) && likeness(coloursOf(pickup), coloursOf(shot)) > 0.8F;
            };
            if (source.parent == footage_->playerEntity() && std::ranges::any_of(found_->pickups, looksTheSame)) {
                found_->shots.erase(shot);
                found_->fleeting.insert(shot);
            }
        }
    }

    void watchPiece(const Piece& piece) {
        const Picture& picture = footage_->pictureOf(piece.entity);
        const float rows = std::max(1.0F, std::round(static_cast<float>(picture.height) / tile_));
        const Body body{.x = (static_cast<float>(piece.cell.column) + 0.5F) * tile_,
                        .y = (static_cast<float>(piece.cell.row) + rows) * tile_,
                        .halfWidth = tile_ / 2,
                        .height = rows * tile_};
        // The player walks into a pickup. What it only stands on or hits from below is something else.
        const auto entered = [&](int frame) { return observer_->touchesPlayer(body, frame, -tile_ / 5); };
        const int last = piece.lastSeen;
        const bool passedLong = std::ranges::any_of(observer_->moments(), [&](const Moment& moment) {
            return moment.frame > piece.firstSeen && moment.frame < last - 20 &&
                   areClose(observer_->playerAt(moment), body, -tile_ / 3);
        });
        if (passedLong) {
            ++fates_[piece.entity].outlastedPlayer;
        } else if (observer_->touchesPlayer(body, last + 1, tile_ / 4) && (entered(last + 2) || entered(last + 6)) &&
                   observer_->wasSeenToGo({piece.entity, piece.firstSeen, last, {body}})) {
            ++fates_[piece.entity].goneAtPlayer;
        }
    }

    [[nodiscard]] bool wasThereAtFirst(const Presence& thing) const {
        return thing.first < observer_->moments().front().frame + 8;
    }

    void watchLife(const Presence& thing) {
        Fates& fates = fates_[thing.entity];
        ++fates.tracks;
        fates.sightings += static_cast<int>(thing.track->size());
        fates.lifetimes.push_back(static_cast<float>(thing.last - thing.first));
        fates.bornOnScreen += !wasThereAtFirst(thing) && observer_->isWellOnScreen(thing.path.front(), thing.first);
    }

    void watchBirth(const Presence& thing) {
        Fates& fates = fates_[thing.entity];
        const Body& first = thing.path.front();
        if (wasThereAtFirst(thing)) {
            return;
        }
        const Moment* born = observer_->momentAt(thing.first);
        for (const Body& other : born->others) {
            if (other.node != first.node && areClose(first, other, tile_ / 4)) {
                ++fates.bornBeside[other.node];
            }
        }
        if (!observer_->touchesPlayer(first, thing.first, tile_)) {
            return;
        }
        const auto index = static_cast<int>(born - observer_->moments().data());
        for (const Button button : {Button::Shoot, Button::Run, Button::Action}) {
            fates.bornAfterPress.at(std::to_underlying(button)) += observer_->wasPressed(bit(button), index - 5, index);
        }
    }

    void watchEnd(const Presence& thing) {
        const Body& last = thing.path.back();
        const auto wasBouncedOff = [&](const auto& bounce) {
            const auto& [when, other] = bounce;
            return other.node == thing.entity && thing.last >= when - 4 && thing.last - when < observer_->ticksIn(1) &&
                   areClose(other, last, tile_ / 2);
        };
        if (std::ranges::any_of(bounces_, wasBouncedOff)) {
            ++fates_[thing.entity].goneUnderfoot;
        } else if (observer_->touchesPlayer(last, thing.last, tile_ / 3) && observer_->wasSeenToGo(thing)) {
            ++fates_[thing.entity].goneAtPlayer;
        }
    }

    void watchBounces() {
        bounces_.clear();
        const std::span<const Moment> moments = observer_->moments();
        for (std::size_t i = 2; i + 2 < moments.size(); ++i) {
            const bool rebounds = moments[i].y > moments[i - 2].y && moments[i].y >= moments[i - 1].y &&
                                  moments[i + 1].y < moments[i].y && moments[i + 2].y < moments[i + 1].y;
            const auto isUnderfoot = [&](const Body& other) {
                return moments[i].y < other.y - other.height / 4 && moments[i].y > other.y - other.height - tile_ / 4 &&
                       areClose(observer_->playerAt(moments[i]), other, tile_ / 4);
            };
            for (std::size_t back = 1; rebounds && back <= 2; ++back) {
                const std::vector<Body>& others = moments[i - back].others;
                if (const auto other = std::ranges::find_if(others, isUnderfoot); other != others.end()) {
                    ++fates_[other->node].bounces;
                    bounces_.emplace_back(moments[i].frame, *other);
                    break;
                }
            }
        }
    }

    void judge(int entity) {
        const Fates& fates = fates_[entity];
        const float lifetime = quantile(fates.lifetimes, 0.75F);
        const auto pressed = std::ranges::max_element(fates.bornAfterPress);
        const auto parent = std::ranges::max_element(fates.bornBeside, {}, &std::pair<const int, int>::second);
        const float second = footage_->clips.front().film.framesPerSecond;
        if (*pressed >= 3 && 2 * *pressed > fates.tracks) {
            const auto button = static_cast<Button>(pressed - fates.bornAfterPress.begin());
            found_->shots[entity] = {footage_->playerEntity(), {games::pressed(button)}, lifetime};
        } else if (parent != fates.bornBeside.end() && parent->second >= 5 && 2 * parent->second > fates.tracks &&
                   lifetime > second / 2 && fates_[parent->first].tracks < fates.tracks) {
            const float rate =
                static_cast<float>(parent->second) / static_cast<float>(std::max(60, fates_[parent->first].sightings));
            found_->shots[entity] = {parent->first, {when(Fact::Random, rate)}, lifetime};
        } else if (fates.tracks > 0 && 2 * fates.bornOnScreen > fates.tracks &&
                   quantile(fates.lifetimes, 1) < 1.6F * second) {
            found_->fleeting.insert(entity);
        } else if (fates.bounces > 0) {
            found_->springs.push_back(entity);
            if (fates.goneUnderfoot > 0) {
                found_->stomped.insert(entity);
            }
        } else if (fates.goneAtPlayer > 2 * fates.outlastedPlayer) {
            found_->pickups.insert(entity);
        }
    }

    const Footage* footage_;
    const Observer* observer_ = nullptr;
    float tile_;
    std::vector<Fates> fates_;
    std::vector<std::pair<int, Body>> bounces_; ///< in this episode: the frame, and what was underfoot
    Interactions* found_;
};

} // namespace

void findFates(std::span<const Observer> observers, Interactions& found) {
    Witness witness(observers.front().footage(), found);
    for (const Observer& observer : observers) {
        witness.watch(observer);
    }
    witness.conclude();
}

} // namespace triptych::games
