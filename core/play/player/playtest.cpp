#include "core/play/player/playtest.h"

#include "core/play/player/attempt.h"
#include "core/play/player/route_follower.h"
#include "core/play/solver.h"

#include <cmath>

namespace triptych::play {
namespace {

/// A player who gets no further starts trying other things, is then counted as stuck whatever happens next, and
/// finally gives up. Dying while lost says nothing about how hard the level is.
constexpr int kRestlessBeats = kBeatsPerSecond;
constexpr int kStuckBeats = 6 * kBeatsPerSecond;
constexpr int kGiveUpBeats = 12 * kBeatsPerSecond;
/// Where the script may help, it does so sooner.
constexpr int kHelpBeats = 3 * kBeatsPerSecond;
/// The script takes over so many tiles before the end of a stretch, and must get so many further than the network did.
constexpr float kHandOverTiles = 6;
constexpr float kLeastHelpTiles = 2;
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

std::vector<Buttons> routeFor(const Arena& arena, const PlaytestOptions& options, const Job& job) {
    return options.route ? *options.route : solve(arena, Thoroughness::Full, job).inputs;
}

/// Plays runs side by side, so that the policy sees them as one batch.
class Session {
public:
    Session(const Arena& arena, const PlaytestOptions& options, const Job& job)
        : arena_(&arena), options_(&options), job_(&job), guide_(arena, job), tally_(arena.surfaces().width()),
          keepsToStretches_(options.pilot == Pilot::Both && arena.extras().areUnfamiliar) {}

    void play(int runs, const PlayerPolicy& policy, Random& random) {
        std::vector<Player> players(runs);
        for (Player& player : players) {
            player.journey = setOff(*arena_, random.fork());
            handToNetwork(player);
        }
        std::vector<Observation> observations;
        for (dropFinished(players); !players.empty(); dropFinished(players)) {
            job_->throwIfCancelled();
            observations.clear();
            for (const Player& player : players) {
                observations.push_back(player.attempt->observe());
            }
            const std::vector<ActionValues> values = policy.evaluate(observations);
            for (std::size_t index = 0; index < players.size(); ++index) {
                act(players[index], values[index]);
            }
        }
    }

    Playtest finish() { return tally_.finish(); }

private:
    struct Player {
        Journey journey;
        std::optional<Attempt> attempt; ///< The network's present turn. Empty once the run is over.
        const Itinerary::Stretch* stretch = nullptr;
        int scriptedTicks = 0;
    };

    static void dropFinished(std::vector<Player>& players) {
        std::erase_if(players, [](const Player& player) { return !player.attempt; });
    }

    const RouteGuide& guideOf(const Player& player) const {
        return player.stretch != nullptr ? player.stretch->guide : guide_;
    }

    const Itinerary& itinerary() {
        if (!itinerary_) {
            itinerary_.emplace(*arena_, routeFor(*arena_, *options_, *job_), *job_);
        }
        return *itinerary_;
    }

    void act(Player& player, const ActionValues& values) {
        Attempt& attempt = *player.attempt;
        const int action = choose(values, attempt.beatsStalled(), player.journey.random);
        const int column = attempt.world().hero().cell().x;
        attempt.act(action, player.journey.random);
        const Simulation& world = attempt.world();
        const bool lost = attempt.beatsStalled() > kStuckBeats;
        if (!lost) {
            tally_.addDecision(column, world.hero().cell().x, isFocused(action));
        }
        if (!world.running() || attempt.beatsStalled() > kGiveUpBeats) {
            tally_.addRun(world, attempt.inputs(), player.scriptedTicks, lost);
            player.attempt.reset();
            return;
        }
        const bool needsHelp = options_->pilot == Pilot::Both && attempt.beatsStalled() > kHelpBeats;
        const bool arrives = player.stretch != nullptr && !itinerary().endsAtExit(player.stretch->last) &&
                             player.stretch->guide.tilesToGo(world.hero().cell()) <= kHandOverTiles;
        if ((needsHelp || arrives) && canStop(world)) {
            handToScript(player);
        }
    }

    /// The script plays the first leg that ends nearer the goal than the player is.
    void handToScript(Player& player) {
        Journey& journey = player.journey;
        journey.world = player.attempt->world().clone();
        journey.inputs = player.attempt->inputs();
        const RouteGuide& guide = guideOf(player);
        const float toGo = guide.tilesToGo(journey.world->hero().cell()) - kLeastHelpTiles;
        const int last = player.stretch != nullptr ? player.stretch->last : itinerary().legCount() - 1;
        while (journey.leg < last && guide.tilesToGo(itinerary().endOf(journey.leg)) >= toGo) {
            ++journey.leg;
        }
        if (followUntil(journey.leg + 1, player)) {
            handToNetwork(player);
        }
    }

    void handToNetwork(Player& player) {
        if (keepsToStretches_) {
            player.stretch = itinerary().stretchFrom(player.journey.leg);
            if (!followUntil(player.stretch != nullptr ? player.stretch->first : itinerary().legCount() + 1, player)) {
                return;
            }
        }
        player.attempt.emplace(*player.journey.world, guideOf(player), options_->error(), player.journey.inputs);
    }

    /// Ends the run unless the script gets to that leg.
    bool followUntil(int leg, Player& player) {
        Journey& journey = player.journey;
        const int before = journey.world->tick();
        const int legs = itinerary().legCount();
        const bool goesOn =
            followLegs(itinerary(), std::min(leg, legs), options_->error(), journey, tally_, *job_) && leg <= legs;
        player.scriptedTicks += journey.world->tick() - before;
        if (!goesOn) {
            tally_.addRun(*journey.world, std::move(journey.inputs), player.scriptedTicks);
            player.attempt.reset();
        }
        return goesOn;
    }

    const Arena* arena_;
    const PlaytestOptions* options_;
    const Job* job_;
    RouteGuide guide_;
    std::optional<Itinerary> itinerary_;
    Tally tally_;
    bool keepsToStretches_; // The network knows only running and jumping, and the level has more.
};

} // namespace

float timingErrorOf(Skill skill) {
    constexpr std::array kErrors{4.5F, 3.25F, 0.4F}; // The average player clears as often as people do.
    return kErrors[std::to_underlying(skill)];
}

double Playtest::rateOf(Fate fate) const {
    return runs.empty()
               ? 0
               : static_cast<double>(std::ranges::count(runs, fate, &Run::fate)) / static_cast<double>(runs.size());
}

double Playtest::scriptedShare() const {
    double scripted = 0;
    double all = 0;
    for (const Run& run : runs) {
        scripted += run.scriptedTicks;
        all += static_cast<double>(run.inputs.size());
    }
    return scripted / std::max(1.0, all);
}

Journey setOff(const Arena& arena, Random random) {
    auto world = arena.begin();
    world->hold({}, arena.ticksIn(random.between(1, kBeatsPerSecond / 2)));
    std::vector<Buttons> inputs(world->tick());
    return {.world = std::move(world), .inputs = std::move(inputs), .random = random};
}

Playtest playtest(const Arena& arena, const PlayerPolicy& policy, const PlaytestOptions& options, const Job& job) {
    if (options.pilot == Pilot::Scripted) {
        return followRoute(arena, routeFor(arena, options, job), options, job);
    }
    Session session(arena, options, job);
    Random random(options.seed);
    for (int left = options.runs; left > 0; left -= kMostRunsAtOnce) {
        session.play(std::min(left, kMostRunsAtOnce), policy, random);
    }
    return session.finish();
}

} // namespace triptych::play
