#include "core/exchange/improviser.h"

#include <triptych/error.h>

#include <cmath>
#include <set>

namespace triptych::games {
namespace {

using play::Button;

/// A life so far.
struct Progress {
    levels::World world;
    std::size_t ticks = 0;
};

void playOneMove(levels::World& world, Life& life, Random& random) {
    const double heading = random.uniform();
    const bool runs = random.chance(0.5);
    const int jumpTicks = random.chance(0.45) ? random.between(1, 12) : 0;
    const int ticks = jumpTicks + random.between(3, 14);
    for (int tick = 0; tick < ticks && world.running(); ++tick) {
        life.push_back(bit(Button::Left, heading < 0.14) | bit(Button::Right, heading > 0.28) | bit(Button::Run, runs) |
                       bit(Button::Jump, tick < jumpTicks));
        world.step(life.back());
    }
}

/// The first `carefulTicks` hold no death.
Life live(const levels::Course& course, std::size_t carefulTicks, std::size_t mostTicks, Random& random,
          const Job& job) {
    constexpr int kMostMoves = 5000;
    std::vector<Progress> checkpoints{{levels::World(course)}};
    Life life;
    for (int move = 0; move < kMostMoves && life.size() < mostTicks; ++move) {
        job.throwIfCancelled();
        levels::World world = checkpoints.back().world;
        playOneMove(world, life, random);
        if (world.running()) {
            checkpoints.push_back({world, life.size()});
            continue;
        }
        if (world.outcome() == levels::Outcome::Won || life.size() > carefulTicks) {
            break;
        }
        if (checkpoints.size() > 1 && random.chance(0.3)) { // the move before may already have been fatal
            checkpoints.pop_back();
        }
        life.resize(checkpoints.back().ticks);
    }
    return life;
}

/// The same number for lives that end the same way.
int endingOf(const levels::Course& course, const Life& life) {
    levels::World world(course);
    world.replay(life);
    std::vector<play::Thing> things;
    world.listThings(things);
    for (const play::Thing& actor : things) {
        if (world.outcome() == levels::Outcome::Killed &&
            std::hypot(actor.x - world.hero().x, actor.y - world.hero().y) < levels::kTileSize) {
            return -1 - actor.kind;
        }
    }
    return std::to_underlying(world.outcome());
}

} // namespace

levels::Course courseOf(const levels::Level& level) {
    const auto ends = levels::findEnds(level);
    if (!ends) {
        throw Error(ends.error());
    }
    // The camera knows only the standard art.
    return {{.tiles = level.roles(), .movement = level.movement}, *ends};
}

std::vector<Life> improvise(const levels::Course& course, int seconds, Random& random, const Job& job) {
    const std::size_t wanted = static_cast<std::size_t>(seconds) * play::kBeatsPerSecond;
    std::vector<Life> lives{live(course, wanted, wanted / 3, random, job)};
    std::set<int> endings{std::to_underlying(levels::Outcome::Running), std::to_underlying(levels::Outcome::Won)};
    for (std::size_t ticks = lives.back().size(); ticks < wanted; ticks += lives.back().size() + 1) {
        constexpr int kMostTries = 100;
        Life life;
        for (int tries = 0; tries < kMostTries; ++tries) {
            life = live(course, random.below(wanted * tries / kMostTries / 3 + 1), wanted / 3 + 1, random, job);
            if (endings.insert(endingOf(course, life)).second) {
                break;
            }
        }
        lives.push_back(std::move(life));
    }
    // A death shows as one only if the film goes on.
    lives.push_back(live(course, wanted, play::kBeatsPerSecond, random, job));
    return lives;
}

} // namespace triptych::games
