#include "core/games/learning/rules/thing_scores.h"

#include "core/common/mapped.h"

namespace triptych::games {

ThingScores::ThingScores(const GameGraph& game, int horizon)
    : game_(&game), horizon_(horizon), gaits_(mapped(game.nodes, [&](const Node& node) {
          return Gait(node, node.rules, game.nodes[game.player()].height);
      })) {}

void ThingScores::begin(std::vector<Trail> trails, std::span<const NodeId> nodes, const Terrain& map,
                        const Framing& framing) {
    trails_ = std::move(trails);
    framing_ = framing;
    followed_.clear();
    for (const Trail& trail : trails_) {
        if (const NodeId node = nodes[trail.entity];
            node != kNoNode && node != game_->player() && !isMapPiece(game_->nodes[node].role)) {
            followed_.push_back({node, &trail, TrailShadow(gaits_[node], map, trail)});
        }
    }
}

void ThingScores::follow(int moment) {
    constexpr int kSteps = 4;
    for (auto& [node, trail, shadow] : followed_) {
        const int index = moment - trail->firstMoment;
        if (index < 1 || index + horizon_ >= trail->size()) {
            continue;
        }
        shadow.follow();
        if (index < kSteps) {
            continue;
        }
        const auto& start = trail->places[index];
        const auto& end = trail->places[index + horizon_];
        const auto& before = trail->places[index - 1];
        const auto& earlier = trail->places[index - kSteps];
        if (!start || !end || !before || !earlier) {
            continue;
        }
        const auto missOf = [&](Trail::Place step, float times) {
            return std::hypot(framing_.scale() * (start->x + times * step.x - end->x),
                              framing_.scaleDown() * (start->y + times * step.y - end->y));
        };
        const auto ticks = static_cast<float>(horizon_);
        Sums& sums = sums_[node];
        ++sums.windows;
        sums.rules += missOf(shadow.ahead(horizon_), 1);
        sums.lastStep += missOf({start->x - before->x, start->y - before->y}, ticks);
        sums.lastSteps += missOf({start->x - earlier->x, start->y - earlier->y}, ticks / kSteps);
    }
}

void ThingScores::report(Prediction& prediction) const {
    prediction.things.clear();
    Sums all;
    for (const auto& [node, sums] : sums_) {
        const double baseline = std::min(sums.lastStep, sums.lastSteps);
        prediction.things.push_back({game_->nodes[node].name, sums.windows,
                                     static_cast<float>(sums.rules / sums.windows),
                                     static_cast<float>(baseline / sums.windows)});
        all = {all.windows + sums.windows, all.rules + sums.rules, all.lastStep + baseline};
    }
    prediction.thingWindows = all.windows;
    prediction.thingError = static_cast<float>(all.rules / std::max(1, all.windows));
    prediction.thingConstantVelocityError = static_cast<float>(all.lastStep / std::max(1, all.windows));
}

} // namespace triptych::games
