#include "core/levels/player/attempt.h"

#include "core/levels/player/senses.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kMostTicksOff = 5;
/// What is left of the timing error under focus.
constexpr float kFocusPrecision = 0.6F;

constexpr float kRewardPerTile = 0.02F;
constexpr float kTimeCost = 0.015F;
constexpr float kWinReward = 1;
constexpr float kDeathCost = 2;
constexpr int kNearWaypoint = 5;
constexpr int kFarWaypoint = 10;

Buttons buttonsFor(int action, int heading) {
    const Pace pace = paceOf(action);
    const int direction = pace == Pace::Retreat ? -heading : heading;
    return {.left = pace != Pace::Stand && direction < 0,
            .right = pace != Pace::Stand && direction > 0,
            .run = pace == Pace::Run || pace == Pace::Retreat,
            .jump = jumps(action)};
}

int moveFor(Buttons buttons, int heading) {
    Pace pace = buttons.run ? Pace::Run : Pace::Walk;
    if (!(heading > 0 ? buttons.right : buttons.left)) {
        pace = buttons.left || buttons.right ? Pace::Retreat : Pace::Stand;
    }
    return (2 * std::to_underlying(pace)) + (buttons.jump ? 1 : 0);
}

} // namespace

Attempt::Attempt(const World& world, const RouteGuide& guide, float timingError)
    : guide_(&guide), settled_(world), world_(world), timingError_(timingError),
      timeline_(static_cast<std::size_t>(world.tick()) + 1), toGo_(guide.tilesToGo(world.player().cell())),
      leastToGo_(toGo_), lastProgress_(world.tick()) {
    lookAhead();
}

Observation Attempt::observe() const {
    const Buttons landed = timeline_[static_cast<std::size_t>(std::max(0, world_.tick() - 1))];
    return perceive(world_, *guide_,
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
    if (!world_.running()) {
        return reward + (world_.outcome() == Outcome::Won ? kWinReward : -kDeathCost);
    }
    if (world_.player().onGround) {
        lookAhead();
    }
    return reward;
}

std::vector<Buttons> Attempt::inputs() const {
    return {timeline_.begin(), timeline_.begin() + world_.tick()};
}

void Attempt::press(int action, Random& random) {
    const int now = world_.tick();
    const int horizon = now + kMostTicksOff + 1;
    timeline_.resize(static_cast<std::size_t>(horizon), timeline_.back());
    const float error = timingError_ * (isFocused(action) ? kFocusPrecision : 1);
    const auto fromLanding = [&] {
        const int off =
            std::clamp(static_cast<int>(std::lround(random.normal() * error)), -kMostTicksOff, kMostTicksOff);
        return std::span(timeline_).subspan(static_cast<std::size_t>(std::max(settled_.tick(), now + off)));
    };
    // The two thumbs err independently.
    const Buttons wanted = buttonsFor(action, heading_);
    if (wanted.jump != intended_.jump) {
        for (Buttons& buttons : fromLanding()) {
            buttons.jump = wanted.jump;
        }
    }
    if (wanted.left != intended_.left || wanted.right != intended_.right || wanted.run != intended_.run) {
        for (Buttons& buttons : fromLanding()) {
            buttons = {.left = wanted.left, .right = wanted.right, .run = wanted.run, .jump = buttons.jump};
        }
    }
    intended_ = wanted;
}

void Attempt::advance() {
    const int until = world_.tick() + kTicksPerDecision;
    const auto playUntil = [this](World& world, int tick) {
        while (world.running() && world.tick() < tick) {
            world.step(timeline_[static_cast<std::size_t>(world.tick())]);
        }
    };
    playUntil(settled_, until - kMostTicksOff);
    world_ = settled_;
    playUntil(world_, until);
}

float Attempt::rewardProgress() {
    const float toGo = guide_->tilesToGo(world_.player().cell());
    const float gained = toGo_ - toGo;
    // Leaving the places that the guide knows, as by falling into a pit, is no measure of distance.
    if (std::abs(gained) > RouteGuide::kLost / 2) {
        toGo_ = std::min(toGo_, toGo);
        return 0;
    }
    toGo_ = toGo;
    if (toGo < leastToGo_ - 0.5F) {
        leastToGo_ = toGo;
        lastProgress_ = world_.tick();
    }
    return kRewardPerTile * std::clamp(gained, -8.0F, 8.0F);
}

void Attempt::lookAhead() {
    const Cell here = world_.player().cell();
    const std::vector<Cell> way = guide_->wayFrom(here, kFarWaypoint);
    const Cell exit = world_.course().ends().exit;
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

} // namespace triptych::levels
