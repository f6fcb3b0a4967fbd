#include "core/levels/player/simulation.h"

#include "core/levels/player/attempt.h"

#include <cmath>

namespace triptych::levels {
namespace {

/// A player who gets no further starts trying other things, is then counted as stuck whatever happens next, and
/// finally gives up. Dying while lost says nothing about how hard the level is.
constexpr int kRestlessTicks = kTicksPerSecond;
constexpr int kStuckTicks = 6 * kTicksPerSecond;
constexpr int kGiveUpTicks = 12 * kTicksPerSecond;
constexpr float kMostRestlessness = 0.06F;
constexpr int kMostRunsAtOnce = 128;

/// The best action. A restless player adds noise to the values, which shuffles the choices that are about equally
/// good and leaves the deadly ones alone.
int choose(ActionValues values, int ticksStalled, Random& random) {
    const float unease = static_cast<float>(ticksStalled - kRestlessTicks) / (2 * kTicksPerSecond);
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
    return attempt.ticksStalled() > kStuckTicks ? Fate::Stuck : Fate::Died;
}

class Tally {
public:
    explicit Tally(int columns) : focused_(static_cast<std::size_t>(columns)), visits_(focused_) {
        result_.deaths.resize(focused_.size());
    }

    void addDecision(int fromColumn, int toColumn, bool focused) {
        for (int column = std::min(fromColumn, toColumn); column <= std::max(fromColumn, toColumn); ++column) {
            visits_[static_cast<std::size_t>(column)] += 1;
            focused_[static_cast<std::size_t>(column)] += focused ? 1 : 0;
        }
    }

    void addRun(const Attempt& attempt) {
        const Player& player = attempt.world().player();
        result_.runs.push_back({.fate = fateOf(attempt), .end = player.position(), .inputs = attempt.inputs()});
        result_.deaths[static_cast<std::size_t>(player.cell().x)] += fateOf(attempt) == Fate::Died ? 1 : 0;
    }

    Simulation finish() {
        std::ranges::transform(focused_, visits_, std::back_inserter(result_.tension),
                               [](float focused, float visits) { return focused / std::max(1.0F, visits); });
        return std::move(result_);
    }

private:
    std::vector<float> focused_;
    std::vector<float> visits_;
    Simulation result_;
};

/// Plays attempts side by side, so that the policy sees them as one batch.
void playOut(std::vector<Attempt> attempts, const PlayerPolicy& policy, Random& random, Tally& tally, const Job& job) {
    std::vector<Observation> observations;
    const auto over = [](const Attempt& attempt) {
        return !attempt.world().running() || attempt.ticksStalled() > kGiveUpTicks;
    };
    while (!attempts.empty()) {
        job.throwIfCancelled();
        observations.clear();
        std::ranges::transform(attempts, std::back_inserter(observations), &Attempt::observe);
        const std::vector<ActionValues> values = policy.evaluate(observations);
        for (std::size_t index = 0; index < attempts.size(); ++index) {
            Attempt& attempt = attempts[index];
            const int action = choose(values[index], attempt.ticksStalled(), random);
            const int column = attempt.world().player().cell().x;
            attempt.act(action, random);
            if (attempt.ticksStalled() <= kStuckTicks) {
                tally.addDecision(column, attempt.world().player().cell().x, isFocused(action));
            }
            if (over(attempt)) {
                tally.addRun(attempt);
            }
        }
        std::erase_if(attempts, over);
    }
}

} // namespace

double Simulation::rateOf(Fate fate) const {
    return runs.empty()
               ? 0
               : static_cast<double>(std::ranges::count(runs, fate, &Run::fate)) / static_cast<double>(runs.size());
}

std::expected<Simulation, std::string> simulate(const Level& level, const PlayerPolicy& policy,
                                                const SimulationOptions& options, const Job& job) {
    const auto ends = findEnds(level);
    if (!ends) {
        return std::unexpected(ends.error());
    }
    const Course course(level, *ends);
    const RouteGuide guide(course, job);
    Random random(options.seed);
    Tally tally(level.tiles.width());
    for (int left = options.runs; left > 0; left -= kMostRunsAtOnce) {
        std::vector<Attempt> attempts;
        for (int run = 0; run < std::min(left, kMostRunsAtOnce); ++run) {
            // People do not all set off on the same tick, and so do not all meet the enemies in the same places.
            World world(course);
            for (int hesitation = random.between(1, kTicksPerSecond / 2); hesitation > 0; --hesitation) {
                world.step({});
            }
            attempts.emplace_back(world, guide, timingErrorOf(options.skill));
        }
        playOut(std::move(attempts), policy, random, tally, job);
    }
    Simulation simulation = tally.finish();
    if (level.movement != Movement{}) {
        simulation.warnings.emplace_back(
            "The simulated player learned the default movement, and misjudges jumps with this level's own.");
    }
    if (course.hasLadders()) {
        simulation.warnings.emplace_back(
            "The simulated player does not climb ladders. Where it must, it is counted as stuck.");
    }
    return simulation;
}

} // namespace triptych::levels
