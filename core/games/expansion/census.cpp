#include "core/games/expansion/census.h"

#include "core/common/mapped.h"
#include "core/games/expansion/expand.h"
#include "core/games/graph/mechanics.h"
#include "core/games/level_model/rehearsal.h"

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

constexpr auto kStages = std::to_array<std::string_view>(
    {"first mapping", "unfiltered search", "filtered search", "even mix", "chunks only"});

bool isRunningOrJumping(std::string_view mechanic) {
    return mechanic == "run" || mechanic == "sprint" || mechanic.ends_with("jump");
}

Headcount headcountOf(const Blend& blend, const GameGraph& game, std::uint64_t seed, const Job& job) {
    const auto one = [](bool holds) { return holds ? 1 : 0; };
    const std::vector<Heritage> parents = heritageOf(blend, game);
    const auto hasOfEachParent = [&](const MechanicNames& names) {
        return one(std::ranges::all_of(parents, [&](const Heritage& parent) {
            return std::ranges::find_first_of(parent.kept, names) != parent.kept.end();
        }));
    };
    Trial trial = sampleLevel(game, seed, job, 1);
    Headcount count{.blends = 1,
                    .firstLevel = one(trial.playable),
                    .harmful = one(!harmfulThings(game).empty()),
                    .inherits = hasOfEachParent(mechanicNamesOf(game))};
    if (!trial.playable) {
        trial = sampleLevel(game, seed, job);
    }
    if (trial.playable) {
        const Rehearsal rehearsal = rehearse(game, trial, job);
        count.anyLevel = 1;
        count.dangerous = one(!dangersIn(game, trial.level).empty());
        count.usesBoth = hasOfEachParent(usesOf(game, trial));
        count.needsMove = one(std::ranges::any_of(mechanicsOf(game), [&](const Mechanic& mechanic) {
            return !isRunningOrJumping(mechanic.name) && isNeeded(game, trial, mechanic);
        }));
        count.trivial = one(rehearsal.mindlessRate > 0.5F);
        count.hopeless = one(rehearsal.deaths > 2);
    }
    return count;
}

Blend evenMixOf(std::vector<SharedGraph> sources) {
    Blend blend{.sources = std::move(sources), .nodes = {{.role = Role::Player}}};
    for (int game = 0; game < std::ssize(blend.sources); ++game) {
        for (NodeId id = 0; id < blend.sources[game]->nodeCount(); ++id) {
            const Role role = blend.sources[game]->nodes[id].role;
            (role == Role::Player ? blend.nodes.front() : blend.nodes.emplace_back(role)).terms.push_back({game, id});
        }
    }
    return blend;
}

/// In the order of kStages.
std::array<Headcount, kStages.size()> headcountsFor(ExpansionRequest request, const Job& job) {
    const std::uint64_t fresh = request.seed + 1; // The search samples from 0.
    const auto judged = [&](const Blend& blend) { return headcountOf(blend, Realiser(blend).graph(), fresh, job); };
    Expansion filtered = expand(request, job.part(0, 0.5));
    const Blend& usual = filtered.path.back().blend;
    filtered.graph.levelRows = 0;
    request.taste.playability = 0;
    const std::vector<SearchStep> unfiltered = expand(request, job.part(0.5, 1)).path;
    return {judged(unfiltered.front().blend), judged(unfiltered.back().blend), judged(usual),
            judged(evenMixOf(usual.sources)), headcountOf(usual, filtered.graph, fresh, job)};
}

} // namespace

Headcount& Headcount::operator+=(const Headcount& other) {
    for (const auto count : {&Headcount::blends, &Headcount::firstLevel, &Headcount::anyLevel, &Headcount::harmful,
                             &Headcount::inherits, &Headcount::dangerous, &Headcount::usesBoth, &Headcount::needsMove,
                             &Headcount::trivial, &Headcount::hopeless}) {
        this->*count += other.*count;
    }
    return *this;
}

std::vector<CensusRow> takeCensus(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                  const Job& job) {
    std::vector<CensusRow> rows = mapped(kStages, [](std::string_view stage) { return CensusRow{stage}; });
    const auto total = static_cast<double>(games.size() * (games.size() - 1) * seeds) / 2;
    for (std::size_t first = 0; first < games.size(); ++first) {
        for (const SharedGraph& second : games.subspan(first + 1)) {
            for (CensusRow& row : rows) {
                row.pairs.emplace_back(games[first]->name + " × " + second->name, Headcount{});
            }
            for (int seed = 0; seed < seeds; ++seed) {
                const int done = rows.front().all.blends;
                const auto counts = headcountsFor({.sources = {games[first], second}, .seed = firstSeed + seed},
                                                  job.part(done / total, (done + 1) / total));
                for (auto [row, count] : std::views::zip(rows, counts)) {
                    row.all += count;
                    row.pairs.back().second += count;
                }
            }
        }
    }
    return rows;
}

} // namespace triptych::games
