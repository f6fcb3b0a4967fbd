#include "core/games/learning/rules/rollout.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// The part of a miss that rounding to whole pixels cannot account for.
float surprise(float miss) {
    return miss - std::clamp(miss, -0.5F, 0.5F);
}

/// Small misses are jitter and barely move the velocity; large ones mean that the rules missed an event.
float velocityCorrection(float miss) {
    return miss * std::clamp(0.3F * std::abs(miss), 0.25F, 0.8F);
}

} // namespace

Shadow::Shadow(const Behaviour& behaviour, const Terrain& terrain, std::span<const Moment> moments, float width,
               float height)
    : behaviour_(&behaviour), terrain_(&terrain), moments_(moments),
      body_{.x = moments[0].x, .y = moments[0].y, .halfWidth = width / 2, .height = height} {}

void Shadow::follow() {
    ++index_;
    behaviour_->advance(body_, surroundingsAt(index_, moments_[index_ - 1].others));
    if (moments_[index_].seen) {
        correct(moments_[index_]);
    }
}

void Shadow::correct(const Moment& moment) {
    const Moment& before = moments_[index_ - 1];
    const float slack = terrain_->tileSize() / 10;
    body_.poseWidth = moment.poseWidth;
    body_.climbing = body_.climbing && std::abs(moment.x - body_.x) < 4 * slack;

    // A body that pushes against a wall stays outside it, even if its hit box is a little off.
    if (!body_.againstWall || moment.x != before.x || std::abs(moment.x - body_.x) > 2 * slack) {
        const float miss = surprise(moment.x - body_.x);
        body_.x += miss;
        body_.vx += before.seen ? velocityCorrection(miss) : 0;
    }
    if (body_.standing && std::abs(moment.y - body_.y) <= slack) {
        return;
    }
    const float miss = surprise(moment.y - body_.y);
    body_.y += miss;
    body_.vy += before.seen ? velocityCorrection(miss) : 0;
    body_.standing = false;

    const int row = terrain_->cellAt(moment.y + terrain_->tileSize() / 2);
    if (body_.vy >= 0 && !body_.climbing && std::abs(terrain_->edgeOf(row) - moment.y) <= slack &&
        moment.y >= before.y) {
        Body settled = body_;
        settled.y = terrain_->edgeOf(row);
        settled.vx = settled.vy = 0;
        moveThrough(*terrain_, {}, settled);
        if (settled.standing) {
            body_.y = settled.y;
            body_.vy = 0;
            body_.standing = true;
        }
    }
}

} // namespace triptych::games
