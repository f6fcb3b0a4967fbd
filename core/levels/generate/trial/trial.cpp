#include "core/levels/generate/trial/trial.h"

#include "core/common/mapped.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/generate/generator.h"
#include "core/levels/generate/trial/baselines.h"
#include "core/levels/map/roles.h"
#include "core/levels/suggest/aim.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::levels::generate {
namespace {

constexpr std::size_t kExamples = 5;
constexpr int kShown = 4;

/// Five examples of a source, and the rest of it.
struct ExampleSet {
    const Source* source;
    std::vector<Map> examples;
    std::vector<Map> others;
    std::vector<TileGrid> tiles;
};

std::vector<ExampleSet> setsOf(std::span<const Source> sources, const TrialOptions& options) {
    std::vector<ExampleSet> sets;
    for (const Source& source : sources) {
        std::vector<Map> levels = source.levels;
        Random(options.seed).shuffle(levels);
        const auto taken = static_cast<std::ptrdiff_t>(std::min(kExamples, levels.size()));
        for (int index = 0; index < options.sets; ++index) {
            ExampleSet set{&source, {levels.begin(), levels.begin() + taken}, {levels.begin() + taken, levels.end()}};
            set.tiles = mapped(set.examples, [](const Map& map) { return flatten(map).tiles; });
            sets.push_back(std::move(set));
            // A small source has the same examples again, with another in front.
            std::ranges::rotate(levels, levels.begin() + (levels.size() >= 2 * kExamples ? taken : 1));
        }
    }
    return sets;
}

/// The means of some figures, by subject, in the order in which those first come.
class Tally {
public:
    void add(const std::string& subject, const std::string& figure, double value) {
        if (!std::ranges::contains(order_, std::pair(subject, figure))) {
            order_.emplace_back(subject, figure);
        }
        values_[{subject, figure}].push_back(value);
    }

    void report(const std::string& section, const Report& report) const {
        std::vector<Finding> findings;
        for (const auto& key : order_) {
            const std::vector<double>& values = values_.at(key);
            if (!std::ranges::contains(findings, key.first, &Finding::subject)) {
                findings.push_back({section, key.first, {{"count", static_cast<double>(values.size())}}});
            }
            std::ranges::find(findings, key.first, &Finding::subject)
                ->figures.emplace_back(key.second, std::ranges::fold_left(values, 0.0, std::plus{}) /
                                                       static_cast<double>(values.size()));
        }
        std::ranges::for_each(findings, report);
    }

private:
    std::vector<std::pair<std::string, std::string>> order_;
    std::map<std::pair<std::string, std::string>, std::vector<double>> values_;
};

class Comparison {
public:
    Comparison(const std::vector<ExampleSet>& sets, const ExampleSet& own, std::array<Tally*, 2> tallies,
               const Job& job)
        : own_(&own), patterns_(own.tiles), copies_(own.tiles),
          terrainCopies_(mapped(own.examples, [](const Map& map) { return terrainOf(flatten(map)); })),
          breaks_(own.examples), tallies_(tallies), job_(&job) {
        for (const ExampleSet& set : sets) {
            if (set.source != own.source) {
                rivals_.emplace_back(set.tiles);
            }
        }
    }

    void judge(const std::string& method, const Map& map) const {
        const Level level = flatten(map);
        const Patterns patterns(std::span(&level.tiles, 1));
        const double divergence = patterns.divergenceFrom(patterns_);
        const auto further = std::ranges::count_if(
            rivals_, [&](const Patterns& rival) { return patterns.divergenceFrom(rival) > divergence; });
        const BreakFinder::Breaks breaks = breaks_.breaksIn(map);
        const bool isPlayable = solve(level, Thoroughness::Full, *job_).beatable == Beatable::Yes;
        for (Tally* tally : tallies_) {
            tally->add(method, "playable", isPlayable ? 1 : 0);
            if (!rivals_.empty()) {
                tally->add(method, "nearer_own", static_cast<double>(further) / static_cast<double>(rivals_.size()));
            }
            tally->add(method, "divergence", divergence);
            tally->add(method, "copied", copies_.copiedShare(level.tiles));
            tally->add(method, "copied_terrain", terrainCopies_.copiedShare(terrainOf(level)));
            tally->add(method, "broken_pipes", breaks.pipes > 0 ? 1 : 0);
            tally->add(method, "broken_slopes", breaks.slopes > 0 ? 1 : 0);
            tally->add(method, "broken_objects", breaks.objects > 0 ? 1 : 0);
        }
    }

    void judgeGenerator(int count, const LevelRater& rater, Random& random) const {
        const Generator generator(own_->examples, NewLevel{}, *job_);
        for (int index = 0; index < count; ++index) {
            judge("Generator, as drawn", generator.draw(random, *job_));
        }
        for (int asked = 0; asked < count; asked += kShown) {
            for (const Suggestion& shown :
                 generator.propose({.count = std::min(kShown, count - asked), .seed = random.next()}, rater, *job_)) {
                judge("Generator, as shown", shown.map);
            }
        }
    }

    void judgeBaselines(int count, Random& random) const {
        const Map& first = own_->examples.front();
        const std::vector<TileGrid> plain = mapped(own_->tiles, [&](const TileGrid& tiles) {
            TileGrid even = tiles.cropped({0, tiles.height() - first.height, tiles.width(), first.height});
            even.area().forEach([&](Cell cell) { even[cell] = isMarker(even[cell]) ? Tile::Air : even[cell]; });
            return even;
        });
        for (const auto& [name, learn] : baselines()) {
            const Sampler sample = learn(plain);
            for (int index = 0; index < count; ++index) {
                Level level = flatten(first);
                level.tiles = sample(first.width, random);
                judge(std::string(name), mapFromLevel(level));
            }
        }
        for (const Map& other : own_->others | std::views::take(count)) {
            judge("The source's own", other);
        }
    }

private:
    const ExampleSet* own_;
    Patterns patterns_;
    CopyFinder copies_;
    CopyFinder terrainCopies_;
    BreakFinder breaks_;
    std::vector<Patterns> rivals_;
    std::array<Tally*, 2> tallies_;
    const Job* job_;
};

float amountIn(const Suggestion& suggestion, Ingredient ingredient) {
    return mixOf(flatten(suggestion.map).roles(), suggestion.map.area())[ingredient];
}

} // namespace

void compareGenerators(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                       const Report& report, const Job& job) {
    const std::vector<ExampleSet> sets = setsOf(sources, options);
    Tally all;
    for (std::size_t first = 0; first < sets.size(); first += options.sets) {
        const auto group = std::span(sets).subspan(first) | std::views::take(options.sets);
        Tally own;
        Random random(options.seed);
        for (const ExampleSet& set : group) {
            const Comparison comparison(sets, set, {&all, &own}, job);
            bool isRefused = false;
            try {
                comparison.judgeGenerator(options.levels, rater, random);
            } catch (const Error&) {
                isRefused = true;
            }
            for (Tally* tally : {&all, &own}) {
                tally->add("Sets of examples", "refused", isRefused ? 1 : 0);
            }
            if (options.withBaselines && set.examples.front().hasOwnArt()) {
                comparison.judgeBaselines(options.levels, random);
            }
        }
        own.report(group.front().source->name, report);
    }
    all.report("All sources", report);
}

void measureSteering(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                     const Report& report, const Job& job) {
    Tally tally;
    for (const ExampleSet& set : setsOf(sources, options)) {
        const Map& first = set.examples.front();
        const Generator generator(set.examples, NewLevel{}, job);
        const Rating present = rate(flatten(first), rater, job);
        const std::vector<float> curve = present.curve(Aspect::Difficulty, first.width);
        const float middle = std::ranges::fold_left(curve, 0.0F, std::plus{}) / static_cast<float>(first.width);
        const FollowCurve rising{mapped(std::views::iota(0, first.width), [&](int column) {
            const float along = static_cast<float>(column) / static_cast<float>(first.width);
            return std::optional(std::clamp(middle - 1.5F + (3 * along), kLowestScore, kHighestScore));
        })};
        const Rating plain = generator.propose({.seed = options.seed}, rater, job).front().rating;
        for (const auto& [name, goal] :
             std::initializer_list<std::pair<const char*, Goal>>{{"Difficulty +1", ShiftScore{Aspect::Difficulty, 1}},
                                                                 {"Difficulty -1", ShiftScore{Aspect::Difficulty, -1}},
                                                                 {"Fun +1", ShiftScore{Aspect::Fun, 1}},
                                                                 {"A curve rising by 3", rising}}) {
            const Aim aim(goal, present, first.width);
            const Wish wish{.goal = goal, .count = kShown, .seed = options.seed};
            tally.add(name, "error", aim.distance(generator.propose(wish, rater, job).front().rating));
            tally.add(name, "error_unsteered", aim.distance(plain));
        }
    }
    tally.report("Steering", report);
}

void measureTaste(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                  const Report& report, const Job& job) {
    constexpr int kRounds = 6;
    constexpr int kColumns = 64;
    Tally tally;
    for (const ExampleSet& set : setsOf(sources, options)) {
        const Generator generator(set.examples, NewLevel{kColumns}, job);
        for (const auto& [ingredient, sign] : {std::pair(Ingredient::Enemies, -1.0F), std::pair(Ingredient::Gaps, 1.0F),
                                               std::pair(Ingredient::Blocks, 1.0F)}) {
            Wish wish{.count = kShown, .seed = options.seed};
            for (int round = 0; round < kRounds; ++round, ++wish.seed) {
                const std::vector<Suggestion> shown = generator.propose(wish, rater, job);
                const auto best = std::ranges::max_element(
                    shown, {}, [&](const Suggestion& each) { return sign * amountIn(each, ingredient); });
                for (const Suggestion& each : shown) {
                    wish.taste.learn(each.impression, &each == &*best ? Reaction::Accepted : Reaction::PassedOver);
                }
            }
            const std::string name = fmt::format("Wants {} {}", sign > 0 ? "more" : "fewer",
                                                 kIngredientKeys[std::to_underlying(ingredient)]);
            for (const auto& [figure, taste] :
                 {std::pair("amount_at_first", Taste{}), std::pair("amount_after", wish.taste)}) {
                for (const Suggestion& each :
                     generator.propose({.count = kShown, .seed = wish.seed, .taste = taste}, rater, job)) {
                    tally.add(name, figure, amountIn(each, ingredient));
                }
            }
        }
    }
    tally.report("Taste", report);
}

} // namespace triptych::levels::generate
