#include "core/exchange/improviser.h"

#include <triptych/error.h>

#include <cmath>
#include <map>
#include <set>

namespace triptych::games {
namespace {

using play::Button;

/// A life so far.
struct Progress {
    levels::World world;
    std::size_t ticks = 0;
};

bool isAtLadder(const levels::World& world) {
    return world.surfaceAt(world.hero().cell()) == play::Surface::Ladder;
}

/// Whether it stands on something that is no part of the map.
bool isAboard(const levels::World& world) {
    const play::Hero hero = world.hero();
    const auto isOpenUnder = [&](float x) {
        return world.surfaceAt(play::cellAt(x, hero.y + 2)) == play::Surface::Open;
    };
    return hero.onGround && isOpenUnder(hero.x - hero.halfWidth - 1) && isOpenUnder(hero.x + hero.halfWidth + 1);
}

void playOneMove(levels::World& world, Life& life, Random& random) {
    if ((isAtLadder(world) || isAboard(world)) && random.chance(0.7)) {
        const play::Buttons buttons = isAboard(world) ? 0 : (random.chance(0.8) ? play::kUp : play::kDown);
        for (int ticks = random.between(12, 36); ticks > 0 && world.running(); --ticks) {
            world.step(life.emplace_back(buttons));
        }
        return;
    }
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

/// Something that a learner would want to have seen, and a number that tells it from others of its sort.
enum class Sort : std::uint8_t { Ending, Killer, Power, Climb, Ride, Launch, Place };
using Experience = std::pair<Sort, int>;

std::set<Experience> experiencesOf(const levels::Course& course, const Life& life) {
    constexpr int kColumnsOfAPlace = 16;
    constexpr int kTicksOfARide = 20;
    std::set<Experience> found;
    levels::World world(course);
    for (int aboard = 0; const play::Buttons buttons : life) {
        const play::Hero before = world.hero();
        world.step(buttons);
        const play::Hero hero = world.hero();
        const auto note = [&](bool happened, Sort sort, int which) {
            if (happened) {
                found.insert({sort, which});
            }
        };
        aboard = isAboard(world) ? aboard + 1 : 0;
        note(hero.power != before.power, Sort::Power, hero.power - before.power);
        note(hero.climbing, Sort::Climb, hero.cell().x);
        note(aboard == kTicksOfARide, Sort::Ride, 0);
        note(course.is(course.tileAt(hero.cell()), levels::Springy), Sort::Launch, hero.cell().x);
        note(true, Sort::Place, hero.cell().x / kColumnsOfAPlace);
    }
    std::vector<play::Thing> things;
    world.listThings(things);
    const auto killer = std::ranges::find_if(things, [&](const play::Thing& actor) {
        return std::hypot(actor.x - world.hero().x, actor.y - world.hero().y) < levels::kTileSize;
    });
    if (world.outcome() == levels::Outcome::Killed && killer != things.end()) {
        found.insert({Sort::Killer, killer->kind});
    } else if (!world.running()) {
        found.insert({Sort::Ending, std::to_underlying(world.outcome())});
    }
    return found;
}

} // namespace

levels::Course courseOf(const levels::Level& level) {
    const auto ends = levels::findEnds(level);
    if (!ends) {
        throw Error(ends.error());
    }
    // The camera knows only the standard art.
    levels::Level plain{.tiles = level.tiles, .movement = level.movement, .fixtures = level.fixtures};
    const auto standardise = [&](levels::Tile& tile) {
        if (std::to_underlying(tile) >= plain.game->kinds.size()) {
            tile = level.game->kind(tile).role;
        }
    };
    plain.tiles.area().forEach([&](levels::Cell cell) { standardise(plain.tiles[cell]); });
    for (auto& [cell, fragment] : plain.fixtures.fragments) {
        standardise(fragment.kind);
        standardise(fragment.under);
    }
    std::ranges::for_each(plain.fixtures.movers, standardise, &levels::Mover::kind);
    return {std::move(plain), *ends};
}

std::vector<Life> improvise(const levels::Course& course, int seconds, Random& random, const Job& job) {
    const std::size_t wanted = static_cast<std::size_t>(seconds) * play::kBeatsPerSecond;
    std::vector<Life> lives;
    std::map<Experience, int> shown;
    for (std::size_t ticks = 0; ticks < wanted; ticks += lives.back().size() + 1) {
        constexpr int kTries = 100;
        Life best;
        float bestWorth = -1;
        for (int tries = 0; tries < kTries; ++tries) {
            const std::size_t longest = wanted / 3 + 1;
            Life life = live(course, lives.empty() ? wanted : random.below(longest), longest, random, job);
            float worth = 0;
            for (const Experience& experience : experiencesOf(course, life)) {
                worth += (experience.first == Sort::Place ? 0.3F : 1.0F) *
                         std::pow(0.3F, static_cast<float>(shown[experience]));
            }
            // Later lives should come to their point soon.
            const std::size_t cost = life.size() + longest / 2;
            worth /= lives.empty() ? 1 : static_cast<float>(cost);
            if (worth > bestWorth) {
                bestWorth = worth;
                best = std::move(life);
            }
        }
        for (const Experience& experience : experiencesOf(course, best)) {
            ++shown[experience];
        }
        lives.push_back(std::move(best));
    }
    // A death shows as one only if the film goes on.
    lives.push_back(live(course, wanted, play::kBeatsPerSecond, random, job));
    return lives;
}

} // namespace triptych::games
