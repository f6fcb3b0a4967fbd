#include "core/play/player/route_follower.h"

#include <cmath>
#include <ranges>

namespace triptych::play {
namespace {

using Plan = std::vector<Buttons>;

constexpr Buttons kTimed = kJump | kAction;
/// How long after a press the player sees how it went, and can steer anew.
constexpr int kReactionBeats = 7;
constexpr int kLongestFlightBeats = 4 * kBeatsPerSecond;
/// It focuses where a press may be off by fewer standard deviations than this.
constexpr float kComfortableMargin = 1.5F;
/// Tiles by which a mistimed jump may land short of the planned one, and still count as having worked.
constexpr float kTolerableLoss = 3;
constexpr auto kPauses = std::to_array({15, 30, 60, 100});
constexpr int kMostSetbacks = 12;
constexpr int kMostPlansForALeg = 100;
/// While it waits for a platform, it only glances at the way in between.
constexpr int kHardLookEvery = 15;

class Follower {
public:
    Follower(const Itinerary& itinerary, Journey journey, float timingError, Tally& tally)
        : itinerary_(&itinerary), world_(std::move(journey.world)), inputs_(std::move(journey.inputs)),
          error_(timingError * world_->arena().ticksPerBeat()), random_(journey.random), tally_(&tally),
          leg_(journey.leg) {}

    Journey run(int untilLeg, const Job& job) && {
        while (world_->running() && leg_ < untilLeg && setbacks_ <= kMostSetbacks && ++plans_ <= kMostPlansForALeg) {
            job.throwIfCancelled();
            const Hero hero = world_->hero();
            const bool hasFooting = hero.onGround || canStop(*world_);
            const bool mayWait = world_->rewardsWaiting() && plans_ < kMostPlansForALeg - kHardLookEvery;
            if (itinerary_->isAtEndOf(leg_, *world_)) {
                ++leg_;
                plans_ = 0;
            } else if (const auto plan = planWithin(hasFooting && (!mayWait || plans_ % kHardLookEvery == 0))) {
                carryOut(*plan);
            } else if (!hasFooting) {
                comeDown();
            } else if (mayWait) {
                pause();
            } else if (!fallBack()) {
                break;
            }
        }
        return {std::move(world_), std::move(inputs_), leg_, random_};
    }

private:
    /// What is left of the last plan serves for as long as it still works.
    std::optional<Plan> planWithin(bool thinksHard) const {
        const auto imagined = world_->clone();
        imagined->replay(rest_);
        if (!rest_.empty() &&
            (imagined->outcome() == Outcome::Won || (imagined->running() && itinerary_->isAtEndOf(leg_, *imagined)))) {
            return rest_;
        }
        return itinerary_->plan(leg_, *world_, thinksHard);
    }

    /// Plays a plan up to a moment after its first timed press.
    void carryOut(const Plan& plan) {
        const int press = firstPressIn(plan);
        if (press == std::ssize(plan)) {
            play(plan, press, press);
            return;
        }
        const auto [earliest, latest] = windowOf(plan, press);
        const bool focused = static_cast<float>(latest - earliest + 1) < 2 * kComfortableMargin * error_;
        if (focused && waitsForBetter(latest - earliest)) {
            return;
        }
        const double aim = (std::max(earliest, -press) + latest) / 2.0;
        const int most = world_->arena().ticksIn(kMostBeatsOff);
        const auto off =
            static_cast<int>(std::lround(aim + (random_.normal() * error_ * (focused ? kFocusPrecision : 1))));
        const int shift = std::clamp(off, -std::min(most, press), most);
        const int end = press + shift + world_->arena().ticksIn(kReactionBeats);
        play(shifted(plan, press, shift), end, focused ? press + shift : end);
    }

    int firstPressIn(const Plan& plan) const {
        Buttons held = inputs_.empty() ? 0 : inputs_.back();
        const auto press =
            std::ranges::find_if(plan, [&](Buttons now) { return (now & ~std::exchange(held, now) & kTimed) != 0; });
        return static_cast<int>(press - plan.begin());
    }

    /// Near something that moves, it stops and waits if a jump will be easier in a while.
    bool waitsForBetter(int window) {
        if (!world_->rewardsWaiting() || !canStop(*world_)) {
            return false;
        }
        const auto imagined = world_->clone();
        Plan pause;
        for (const int beats : kPauses) {
            while (imagined->running() && std::ssize(pause) < imagined->arena().ticksIn(beats)) {
                imagined->step(pause.emplace_back(brakesOf(*imagined)));
            }
            const auto then = imagined->running() ? itinerary_->plan(leg_, *imagined, false) : std::nullopt;
            if (!then) {
                continue;
            }
            Plan plan = pause;
            plan.append_range(*then);
            const int press = firstPressIn(plan);
            const auto [earliest, latest] =
                press < std::ssize(plan) ? windowOf(plan, press) : std::pair(0, 2 * window + 2);
            if (latest - earliest > window + 1) {
                play(plan, std::ssize(pause), std::ssize(pause));
                return true;
            }
        }
        return false;
    }

    static Plan shifted(Plan plan, int press, int ticks) {
        const Buttons before = press > 0 ? plan[press - 1] : plan[0] & ~kTimed;
        plan.erase(plan.begin() + press + std::min(0, ticks), plan.begin() + press);
        plan.insert(plan.begin() + press + std::min(0, ticks), std::max(0, ticks), before);
        return plan;
    }

    /// By how many ticks a press could come early or late, and still work.
    std::pair<int, int> windowOf(const Plan& plan, int press) const {
        const auto landing = [&](int shift) {
            const auto imagined = world_->clone();
            const Plan tried = shifted(plan, press, shift);
            const int longest = press + imagined->arena().ticksIn(kLongestFlightBeats);
            for (int tick = 0;
                 tick < longest && imagined->running() && (tick <= press + shift || !imagined->hero().onGround);
                 ++tick) {
                imagined->step(tried[std::min<std::size_t>(tick, tried.size() - 1)]);
            }
            if (!imagined->running()) {
                return imagined->outcome() == Outcome::Won ? 0 : 2 * RouteGuide::kLost;
            }
            return itinerary_->guideOf(leg_).tilesToGo(imagined->hero().cell());
        };
        const float worst = landing(0) + kTolerableLoss;
        const int most = world_->arena().ticksIn(kMostBeatsOff);
        std::pair window{0, 0};
        while (window.first > -std::min(most, press) && landing(window.first - 1) <= worst) {
            --window.first;
        }
        while (window.second < most && landing(window.second + 1) <= worst) {
            ++window.second;
        }
        // A press cannot come before the player has thought of it, so that side holds no risk.
        return {window.first == -press ? -most : window.first, window.second};
    }

    /// Plays so many ticks of a plan, focused from one of them on, and keeps the rest.
    void play(const Plan& plan, int ticks, int focusFrom) {
        int tick = 0;
        for (; tick < std::min<int>(ticks, std::ssize(plan)) && world_->running(); ++tick) {
            const int column = world_->hero().cell().x;
            world_->step(inputs_.emplace_back(plan[tick]));
            tally_->addDecision(column, world_->hero().cell().x, tick >= focusFrom);
        }
        rest_.assign(plan.begin() + tick, plan.end());
    }

    void pause() {
        for (int tick = 0; tick < world_->arena().ticksIn(kReactionBeats) && world_->running(); ++tick) {
            play({brakesOf(*world_)}, 1, 1);
        }
    }

    /// With no way seen from mid-air, it goes on as it meant to.
    void comeDown() {
        const int ticks = world_->arena().ticksIn(kReactionBeats);
        Plan plan = rest_;
        plan.resize(std::max<std::size_t>(plan.size(), ticks), inputs_.empty() ? 0 : inputs_.back() & ~kTimed);
        play(plan, ticks, ticks);
    }

    /// Takes up the route again at the leg whose end is nearest.
    bool fallBack() {
        ++setbacks_;
        std::vector<std::pair<float, int>> byDistance;
        for (int leg = 0; leg < itinerary_->legCount(); ++leg) {
            const float tiles = itinerary_->guideOf(leg).tilesToGo(world_->hero().cell());
            if (leg != leg_ && leg <= leg_ + 1 && tiles < RouteGuide::kLost && !itinerary_->isAtEndOf(leg, *world_)) {
                byDistance.emplace_back(tiles, leg);
            }
        }
        std::ranges::sort(byDistance);
        for (const auto& [tiles, leg] : byDistance | std::views::take(3)) {
            if (const auto plan = itinerary_->plan(leg, *world_, true)) {
                std::tie(leg_, rest_, plans_) = std::tuple(leg, *plan, 0);
                return true;
            }
        }
        return false;
    }

    const Itinerary* itinerary_;
    std::unique_ptr<Simulation> world_;
    Plan inputs_;
    Plan rest_;
    float error_; // In ticks.
    Random random_;
    Tally* tally_;
    int leg_;
    int plans_ = 0;
    int setbacks_ = 0;
};

} // namespace

bool followLegs(const Itinerary& itinerary, int untilLeg, float timingError, Journey& journey, Tally& tally,
                const Job& job) {
    journey = Follower(itinerary, std::move(journey), timingError, tally).run(untilLeg, job);
    return journey.world->running() && journey.leg >= untilLeg;
}

Playtest followRoute(const Arena& arena, std::span<const Buttons> route, const PlaytestOptions& options,
                     const Job& job) {
    const Itinerary itinerary(arena, route, job);
    Random random(options.seed);
    Tally tally(arena.surfaces().width());
    for (int run = 0; run < options.runs; ++run) {
        Journey journey = setOff(arena, random.fork());
        followLegs(itinerary, itinerary.legCount(), options.error(), journey, tally, job);
        tally.addRun(*journey.world, std::move(journey.inputs), journey.world->tick());
    }
    return tally.finish();
}

} // namespace triptych::play
