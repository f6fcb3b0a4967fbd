#include "core/games/learning/rules/rollout.h"

#include <algorithm>

namespace triptych::games {
namespace {

bool isOnSlope(const Terrain& terrain, const Body& body) {
    const auto slopeAt = [&](float dx, float dy) {
        return (terrain.contactAt(terrain.cellAt(body.x + dx), terrain.cellAt(body.y + dy)) & kSloped) != 0;
    };
    return terrain.mayHaveSlopes() &&
           (slopeAt(0, -1) || slopeAt(0, 1) || slopeAt(body.halfWidth, -1) || slopeAt(-body.halfWidth, -1));
}

} // namespace

void addStillThings(Episode& episode, const Footage& footage, const std::set<int>& entities) {
    const auto tile = static_cast<float>(footage.sprites.tileSize);
    const float reach = 5 * tile;
    for (const Piece& piece : episode.scene->pieces) {
        if (!entities.contains(piece.entity)) {
            continue;
        }
        const Box& bounds = footage.opaque[footage.entities[piece.entity].sprites.front()];
        const float rows =
            std::max(1.0F, std::round(static_cast<float>(footage.pictureOf(piece.entity).height) / tile));
        const Body body{.node = piece.entity,
                        .x = (static_cast<float>(piece.cell.column) + 0.5F) * tile,
                        .y = (static_cast<float>(piece.cell.row) + rows) * tile,
                        .halfWidth = kHitBoxShare * static_cast<float>(bounds.width) / 2,
                        .height = kHitBoxShare * static_cast<float>(bounds.height)};
        for (Moment& moment : episode.moments) {
            if (moment.frame >= piece.firstSeen && std::hypot(moment.x - body.x, moment.y - body.y) < reach) {
                moment.others.push_back(body);
            }
        }
    }
}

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
    // Games differ in which part of the feet rests on a slope.
    if (body_.standing && std::abs(moment.y - body_.y) <= (isOnSlope(*terrain_, body_) ? 4 * slack : slack)) {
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
