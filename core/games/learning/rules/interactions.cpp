#include "core/games/learning/rules/interactions.h"

#include "core/games/learning/vision/statistics.h"

#include <utility>

namespace triptych::games {
namespace {

bool areClose(const Body& a, const Body& b, float margin) {
    return std::abs(a.x - b.x) < a.halfWidth + b.halfWidth + margin && a.y + margin > b.y - b.height &&
           b.y + margin > a.y - a.height;
}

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
    int enteredAtDeath = 0;
    int enteredSafely = 0;
    int bounces = 0;
    std::map<int, int> goneBeside;
    int sightings = 0;
};

class Witness {
public:
    explicit Witness(const Footage& footage)
        : footage_(&footage), tile_(static_cast<float>(footage.sprites.tileSize)), fates_(footage.entities.size()),
          pose_(footage.opaque[footage.entities[footage.playerEntity()].sprites.front()]) {}

    void watchEpisode(const Episode& episode) {
        episode_ = &episode;
        watchBounces();
        for (const Piece& piece : episode.scene->pieces) {
            watchPiece(piece);
        }
        for (const Track& track : episode.clip->tracks) {
            const Entity::Kind kind = footage_->entities[footage_->entityIn(track)].kind;
            if (track.size() < 3 || momentAt(track.front().frame) == nullptr) {
                continue;
            }
            if (kind == Entity::Kind::Mover || kind == Entity::Kind::Fixture) {
                watchLife(track);
            }
            if (kind == Entity::Kind::Mover) {
                watchTrack(track);
            }
        }
        if (episode.vanished) {
            watchDeath();
        }
    }

    Interactions conclude() {
        for (int entity = 0; entity < footage_->entityCount(); ++entity) {
            judge(entity);
        }
        dropSecondShots();
        for (auto& [shot, source] : found_.shots) {
            for (int entity = 0; source.parent == footage_->playerEntity() && entity < footage_->entityCount();
                 ++entity) {
                const int hits = fates_[entity].goneBeside[shot];
                if (hits > 0 && 2 * hits >= fates_[entity].goneAtPlayer && !found_.shots.contains(entity) &&
                    !found_.fleeting.contains(entity)) {
                    source.victims.insert(entity);
                    found_.pickups.erase(entity);
                }
            }
        }
        return found_;
    }

private:
    /// Two things that one button sends out are forms of one shot, and the commoner stands for both.
    void dropSecondShots() {
        for (const auto& [shot, source] : std::map(found_.shots)) {
            for (const auto& [other, rival] : found_.shots) {
                if (rival.parent == source.parent && rival.trigger == source.trigger &&
                    fates_[other].tracks > fates_[shot].tracks) {
                    for (Fates& fates : fates_) {
                        fates.goneBeside[other] += std::exchange(fates.goneBeside[shot], 0);
                    }
                    found_.fleeting.insert(shot);
                    found_.shots.erase(shot);
                    break;
                }
            }
        }
    }

    [[nodiscard]] const Moment* momentAt(int frame) const {
        const auto found = std::ranges::lower_bound(episode_->moments, frame, {}, &Moment::frame);
        return found == episode_->moments.end() || frame < episode_->moments.front().frame ? nullptr : &*found;
    }

    [[nodiscard]] Body playerAt(const Moment& moment) const {
        return {.x = moment.x,
                .y = moment.y,
                .halfWidth = static_cast<float>(pose_.width) / 2,
                .height = static_cast<float>(pose_.height)};
    }

    [[nodiscard]] bool touchesPlayer(const Body& body, int frame, float margin) const {
        const Moment* moment = momentAt(frame);
        return moment != nullptr && areClose(playerAt(*moment), body, margin);
    }

    [[nodiscard]] bool isWellOnScreen(const Body& body, int frame) const {
        const Terrain::Limits view = viewAt(*episode_, frame);
        const float top = view.bottom - static_cast<float>(episode_->clip->film.height());
        return body.x > view.left + 1.5F * tile_ && body.x < view.right - 1.5F * tile_ &&
               body.y < view.bottom - tile_ / 2 && body.y > top + 2 * tile_;
    }

    /// True if it went while there was still time to see it.
    [[nodiscard]] bool isGoneAfter(const Body& body, int frame) const {
        return frame + 12 < episode_->moments.back().frame && isWellOnScreen(body, frame) &&
               isWellOnScreen(body, frame + 12);
    }

    [[nodiscard]] Body bodyOfPiece(const Piece& piece) const {
        return {.node = piece.entity,
                .x = (static_cast<float>(piece.cell.column) + 0.5F) * tile_,
                .y = static_cast<float>(piece.cell.row + 1) * tile_,
                .halfWidth = tile_ / 2,
                .height = tile_};
    }

    void watchPiece(const Piece& piece) {
        const Body body = bodyOfPiece(piece);
        // The player walks into a pickup. What it only stands on or hits from below is something else.
        const auto entered = [&](int frame) { return touchesPlayer(body, frame, -tile_ / 5); };
        const int last = piece.lastSeen;
        const bool passedLong = std::ranges::any_of(episode_->moments, [&](const Moment& moment) {
            return moment.frame > piece.firstSeen && moment.frame < last - 20 &&
                   areClose(playerAt(moment), body, -tile_ / 3);
        });
        fates_[piece.entity].enteredSafely += std::ranges::any_of(episode_->moments, [&](const Moment& moment) {
            return moment.frame < episode_->moments.back().frame - 6 && areClose(playerAt(moment), body, -tile_ / 4);
        });
        if (passedLong) {
            ++fates_[piece.entity].outlastedPlayer;
        } else if (isGoneAfter(body, last) && touchesPlayer(body, last + 1, tile_ / 4) &&
                   (entered(last + 2) || entered(last + 6))) {
            ++fates_[piece.entity].goneAtPlayer;
        }
    }

    void watchLife(const Track& track) {
        Fates& fates = fates_[footage_->entityIn(track)];
        const int born = track.front().frame;
        ++fates.tracks;
        fates.sightings += static_cast<int>(track.size());
        fates.lifetimes.push_back(static_cast<float>(track.back().frame - born));
        fates.bornOnScreen += born >= episode_->moments.front().frame + 8 &&
                              isWellOnScreen(bodyOf(*footage_, *episode_->scene, track.front()), born);
    }

    void watchTrack(const Track& track) {
        const int entity = footage_->entityIn(track);
        Fates& fates = fates_[entity];
        watchBirth(track, fates);

        const Body last = bodyOf(*footage_, *episode_->scene, track.back());
        const int frame = track.back().frame;
        const auto wasBouncedOff = [&](const auto& bounce) {
            const auto& [when, other] = bounce;
            return other.node == entity && frame >= when - 4 && frame - when < episode_->clip->film.framesPerSecond &&
                   areClose(other, last, tile_ / 2);
        };
        if (std::ranges::any_of(bounces_, wasBouncedOff)) {
            ++fates.goneUnderfoot;
        } else if (isGoneAfter(last, frame) && !reappears(entity, last, frame)) {
            fates.goneAtPlayer += touchesPlayer(last, frame, tile_ / 3);
            for (const int other : moversNear(last, frame)) {
                ++fates.goneBeside[other];
            }
        }
    }

    /// In this frame or just before it, since a shot may go a moment before what it hits.
    [[nodiscard]] std::set<int> moversNear(const Body& body, int frame) const {
        std::set<int> near;
        for (int earlier = std::max(frame - 3, episode_->moments.front().frame); earlier <= frame; ++earlier) {
            for (const Body& other : momentAt(earlier)->others) {
                if (other.node != body.node && areClose(body, other, tile_ / 2)) {
                    near.insert(other.node);
                }
            }
        }
        return near;
    }

    /// A thing that the player hides for a moment has not gone.
    [[nodiscard]] bool reappears(int entity, const Body& last, int frame) const {
        return std::ranges::any_of(episode_->clip->tracks, [&](const Track& later) {
            const int wait = later.front().frame - frame;
            return wait > 0 && wait < 45 && footage_->entityIn(later) == entity &&
                   areClose(last, bodyOf(*footage_, *episode_->scene, later.front()), tile_);
        });
    }

    void watchBirth(const Track& track, Fates& fates) const {
        const Body first = bodyOf(*footage_, *episode_->scene, track.front());
        const int frame = track.front().frame;
        if (frame < episode_->moments.front().frame + 8) {
            return;
        }

        for (const Body& other : momentAt(frame)->others) {
            if (other.node != first.node && areClose(first, other, tile_ / 4)) {
                ++fates.bornBeside[other.node];
            }
        }
        if (!touchesPlayer(first, frame, tile_)) {
            return;
        }
        for (const Button button : {Button::Shoot, Button::Run, Button::Action}) {
            bool wasPressed = false;
            for (int back = 0; back < 6; ++back) {
                wasPressed |= holds(momentAt(frame - back)->buttons & ~momentAt(frame - back - 1)->buttons, button);
            }
            fates.bornAfterPress.at(std::to_underlying(button)) += wasPressed;
        }
    }

    void watchBounces() {
        bounces_.clear();
        const std::vector<Moment>& moments = episode_->moments;
        for (std::size_t i = 2; i + 2 < moments.size(); ++i) {
            const bool rebounds = moments[i].y > moments[i - 2].y && moments[i].y >= moments[i - 1].y &&
                                  moments[i + 1].y < moments[i].y && moments[i + 2].y < moments[i + 1].y;
            const auto isUnderfoot = [&](const Body& other) {
                return moments[i].y < other.y - other.height / 4 && moments[i].y > other.y - other.height - tile_ / 4 &&
                       areClose(playerAt(moments[i]), other, tile_ / 4);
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

    void watchDeath() {
        const Moment& last = episode_->moments.back();
        const Moment& earlier = episode_->moments.end()[-3];
        if (last.y > earlier.y && last.y > viewAt(*episode_, last.frame).bottom - tile_ / 2) {
            found_.fallsKill = true;
            return;
        }
        for (const Moment* moment : {&last, &earlier}) {
            for (const Body& other : moment->others) {
                if (areClose(playerAt(last), other, tile_ / 4)) {
                    found_.killers.insert(other.node);
                    return;
                }
            }
        }
        // A door or a flag also ends a scene, but stands in one place.
        for (const Piece& piece : episode_->scene->pieces) {
            if (areClose(playerAt(last), bodyOfPiece(piece), tile_ / 16) &&
                std::ranges::any_of(episode_->scene->pieces, [&](const Piece& twin) {
                    return twin.entity == piece.entity && twin.cell.column != piece.cell.column;
                })) {
                ++fates_[piece.entity].enteredAtDeath;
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
            found_.shots[entity] = {footage_->playerEntity(), games::pressed(button), lifetime};
            found_.killers.erase(entity);
        } else if (parent != fates.bornBeside.end() && parent->second >= 5 && 2 * parent->second > fates.tracks &&
                   lifetime > second / 2 && fates_[parent->first].tracks < fates.tracks) {
            const float rate =
                static_cast<float>(parent->second) / static_cast<float>(std::max(60, fates_[parent->first].sightings));
            found_.shots[entity] = {parent->first, when(Fact::Random, rate), lifetime};
        } else if (fates.tracks > 0 && 2 * fates.bornOnScreen > fates.tracks &&
                   quantile(fates.lifetimes, 1) < 1.6F * second) {
            found_.fleeting.insert(entity);
            found_.killers.erase(entity);
        } else if (fates.enteredAtDeath > 0 && fates.enteredSafely == 0 && fates.goneAtPlayer == 0) {
            found_.hazards.insert(entity);
        } else if (fates.bounces > 0) {
            found_.springs.push_back(entity);
            if (fates.goneUnderfoot > 0) {
                found_.stomped.insert(entity);
            }
        } else if (fates.goneAtPlayer > 2 * fates.outlastedPlayer && !found_.killers.contains(entity)) {
            found_.pickups.insert(entity);
        }
    }

    const Footage* footage_;
    const Episode* episode_ = nullptr;
    float tile_;
    std::vector<Fates> fates_;
    std::vector<std::pair<int, Body>> bounces_; ///< in this episode: the frame, and what was underfoot
    Box pose_;
    Interactions found_;
};

} // namespace

Interactions findInteractions(const Footage& footage, std::span<const Episode> episodes) {
    Witness witness(footage);
    for (const Episode& episode : episodes) {
        witness.watchEpisode(episode);
    }
    return witness.conclude();
}

void addInteractionRules(const Interactions& interactions, int player, std::vector<std::vector<Rule>>& rules) {
    const auto removal = [](Fact fact, int entity) {
        return Rule{{meeting(fact, entity)}, {{Change::Remove, 0, entity}}};
    };
    for (const int entity : interactions.pickups) {
        rules[player].push_back(removal(Fact::Touches, entity));
    }
    for (const int entity : interactions.stomped) {
        rules[player].push_back(removal(Fact::LandsOn, entity));
    }
    for (const int entity : interactions.killers) {
        const bool isSafeOnTop = std::ranges::contains(interactions.springs, entity);
        rules[player].push_back({{meeting(isSafeOnTop ? Fact::BumpsInto : Fact::Touches, entity)}, {{Change::Vanish}}});
    }
    for (const int entity : interactions.hazards) {
        rules[player].push_back({{meeting(Fact::Touches, entity)}, {{Change::Vanish}}});
    }
    if (interactions.fallsKill) {
        rules[player].push_back({{when(Fact::BelowLevel)}, {{Change::Vanish}}});
    }
    for (const auto& [shot, source] : interactions.shots) {
        rules[source.parent].push_back({{source.trigger}, {{Change::Spawn, 0, shot}}});
        rules[shot].push_back({{when(Fact::TimerOver, source.lifetime)}, {{Change::Vanish}}});
        for (const int victim : source.victims) {
            rules[shot].push_back(removal(Fact::Touches, victim));
            rules[shot].back().effects.push_back({Change::Vanish});
        }
    }
}

} // namespace triptych::games
