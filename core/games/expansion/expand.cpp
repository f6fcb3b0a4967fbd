#include "core/games/expansion/expand.h"

#include "core/games/expansion/matching.h"
#include "core/games/graph/units.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <algorithm>

namespace triptych::games {
namespace {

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

/// Draws mappings until one is a sound game, or settles for the last.
Blend soundMapping(const std::vector<SharedGraph>& sources, const Taste& taste, Random& random, const Job& job) {
    constexpr int kMostDraws = 12;
    Blend blend = inventMapping(sources, random);
    for (int draw = 1; taste.playability > 0 && draw < kMostDraws && !isSoundGame(blend, job); ++draw) {
        blend = inventMapping(sources, random);
    }
    return blend;
}

std::vector<SearchStep> invent(const ExpansionRequest& request, Random& random, const Job& job,
                               const StepListener& listener) {
    Blend start =
        request.start ? *request.start : soundMapping(standardised(request.sources), request.taste, random, job);
    if (!request.start) {
        start.name = nameFor(start.sources);
    }
    InventionHeuristic heuristic(start.sources, request.taste, job);
    return climb(std::move(start), heuristic, {.mostSteps = 10, .patience = 2, .favourActors = true}, random, job,
                 listener);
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
    Expansion result{request.goal ? match(request, random, searching, listener)
                                  : invent(request, random, searching, listener)};
    const Blend& blend = result.path.back().blend;
    result.graph = Realiser(blend).graph();
    result.trial = sampleLevel(result.graph, 0, job);
    result.novelty = noveltyOf(result.graph, blend.sources);
    result.appraisal = appraise(blend, result.graph, result.trial, job);
    return result;
}

} // namespace triptych::games
