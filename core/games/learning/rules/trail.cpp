#include "core/games/learning/rules/trail.h"

#include "core/games/learning/rules/rollout.h"

namespace triptych::games {
namespace {

std::vector<Rule> withoutChance(std::span<const Rule> rules) {
    std::vector<Rule> certain(rules.begin(), rules.end());
    std::erase_if(certain, [](const Rule& rule) { return asks(rule, Fact::Random); });
    return certain;
}

} // namespace

std::vector<Trail> trailsIn(const Footage& footage, const Episode& episode) {
    std::vector<Trail> trails;
    const std::span<const Moment> moments = episode.moments;
    for (const Track& track : episode.clip->tracks) {
        if (footage.entities[footage.entityIn(track)].kind != Entity::Kind::Mover) {
            continue;
        }
        Trail trail{footage.entityIn(track)};
        for (const Sighting& sighting : track) {
            const auto now = std::ranges::lower_bound(moments, sighting.frame, {}, &Moment::frame);
            if (now == moments.end() || now->frame != sighting.frame) {
                continue;
            }
            const auto index = static_cast<int>(now - moments.begin());
            trail.firstMoment = trail.places.empty() ? index : trail.firstMoment;
            const Body body = bodyOf(footage, *episode.scene, sighting);
            trail.places.resize(index - trail.firstMoment);
            trail.places.emplace_back(Trail::Place{body.x, body.y});
        }
        if (trail.size() >= 3) {
            trail.moments = moments.subspan(trail.firstMoment, trail.places.size());
            trails.push_back(std::move(trail));
        }
    }
    return trails;
}

void endAtStomp(Trail& trail, float tileSize) {
    for (int i = 2; i + 2 < trail.size(); ++i) {
        const Moment& player = trail.moments[i];
        const auto& place = trail.places[i];
        const bool rebounds = player.y > trail.moments[i - 2].y && trail.moments[i + 2].y < player.y;
        if (place && rebounds && std::abs(player.x - place->x) < tileSize &&
            std::abs(place->y - tileSize - player.y) < 0.8F * tileSize) {
            trail.places.resize(i + 1);
            trail.moments = trail.moments.first(i + 1);
            return;
        }
    }
}

Gait::Gait(const Node& node, std::span<const Rule> rules, float heightOfPlayer)
    : behaviour(withoutChance(rules)),
      prototype{
          .halfWidth = std::max(0.5F, node.width / 2), .height = std::max(2.0F, node.height), .timer = 0, .facing = -1},
      sink(node.sink), playerHeight(heightOfPlayer) {
    for (const Rule& rule : rules) {
        falls |= causes(rule, Change::AddY);
        timesTurns |= causes(rule, Change::RestartTimer) && causes(rule, Change::Turn);
        timesHops |= causes(rule, Change::RestartTimer) && causes(rule, Change::SetY);
        if (asks(rule, Fact::TimerUnder) && causes(rule, Change::SetY)) {
            risesFor = rule.conditions.front().value;
        }
        if (causes(rule, Change::Walk)) {
            wanders |= asks(rule, Fact::Random);
            pace = rule.effects.front().value;
            walksFor = asks(rule, Fact::TimerUnder) ? rule.conditions.front().value : 0;
        }
    }
}

bool TrailShadow::Heading::reverses(float value) {
    constexpr float kClearStep = 1.75F;
    const float step = value - extreme;
    if (step * sign > 0) {
        extreme = value;
        lag = 0;
        return false;
    }
    ++lag;
    if (std::abs(step) < kClearStep) {
        return false;
    }
    extreme = value;
    sign = step > 0 ? 1 : -1;
    turnedAgo = std::exchange(lag, 0);
    return true;
}

TrailShadow::TrailShadow(const Gait& gait, const Terrain& terrain, const Trail& trail)
    : gait_(&gait), terrain_(&terrain), trail_(&trail), body_(gait.prototype) {
    const Trail::Place first = trail.places.front().value_or(Trail::Place{});
    body_.x = across_.extreme = first.x;
    body_.y = down_.extreme = lastY_ = first.y - gait.sink;
}

void TrailShadow::advance(Body& body, int index) const {
    const Moment& now = trail_->moments[index_];
    const Body player{.x = now.x, .y = now.y, .height = gait_->playerHeight};
    gait_->behaviour.advance(body, {.terrain = terrain_,
                                    .buttons = trail_->moments[index].buttons,
                                    .buttonsBefore = trail_->moments[index - 1].buttons,
                                    .player = &player});
    if (hasFloor_ && body.y > body_.y && index > index_) {
        body.y = body_.y;
        body.vy = 0;
        body.standing = true;
    }
}

void TrailShadow::follow() {
    advance(body_, ++index_);
    if (const auto& place = trail_->places[index_]) {
        correctAcross(place->x);
        correctHeight(place->y - gait_->sink);
    }
}

void TrailShadow::correctAcross(float x) {
    constexpr int kLongestLag = 4;
    const bool turns = across_.reverses(x);
    if (across_.lag == 0 && across_.sign != 0) {
        body_.againstWall = body_.againstWall && !turns;
        body_.facing = across_.sign;
    }
    if (turns && gait_->timesTurns) {
        body_.timer = static_cast<float>(std::min(across_.turnedAgo, kLongestLag));
    }
    const bool isWalking = across_.sign != 0 && static_cast<float>(across_.lag - 1) * gait_->pace <= 1;
    if (gait_->walksFor > 0 && isWalking != (body_.timer < gait_->walksFor)) {
        body_.timer = isWalking ? 0 : gait_->walksFor;
    }
    if (gait_->wanders) {
        body_.vx = isWalking ? body_.facing * gait_->pace : 0;
    }
    body_.x += surprise(x - body_.x);
}

void TrailShadow::correctHeight(float y) {
    if (down_.reverses(y)) {
        if (gait_->risesFor > 0) {
            body_.timer = (down_.sign < 0 ? 0 : gait_->risesFor) + 1;
        } else if (gait_->timesHops && down_.sign < 0) {
            body_.timer = 1;
        }
    }
    const float slack = terrain_->tileSize() / 10;
    const float floor = terrain_->edgeOf(terrain_->cellAt(y + terrain_->tileSize() / 2));
    const bool isAtFloor = std::abs(y - floor) <= slack;
    levelFor_ = std::abs(y - std::exchange(lastY_, y)) <= (isAtFloor ? slack : 0) ? levelFor_ + 1 : 0;
    hasFloor_ = gait_->falls && levelFor_ >= 3 && (isAtFloor || levelFor_ >= 8);
    if (hasFloor_ && body_.vy >= 0) {
        body_.y = isAtFloor ? floor : y;
        body_.vy = 0;
        body_.standing = true;
    } else if (!body_.standing || std::abs(y - body_.y) > slack) {
        const float miss = surprise(y - body_.y);
        body_.y += miss;
        body_.vy += gait_->falls ? velocityCorrection(miss) : 0;
        body_.standing = false;
        hasFloor_ = false;
    }
}

Trail::Place TrailShadow::ahead(int ticks) const {
    Body body = body_;
    for (int next = index_ + 1; next <= index_ + ticks; ++next) {
        advance(body, next);
    }
    return {body.x - body_.x, body.y - body_.y};
}

} // namespace triptych::games
