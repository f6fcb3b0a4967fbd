#include "core/levels/player/training_ground.h"

#include "core/levels/player/practice.h"
#include "core/play/player/playtest.h"

namespace triptych::levels {
namespace {

/// Long levels are practised a stretch at a time.
constexpr int kStretchColumns = 72;
constexpr int kPatienceBeats = 4 * play::kBeatsPerSecond;
constexpr double kMostTimingError = 4.5;

Movement anyHero(Random& random) {
    Movement hero{.jumpHeight = random.uniform(2.2, 6), .jumpDistance = random.uniform(3.5, 11)};
    if (random.chance(0.75)) {
        hero.runSpeed = hero.jumpDistance / random.uniform(0.5, 1.2);
        hero.runUp = random.chance(0.5) ? 0 : random.uniform(0, 0.4);
        hero.playerWidth = random.uniform(0.4, 0.95);
        hero.playerHeight = random.uniform(0.6, 1.8);
        hero.coyoteTime = random.chance(0.3) ? 0.1 : 0;
        hero.moves |= random.chance(0.3) ? Movement::FixedJump : 0;
    }
    return hero.completed();
}

Level stretchOf(const Level& level, Random& random) {
    const int spare = level.tiles.width() - kStretchColumns;
    if (spare < kStretchColumns / 2) {
        return level;
    }
    return {.tiles = level.tiles.cropped({random.between(0, spare), 0, kStretchColumns, level.tiles.height()}),
            .movement = level.movement,
            .game = level.game};
}

} // namespace

TrainingGround::Lane::Lane(const Level& level, const Ends& ends, Random random, float timingError)
    : course(level, ends), guide(course), attempt(*setOff(course, random).world, guide, timingError) {}

TrainingGround::TrainingGround(std::vector<std::vector<Level>> collections, int lanes, std::uint64_t seed)
    : collections_(std::move(collections)), random_(seed) {
    std::erase_if(collections_, [](const auto& collection) { return collection.empty(); });
    while (std::ssize(lanes_) < lanes) {
        lanes_.push_back(newLane());
    }
}

std::unique_ptr<TrainingGround::Lane> TrainingGround::newLane() {
    while (true) {
        const std::size_t choice = random_.below(collections_.size() + 2);
        const Level level =
            choice < collections_.size()
                ? stretchOf(random_.pick(collections_[choice]), random_)
                : makePracticeLevel(random_, choice == collections_.size() ? Movement{} : anyHero(random_));
        if (const auto ends = findEnds(level)) {
            // The expert is apart from the rest, among whom the fitted timing errors lie.
            const double error =
                random_.chance(0.25) ? timingErrorOf(play::Skill::Expert) : random_.uniform(1, kMostTimingError);
            auto lane = std::make_unique<Lane>(level, *ends, random_.fork(), static_cast<float>(error));
            if (lane->attempt.world().running() && lane->guide.tilesToGo(ends->start) < play::RouteGuide::kLost) {
                return lane;
            }
        }
    }
}

Feedback TrainingGround::act(int lane, int action) {
    play::Attempt& attempt = lanes_[lane]->attempt;
    Feedback feedback{.reward = attempt.act(action, random_)};
    feedback.ended = !attempt.world().running();
    feedback.won = attempt.world().outcome() == Outcome::Won;
    feedback.cutOff = !feedback.ended && attempt.beatsStalled() > kPatienceBeats;
    if (feedback.ended || feedback.cutOff) {
        lanes_[lane] = newLane();
    }
    return feedback;
}

} // namespace triptych::levels
