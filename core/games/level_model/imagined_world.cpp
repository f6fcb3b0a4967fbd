#include "core/games/level_model/imagined_world.h"

namespace triptych::games {
namespace {

constexpr int kBeatsForAHit = play::kBeatsPerSecond;
constexpr int kBeatsInAWait = 12;
constexpr int kTilesToALift = 4;
constexpr int kRowsOverASpring = 8;
constexpr float kLongestRiseBeats = 2 * play::kBeatsPerSecond;
constexpr float kAtRest = 0.1F;

} // namespace

ImaginedWorld::ImaginedWorld(World world, const Manner& manner)
    : Simulation(world), world_(std::move(world)), manner_(manner) {}

void ImaginedWorld::step(Buttons buttons) {
    const auto health = [this] { return world_.hitPoints() + world_.form(); };
    const int healthBefore = health();
    const float vyBefore = world_.player().vy;
    world_.step(buttons);
    const Body& player = world_.player();
    const bool isHit = health() < healthBefore;
    const bool hasStruck = world_.kills() > kills() || std::ranges::any_of(world_.bodies().subspan(1), &Body::blow);
    const int clock =
        tick_ + (isFree(buttons) ? 0 : 1) + ((isHit ? 1 : 0) - (hasStruck ? 1 : 0)) * arena().ticksIn(kBeatsForAHit);
    Simulation::operator=(world_);
    tick_ = clock;
    const float slowing = player.vy - vyBefore;
    ticksToTop_ = player.vy < 0 && slowing > 0 ? -player.vy / slowing : 0;
    if ((isHit && manner_.isFragile) || (manner_.allowance != nullptr && --*manner_.allowance < 0)) {
        outcome_ = play::Outcome::Killed;
    }
}

bool ImaginedWorld::isFree(Buttons buttons) const {
    const Body& player = world_.player();
    if (player.climbing || player.standing) {
        return player.climbing ? buttons == play::kUp : buttons == 0 && rewardsWaiting();
    }
    return std::ranges::any_of(arena().extras().launchers, [this](const play::Extras::Launcher& spring) {
        const play::Cell away = spring.cell - world_.hero().cell();
        return away.x == 0 && away.y >= 0 && away.y <= kRowsOverASpring;
    });
}

/// Whether it should wait for what the world does not see coming, such as a lift that has left the screen.
bool ImaginedWorld::awaits() const {
    return manner_.waits ||
           std::ranges::any_of(arena().extras().perches, [here = world_.hero().cell()](play::Cell perch) {
               return std::abs(perch.x - here.x) <= kTilesToALift && std::abs(perch.y - here.y) <= 1;
           });
}

bool ImaginedWorld::isWaiting() const {
    return world_.player().standing && std::abs(world_.player().vx) < kAtRest && awaits();
}

play::Hero ImaginedWorld::hero() const {
    play::Hero hero = world_.hero();
    hero.vx = isWaiting() ? 0 : hero.vx;         // A search waits only at rest, which drag never brings.
    hero.y = std::max(hero.y, -play::kTileSize); // A spring may throw it over the top, and it comes down again.
    const float beatsToTop = std::min(ticksToTop_ / arena().ticksPerBeat(), kLongestRiseBeats);
    hero.riseLeft = std::max(hero.riseLeft, -hero.vy * beatsToTop / 2);
    return hero;
}

/// A search drops a move after which nothing seems to have changed, as with a wait, or the step of a slow climber.
int ImaginedWorld::hiddenState(bool clocks) const {
    int progress = 0;
    if (world_.player().climbing) {
        progress = static_cast<int>(world_.player().y / 2);
    } else if (isWaiting()) {
        progress = world_.tick() / std::max(1, arena().ticksIn(kBeatsInAWait));
    }
    return world_.hiddenState(clocks) ^ ((progress & 15) << 24);
}

} // namespace triptych::games
