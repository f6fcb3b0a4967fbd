#include "core/play/player/attempt.h"

#include "core/play/player/senses.h"
#include "core/play/player/tally.h"

#include <cmath>

namespace triptych::play {
namespace {

constexpr float kRewardPerTile = 0.02F;
constexpr float kTimeCost = 0.015F;
constexpr float kWinReward = 1;
constexpr float kDeathCost = 2;
constexpr int kNearWaypoint = 5;
constexpr int kFarWaypoint = 10;

Buttons buttonsFor(int action, int heading) {
    const Pace pace = paceOf(action);
    const int direction = pace == Pace::Stand ? 0 : (pace == Pace::Retreat ? -heading : heading);
    return toward(direction) | bit(Button::Run, pace == Pace::Run || pace == Pace::Retreat) |
           bit(Button::Jump, jumps(action));
}

int moveFor(Buttons buttons, int heading) {
    Pace pace = holds(buttons, Button::Run) ? Pace::Run : Pace::Walk;
    if ((buttons & toward(heading)) == 0) {
        pace = (buttons & toward(-heading)) != 0 ? Pace::Retreat : Pace::Stand;
    }
    return (2 * std::to_underlying(pace)) + (holds(buttons, Button::Jump) ? 1 : 0);
}

} // namespace

Attempt::Attempt(const Simulation& world, const RouteGuide& guide, float timingError, std::vector<Buttons> past)
    : guide_(&guide), settled_(world.clone()), world_(world.clone()), timingError_(timingError),
      timeline_(std::move(past)), toGo_(guide.tilesToGo(world.hero().cell())), leastToGo_(toGo_),
      lastProgress_(world.tick()) {
    timeline_.resize(static_cast<std::size_t>(world.tick()) + 1);
    lookAhead();
}

Observation Attempt::observe() const {
    const Buttons landed = timeline_[static_cast<std::size_t>(std::max(0, world_->tick() - 1))];
    return perceive(*world_, *guide_,
                    {.heading = heading_,
                     .waypoints = waypoints_,
                     .heldMove = moveFor(intended_, heading_),
                     .landedMove = moveFor(landed, heading_),
                     .timingError = timingError_});
}

float Attempt::act(int action, Random& random) {
    const bool changes = moveOf(action) != moveFor(intended_, heading_);
    float reward = -kTimeCost - (changes ? kEffortCost : 0) - (isFocused(action) ? kFocusCost : 0);
    press(action, random);
    advance();
    reward += rewardProgress();
    if (!world_->running()) {
        return reward + (world_->outcome() == Outcome::Won ? kWinReward : -kDeathCost);
    }
    if (world_->hero().onGround) {
        lookAhead();
    }
    return reward;
}

std::vector<Buttons> Attempt::inputs() const {
    return {timeline_.begin(), timeline_.begin() + world_->tick()};
}

void Attempt::press(int action, Random& random) {
    const Arena& arena = world_->arena();
    const int now = world_->tick();
    const int mostOff = arena.ticksIn(kMostBeatsOff);
    timeline_.resize(now + mostOff + 1, timeline_.back());
    const float error = timingError_ * (isFocused(action) ? kFocusPrecision : 1) * arena.ticksPerBeat();
    const Buttons wanted = buttonsFor(action, heading_);
    // The two thumbs err independently.
    for (const Buttons thumb : {kJump, static_cast<Buttons>(~kJump)}) {
        if (((wanted ^ intended_) & thumb) != 0) {
            const int off = std::clamp(static_cast<int>(std::lround(random.normal() * error)), -mostOff, mostOff);
            for (Buttons& buttons : std::span(timeline_).subspan(std::max(settled_->tick(), now + off))) {
                buttons = (buttons & ~thumb) | (wanted & thumb);
            }
        }
    }
    intended_ = wanted;
}

void Attempt::advance() {
    const Arena& arena = world_->arena();
    const int until = world_->tick() + std::max(1, arena.ticksIn(kBeatsPerDecision));
    const auto playUntil = [this](Simulation& world, int tick) {
        while (world.running() && world.tick() < tick) {
            world.step(timeline_[world.tick()]);
        }
    };
    playUntil(*settled_, until - arena.ticksIn(kMostBeatsOff));
    world_->assign(*settled_);
    playUntil(*world_, until);
}

float Attempt::rewardProgress() {
    const float toGo = guide_->tilesToGo(world_->hero().cell());
    const float gained = toGo_ - toGo;
    // Leaving the places that the guide knows, as by falling into a pit, is no measure of distance.
    if (std::abs(gained) > RouteGuide::kLost / 2) {
        toGo_ = std::min(toGo_, toGo);
        return 0;
    }
    toGo_ = toGo;
    if (toGo < leastToGo_ - 0.5F) {
        leastToGo_ = toGo;
        lastProgress_ = world_->tick();
    }
    // A slow hero earns as much in a second as a quick one, or it would rather stand than risk a jump.
    const float slowness = std::clamp(kClassicAbilities.topSpeed / guide_->abilities().topSpeed, 1.0F, 8.0F);
    return slowness * kRewardPerTile * std::clamp(gained, -8.0F, 8.0F);
}

void Attempt::lookAhead() {
    const Cell here = world_->hero().cell();
    const std::vector<Cell> way = guide_->wayFrom(here, kFarWaypoint);
    const Cell exit = world_->arena().ends().exit;
    if (way.empty()) {
        heading_ = exit.x < here.x ? -1 : 1;
        waypoints_ = {here + Cell{heading_ * kNearWaypoint, 0}, here + Cell{heading_ * kFarWaypoint, 0}};
        return;
    }
    waypoints_ = {way[std::min<std::size_t>(kNearWaypoint, way.size()) - 1], way.back()};
    if (const int across = waypoints_[0].x - here.x; across != 0) {
        heading_ = across < 0 ? -1 : 1;
    }
}

} // namespace triptych::play
