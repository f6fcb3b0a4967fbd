#include "core/play/player/playtest.h"

#include "core/play/player/attempt.h"
#include "core/play/player/tally.h"

#include <cmath>

namespace triptych::play {
namespace {

/// A player who gets no further starts trying other things, is then counted as stuck whatever happens next, and
/// finally gives up. Dying while lost says nothing about how hard the level is.
constexpr int kRestlessBeats = kBeatsPerSecond;
constexpr int kStuckBeats = 6 * kBeatsPerSecond;
constexpr int kGiveUpBeats = 12 * kBeatsPerSecond;
constexpr float kMostRestlessness = 0.06F;
constexpr int kMostRunsAtOnce = 128;

/// The best action. A restless player adds noise to the values, which shuffles the choices that are about equally
/// good and leaves the deadly ones alone.
int choose(ActionValues values, int beatsStalled, Random& random) {
    const float unease = static_cast<float>(beatsStalled - kRestlessBeats) / (2 * kBeatsPerSecond);
    if (unease > 0) {
        for (std::size_t move = 0; move < kMoveCount; ++move) {
            const float whim = kMostRestlessness * std::min(1.0F, unease) * static_cast<float>(random.normal());
            values[move] += whim;
            values[move + kMoveCount] += whim;
        }
    }
    return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

Fate fateOf(const Attempt& attempt) {
    if (attempt.world().outcome() == Outcome::Won) {
        return Fate::Cleared;
    }
    return attempt.beatsStalled() > kStuckBeats ? Fate::Stuck : Fate::Died;
}

/// Plays attempts side by side, so that the policy sees them as one batch.
void playOut(std::vector<Attempt> attempts, const PlayerPolicy& policy, Random& random, Tally& tally, const Job& job) {
    std::vector<Observation> observations;
    const auto over = [](const Attempt& attempt) {
        return !attempt.world().running() || attempt.beatsStalled() > kGiveUpBeats;
    };
    while (!attempts.empty()) {
        job.throwIfCancelled();
        observations.clear();
        std::ranges::transform(attempts, std::back_inserter(observations), &Attempt::observe);
        const std::vector<ActionValues> values = policy.evaluate(observations);
        for (std::size_t index = 0; index < attempts.size(); ++index) {
            Attempt& attempt = attempts[index];
            const int action = choose(values[index], attempt.beatsStalled(), random);
            const int column = attempt.world().hero().cell().x;
            attempt.act(action, random);
            if (attempt.beatsStalled() <= kStuckBeats) {
                tally.addDecision(column, attempt.world().hero().cell().x, isFocused(action));
            }
            if (over(attempt)) {
                tally.addRun({fateOf(attempt), attempt.world().hero().position(), attempt.inputs()});
            }
        }
        std::erase_if(attempts, over);
    }
}

} // namespace

double Playtest::rateOf(Fate fate) const {
    return runs.empty()
               ? 0
               : static_cast<double>(std::ranges::count(runs, fate, &Run::fate)) / static_cast<double>(runs.size());
}

std::unique_ptr<Simulation> setOff(const Arena& arena, int beats) {
    auto world = arena.begin();
    world->hold({}, arena.ticksIn(beats));
    return world;
}

Playtest playtest(const Arena& arena, const PlayerPolicy& policy, const PlaytestOptions& options, const Job& job) {
    const RouteGuide guide(arena, job);
    Random random(options.seed);
    Tally tally(arena.surfaces().width());
    for (int left = options.runs; left > 0; left -= kMostRunsAtOnce) {
        std::vector<Attempt> attempts;
        while (std::ssize(attempts) < std::min(left, kMostRunsAtOnce)) {
            attempts.emplace_back(*setOff(arena, random.between(1, kBeatsPerSecond / 2)), guide,
                                  timingErrorOf(options.skill));
        }
        playOut(std::move(attempts), policy, random, tally, job);
    }
    return tally.finish();
}

} // namespace triptych::play
