#include "app/bench/groups.h"
#include "app/bench/inputs.h"
#include "core/common/mapped.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/generate/generator.h"
#include "core/levels/project/listing.h"
#include "models/rating/rating_model.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

using namespace levels;

constexpr int kExamples = 5;
constexpr int kProposals = 4;

/// Five levels of each game that the user named, or else of the usual ones.
std::vector<std::vector<Map>> exampleSets(const Bench& bench) {
    if (bench.maps.empty()) {
        return {mapped(sampleLevels(bench) | std::views::take(kExamples), mapFromLevel)};
    }
    return mapped(bench.maps, [](const std::filesystem::path& game) {
        return mapped(listLevels(game).levels | std::views::take(kExamples),
                      [](const ListedLevel& listed) { return openMap(listed.file, {.part = listed.part}).map; });
    });
}

} // namespace

void benchGenerator(const Bench& bench) {
    const RatingModel model(RatingModel::shippedWeights(), bench.device);
    Row learning{.name = "generator-learning", .work = "Learning from five levels", .targets = {{Figure::Worst, 5000}}};
    Row whole{
        .name = "generator-new", .work = "Four new levels, solved and rated", .targets = {{Figure::Median, 1000}}};
    Row part{.name = "generator-fill",
             .work = "Learning, and four harder versions of the middle third of a level",
             .targets = {{Figure::Median, 1000}}};
    for (const std::vector<Map>& examples : exampleSets(bench)) {
        for (std::uint64_t run = 0; std::cmp_less(run, bench.repeats(5)); ++run) {
            std::optional<Generator> generator;
            Wish wish{.count = kProposals, .seed = bench.seed + run};
            learning.samples.add(millisecondsFor([&] { generator.emplace(examples, NewLevel{}); }));
            whole.samples.add(millisecondsFor([&] { std::ignore = generator->propose(wish, model); }));
            const Map& first = examples.front();
            const Refill middle{{first.width / 3, 0, first.width / 3, first.height}};
            wish.goal = ShiftScore{Aspect::Difficulty, 1};
            part.samples.add(millisecondsFor([&] { std::ignore = Generator(examples, middle).propose(wish, model); }));
        }
    }
    for (const Row& row : {learning, whole, part}) {
        bench.report(row);
    }
}

} // namespace triptych::bench
