#include "core/games/learning/rules/observer.h"

#include "core/games/learning/vision/statistics.h"

namespace triptych::games {

bool areClose(const Body& a, const Body& b, float margin) {
    return std::abs(a.x - b.x) < a.halfWidth + b.halfWidth + margin && a.y + margin > b.y - b.height &&
           b.y + margin > a.y - a.height;
}

Observer::Observer(const Footage& footage, const Episode& episode)
    : footage_(&footage), episode_(&episode),
      pose_(footage.opaque[footage.entities[footage.playerEntity()].sprites.front()]) {
    for (const Track& track : episode.clip->tracks) {
        const Entity::Kind kind = footage.entities[footage.entityIn(track)].kind;
        if (track.size() >= 3 && kind != Entity::Kind::Player && track.front().frame <= moments().back().frame &&
            track.back().frame >= moments().front().frame) {
            (kind == Entity::Kind::Ignored ? accessories_ : presences_).push_back(presenceOf(track));
        }
    }
    for (const Piece& piece : episode.scene->pieces) {
        if (footage.entities[piece.entity].kind == Entity::Kind::Tile) {
            addTile(piece);
        }
    }
    std::vector<float> takeOffs;
    for (int index = 1; index < std::ssize(moments()); ++index) {
        if (wasPressed(play::kJump, index, index)) {
            takeOffs.push_back(moment(index - 1).y - moment(index + 1).y);
        }
    }
    takeOff_ = quantile(takeOffs, 0.5F, 2 * tile());
    for (const Presence& thing : presences_) {
        addTouches(thing);
    }
    std::ranges::stable_sort(touches_, {}, &Touch::begin);
}

Presence Observer::presenceOf(const Track& track) const {
    Presence thing{footage_->entityIn(track), track.front().frame, track.back().frame, {}, &track};
    for (const Sighting& sighting : track) {
        const Body next = bodyOf(*footage_, *episode_->scene, sighting);
        for (auto left = sighting.frame - thing.first - std::ssize(thing.path); left > 0; --left) {
            Body between = thing.path.back();
            between.x += (next.x - between.x) / static_cast<float>(left + 1);
            between.y += (next.y - between.y) / static_cast<float>(left + 1);
            thing.path.push_back(between);
        }
        thing.path.push_back(next);
    }
    return thing;
}

void Observer::addTile(const Piece& piece) {
    const Box& bounds = footage_->opaque[footage_->entities[piece.entity].sprites.front()];
    const Body body{.node = piece.entity,
                    .x = (static_cast<float>(piece.cell.column) + 0.5F) * tile(),
                    .y = static_cast<float>(piece.cell.row) * tile() + static_cast<float>(bounds.bottom()),
                    .halfWidth = static_cast<float>(bounds.width) / 2,
                    .height = static_cast<float>(bounds.height)};
    presences_.push_back({piece.entity, piece.firstSeen, piece.lastSeen, {body}});
}

void Observer::addTouches(const Presence& thing) {
    const int patience = ticksIn(0.1F);
    const std::size_t known = touches_.size();
    const auto first = std::ranges::lower_bound(moments(), thing.first, {}, &Moment::frame);
    // What is taken, or hidden by the player, is last seen just before the touch.
    for (auto now = first; now != moments().end() && now->frame <= thing.last + patience; ++now) {
        const Body& body = thing.at(now->frame);
        const Body player = playerAt(*now);
        // A game may take a tile's whole cell for it, and let a thing be taken from a little way off.
        Body reach = body;
        reach.height = thing.track == nullptr ? std::max(body.height, std::fmod(body.y - 1, tile()) + 1) : body.height;
        const bool isGoing = isMover(thing.entity) && now->frame >= thing.last;
        if (!areClose(player, reach, isGoing ? tile() / 2 : tile() / 8)) {
            continue;
        }
        const auto index = static_cast<int>(now - moments().begin());
        if (touches_.size() == known || index - touches_.back().end > patience) {
            touches_.push_back({&thing, index});
        }
        Touch& touch = touches_.back();
        const float overTop = body.y - body.height - now->y;
        const float overTopBefore = thing.at(moment(index - 2).frame).y - body.height - moment(index - 2).y;
        touch.end = index;
        touch.deepTicks += areClose(player, body, -tile() / 5);
        touch.restingTicks += std::abs(overTop) <= tile() / 5 && std::abs(overTop - overTopBefore) <= tile() / 16 &&
                              std::abs(player.x - body.x) <= body.halfWidth;
        touch.rebounds |= reboundsAt(index, body);
    }
}

bool Observer::reboundsAt(int index, const Body& thing) const {
    const auto y = [&](int offset) { return moment(index + offset).y; };
    const int span = std::max(2, ticksIn(0.06F));
    const float least = tile() / 8;
    // Any take-off is taken for a jump where buttons are inferred, so there only its force can tell.
    const bool isForced = !isLogged() && y(0) - y(2) > 1.4F * takeOff_ + 2;
    const bool rises = y(0) >= y(-1) && y(1) < y(0) && y(0) - y(span) >= least &&
                       (isForced || !wasPressed(play::kJump, index - 1, index + 1));
    const bool cameDown = y(0) - y(-span) >= least && y(-span) < thing.y - thing.height / 4;
    if (!rises || isMover(thing.node)) {
        return rises && cameDown;
    }
    // A slope or a ladder takes it up too, but not so steeply, or not unasked.
    const bool walkedIn = isLogged() && y(0) == y(-1) && (moment(index + 1).buttons & (play::kJump | play::kUp)) == 0;
    return (cameDown || walkedIn || isForced) &&
           y(0) - y(span) > std::abs(moment(index + span).x - moment(index).x) + least;
}

bool Observer::couldBeWallpaper(int entity) const {
    const std::vector<Colour>& pixels = footage_->pictureOf(entity).pixels;
    return footage_->entities[entity].kind == Entity::Kind::Tile &&
           10 * std::ranges::count_if(pixels, isOpaque) > 9 * std::ssize(pixels);
}

int Observer::ticksIn(float seconds) const {
    return std::max(1, static_cast<int>(std::lround(seconds * episode_->clip->film.framesPerSecond)));
}

const Moment* Observer::momentAt(int frame) const {
    const auto found = std::ranges::lower_bound(moments(), frame, {}, &Moment::frame);
    return found == moments().end() || frame < moments().front().frame ? nullptr : &*found;
}

const Moment& Observer::moment(int index) const {
    return moments()[std::clamp(index, 0, static_cast<int>(moments().size()) - 1)];
}

int Observer::spriteAt(int index) const {
    const auto& sighting = episode_->clip->player[moment(index).frame];
    return sighting ? std::min(sighting->sprite, footage_->sprites.mirrorOf[sighting->sprite]) : -1;
}

Body Observer::playerAt(const Moment& moment) const {
    // Its box does not change with each pose, but does with its form.
    const auto& sighting = episode_->clip->player[moment.frame];
    const Box& now = sighting ? footage_->opaque[sighting->sprite] : pose_;
    const Box& box = 5 * std::abs(now.height - pose_.height) > pose_.height ? now : pose_;
    return {.x = moment.x,
            .y = moment.y,
            .halfWidth = static_cast<float>(box.width) / 2,
            .height = static_cast<float>(box.height)};
}

bool Observer::touchesPlayer(const Body& body, int frame, float margin) const {
    const Moment* then = momentAt(frame);
    return then != nullptr && areClose(playerAt(*then), body, margin);
}

bool Observer::wasPressed(Buttons buttons, int first, int last) const {
    for (int index = first; index <= last; ++index) {
        if ((moment(index).buttons & ~moment(index - 1).buttons & buttons) != 0) {
            return true;
        }
    }
    return false;
}

bool Observer::isWellOnScreen(const Body& body, int frame) const {
    const Terrain::Limits view = viewAt(*episode_, frame);
    const float top = view.bottom - static_cast<float>(episode_->clip->film.height());
    return body.x > view.left + 1.5F * tile() && body.x < view.right - 1.5F * tile() &&
           body.y < view.bottom - tile() / 2 && body.y > top + 2 * tile();
}

bool Observer::wasSeenToGo(const Presence& thing) const {
    constexpr int kLookedFor = 12;
    const Body& last = thing.path.back();
    const auto isItAgain = [&](const Presence& later) {
        const int wait = later.first - thing.last;
        return later.entity == thing.entity && wait > 0 && wait < 45 && areClose(last, later.path.front(), tile());
    };
    return thing.last + kLookedFor < moments().back().frame && isWellOnScreen(last, thing.last) &&
           isWellOnScreen(last, thing.last + kLookedFor) &&
           (thing.track == nullptr || std::ranges::none_of(presences_, isItAgain));
}

std::vector<const Presence*> Observer::heirsOf(const Presence& thing, float seconds) const {
    std::vector<const Presence*> heirs;
    for (const Presence& other : presences_) {
        if (other.track != nullptr && other.first >= thing.last - 1 && other.first <= thing.last + ticksIn(seconds) &&
            other.last > thing.last && areClose(thing.path.back(), other.path.front(), tile() / 2)) {
            heirs.push_back(&other);
        }
    }
    return heirs;
}

} // namespace triptych::games
