#include "core/games/expansion/expand.h"

#include "core/games/expansion/first_mapping.h"
#include "core/games/expansion/matching.h"
#include "core/games/graph/units.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <algorithm>

namespace triptych::games {
namespace {

constexpr SearchOptions kInventingOptions{.mostSteps = 10, .patience = 4, .favourActors = true};
constexpr int kMostDraws = 16;
constexpr int kUsualClimbs = 2;
constexpr int kMostClimbs = 8;
constexpr float kGoodPromise = 0.9F;
constexpr float kGoodValue = 0.5F;
constexpr float kValueKept = 0.85F;
/// They are the first of those that any later check makes, so that it agrees.
constexpr int kFewAttempts = 3;

std::vector<SharedGraph> standardised(std::span<const SharedGraph> games) {
    std::vector<SharedGraph> sources;
    for (const SharedGraph& game : games) {
        if (game->nodes.empty()) {
            throw Error(game->name + " has no nodes to blend");
        }
        sources.push_back(std::make_shared<const GameGraph>(inStandardUnits(*game)));
    }
    if (sources.empty()) {
        throw Error("a blend needs at least one source game");
    }
    return sources;
}

std::string nameFor(std::span<const SharedGraph> sources) {
    std::vector<std::string> names;
    for (const SharedGraph& source : sources) {
        names.push_back(source->name.contains("×") ? '(' + source->name + ')' : source->name);
    }
    return join(names, " × ");
}

/// Samples a level of a blend, and lets the simulated player try it.
Expansion triedOut(std::vector<SearchStep> path, int attempts, const Job& job) {
    Expansion result{std::move(path)};
    const Blend& blend = result.path.back().blend;
    result.graph = Realiser(blend).graph();
    result.trial = sampleLevel(result.graph, 0, job, attempts);
    result.appraisal = appraiseByPlay(blend, result.graph, result.trial, job);
    return result;
}

/// The first of some mappings whose rules promise well, or else the most promising.
Blend promisingMapping(const std::vector<SharedGraph>& sources, const Yardstick& yardstick, Random& random) {
    Blend best;
    float bestPromise = -1;
    for (int draw = 0; draw < kMostDraws && bestPromise < kGoodPromise; ++draw) {
        Blend blend = inventMapping(sources, random);
        if (const float promise = yardstick.promiseOf(Realiser(blend).rulesAlone()); promise > bestPromise) {
            best = std::move(blend);
            bestPromise = promise;
        }
    }
    return best;
}

/// Play is too slow for every neighbour, so each climb goes by what the rules show and only its end is played. If that
/// is of poor value, another climb starts from a new mapping; more of them do while none has been playable.
Expansion inventAnew(const ExpansionRequest& request, Random& random, const Job& job) {
    const std::vector<SharedGraph> sources = standardised(request.sources);
    const bool weighsValue = request.taste.playability > 0;
    const Yardstick yardstick(sources);
    InventionHeuristic heuristic(sources, request.taste, job);
    Expansion best;
    for (int tried = 0; tried < (best.trial.playable ? kUsualClimbs : kMostClimbs); ++tried) {
        Blend start = weighsValue ? promisingMapping(sources, yardstick, random) : inventMapping(sources, random);
        start.name = nameFor(sources);
        Expansion result =
            triedOut(climb(std::move(start), heuristic, kInventingOptions, random, job), kFewAttempts, job);
        if (tried == 0 || std::pair(result.trial.playable, result.appraisal.value) >
                              std::pair(best.trial.playable, best.appraisal.value)) {
            best = std::move(result);
        }
        if (!weighsValue || best.appraisal.value >= kGoodValue) {
            break;
        }
    }
    return best;
}

/// While the end of the climb plays clearly worse than the blend that it set out from, its later half is given up.
Expansion inventOnward(const ExpansionRequest& request, Random& random, const Job& job) {
    InventionHeuristic heuristic(request.start->sources, request.taste, job);
    std::vector<SearchStep> path = climb(*request.start, heuristic, kInventingOptions, random, job);
    const float least =
        request.taste.playability > 0 ? kValueKept * triedOut({path.front()}, kFewAttempts, job).appraisal.value : 0;
    for (;; path.resize((path.size() + 1) / 2)) {
        if (Expansion result = triedOut(path, kFewAttempts, job); result.appraisal.value >= least || path.size() == 1) {
            return result;
        }
    }
}

Expansion invent(const ExpansionRequest& request, Random& random, const Job& job, const StepListener& listener) {
    Expansion result = request.start ? inventOnward(request, random, job) : inventAnew(request, random, job);
    if (listener) {
        std::ranges::for_each(result.path, listener);
    }
    return result.trial.playable ? result : triedOut(std::move(result.path), kUsualAttempts, job);
}

std::vector<SearchStep> match(const ExpansionRequest& request, Random& random, const Job& job,
                              const StepListener& listener) {
    GameGraph goal = halfOf(inStandardUnits(*request.goal), request.given);
    if (goal.edgeCount() == 0) {
        throw Error(goal.name +
                    (request.given == Half::Rules ? " has no rules to match" : " has no level model to match"));
    }
    if (goal.player() == kNoNode) {
        goal.nodes.insert(goal.nodes.end(), {.role = Role::Player});
    }

    Blend start = request.start ? *request.start
                                : mapOnto(goal, request.given, standardised(request.sources), kMatchingOptions, random);
    if (!request.start) {
        start.name = nameFor(start.sources) + ", like " + goal.name;
    }
    MatchHeuristic heuristic(goal, request.given);
    return climb(std::move(start), heuristic, kMatchingOptions, random, job, listener);
}

} // namespace

Expansion expand(const ExpansionRequest& request, const Job& job, const StepListener& listener) {
    Random random(request.seed);
    const Job searching = job.part(0, 0.9);
    Expansion result = request.goal ? triedOut(match(request, random, searching, listener), kUsualAttempts, job)
                                    : invent(request, random, searching, listener);
    result.novelty = noveltyOf(result.graph, result.path.back().blend.sources);
    result.appraisal.novelty = stretchedNovelty(result.novelty);
    return result;
}

} // namespace triptych::games
