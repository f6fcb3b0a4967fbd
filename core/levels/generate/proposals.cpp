#include "core/common/mapped.h"
#include "core/levels/generate/generator.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/remembering_rater.h"
#include "core/levels/suggest/aim.h"
#include "core/levels/suggest/draft.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels {
namespace {

using namespace generate;

constexpr int kDrawsPerProposal = 12;
constexpr int kLeastDraws = 40;
/// How many more are played than are shown: always, and for a goal.
constexpr int kSpare = 3;
constexpr int kSpareForGoal = 8;
/// A level is drawn again from so many slices before the place where the solver got stuck.
constexpr int kBackOff = 10;
constexpr int kMostRetries = 3;
constexpr int kMostFullSearches = 6;
constexpr double kMostCopied = 0.1;
constexpr double kLargelyCopied = 0.5;
constexpr float kUsualBypass = 0.25F;
constexpr float kMostPressure = 3;

Goal stretched(Goal goal, int columns) {
    if (auto* curve = std::get_if<FollowCurve>(&goal)) {
        if (std::ranges::none_of(curve->difficulty, &std::optional<float>::has_value)) {
            throw Error("The target curve is empty.");
        }
        curve->difficulty = mapped(std::views::iota(0, columns), [&](int column) {
            return curve->difficulty[column * curve->difficulty.size() / columns];
        });
    }
    return goal;
}

/// Something of each example, turned along the axis.
std::vector<TileGrid> gridsOf(const Style& style, const std::function<TileGrid(const Level&)>& gridOf) {
    return mapped(style.examples() | std::views::drop(1),
                  [&](const Example& each) { return style.axis().turned(gridOf(each.level)); });
}

/// Such as "more gaps, fewer enemies".
std::string wordsFor(const Mix& impression) {
    Taste marked; // Only what stands out clearly is worth a word.
    marked.weights.add(impression, 0.5F);
    const std::string words = marked.summary();
    return words.empty() ? "the usual mix" : words;
}

} // namespace

/// One wish's search. Each level that it rates changes the pressure under which the next is drawn.
class Generator::Search {
public:
    Search(const Generator& generator, const Wish& wish, const LevelRater& rater, const Job& job)
        : generator_(&generator), site_(&generator.site_), wish_(&wish), job_(&job), rater_(rater), random_(wish.seed),
          leaning_(generator.leaningFor(wish.taste)), wear_(leaning_.appeal.size()),
          copies_(gridsOf(generator.style_, &Level::tiles), std::min(kCopyColumns, lengthOfAreas())),
          terrainCopies_(gridsOf(generator.style_, terrainOf), std::min(kCopyColumns, lengthOfAreas())),
          patterns_(gridsOf(generator.style_, &Level::tiles)) {
        if (wish.goal) {
            aim_.emplace(stretched(*wish.goal, site_->canvas.width),
                         rate(generator.style_.examples()[1].level, rater_, job), site_->canvas.width);
        }
        const auto usable = static_cast<float>(std::ranges::count_if(generator.style_.slices(), &Slice::isUsable));
        for (const Slice& slice : generator.style_.slices()) {
            usualMix_.add(slice.mix, slice.isUsable ? static_cast<float>(lengthOfAreas()) / usable : 0);
        }
        for (const Example& example : generator.style_.examples()) {
            seen_.push_back(example.level.tiles);
        }
    }

    std::vector<Suggestion> run() {
        const int wanted = wish_->count + std::max(wish_->count / 2, aim_ ? kSpareForGoal : kSpare);
        const auto fresh = [&] {
            return std::ranges::count_if(beaten_, [](const Candidate& each) { return each.copied <= kMostCopied; });
        };
        const int draws = kLeastDraws + (kDrawsPerProposal * wish_->count) + (lengthOfAreas() / 20);
        for (int drawn = 0; drawn < draws && fresh() < wanted && std::ssize(beaten_) < 2 * wanted; ++drawn) {
            job_->progress(static_cast<double>(fresh()) / wanted);
            tryOne();
        }
        // Some games are beyond a quick search.
        std::ranges::stable_sort(unbeaten_, {}, &Candidate::cost);
        for (Candidate& candidate : unbeaten_ | std::views::take(kMostFullSearches + wish_->count)) {
            if (std::ssize(beaten_) >= wish_->count) {
                break;
            }
            if (const Solution solution = solve(candidate.level, Thoroughness::Full, *job_);
                solution.beatable == Beatable::Yes) {
                admit(std::move(candidate), solution);
            }
        }
        std::ranges::stable_sort(beaten_, {}, &Candidate::cost);
        std::vector<Suggestion> found;
        for (Candidate& candidate : beaten_) {
            if (std::ssize(found) < wish_->count && finish(candidate)) {
                found.push_back(suggestionOf(std::move(candidate)));
            }
        }
        if (found.empty()) {
            throw Error(whyNone());
        }
        return found;
    }

private:
    struct Candidate {
        Stretches stretches;
        Map map;
        Level level;
        Mix impression;
        float cost = 0; ///< Lower is better.
        double copied = 0;
        double copiedTerrain = 0;
    };

    int lengthOfAreas() const {
        return std::ranges::fold_left(site_->areas, 0, [](int sum, Area area) { return sum + area.width; });
    }

    void tryOne() {
        Stretches stretches = std::exchange(resumed_, {});
        std::ranges::for_each(wear_,
                              [](float& wear) { wear *= 0.3F; }); // So that proposals differ from each other too.
        if (!generator_->sample(stretches, leaning_, wear_, random_)) {
            return;
        }
        const std::vector<float> crowding = mapped(leaning_.pressure, [&](float pressure) {
            return std::exp(std::min(2.0F, (0.6F * pressure) + (0.3F * wish_->taste.weights[Ingredient::Enemies])));
        });
        Candidate candidate{.map = assemble(site_->canvas, generator_->style_, stretches, crowding, random_)};
        candidate.stretches = std::move(stretches);
        candidate.level = flatten(candidate.map);
        if (std::ranges::contains(seen_, candidate.level.tiles)) {
            return;
        }
        seen_.push_back(candidate.level.tiles);
        const Solution solution = solve(candidate.level, Thoroughness::Quick, *job_);
        if (solution.beatable == Beatable::Yes) {
            admit(std::move(candidate), solution);
        } else if (solution.stuckAt) {
            resumeBefore(solution, candidate.stretches);
            const Cell left = solution.ends->exit - *solution.stuckAt;
            candidate.cost = static_cast<float>(std::abs(left.x) + std::abs(left.y));
            unbeaten_.push_back(std::move(candidate));
        }
    }

    /// Keeps what the solver got through for the next draw, so that a long level need not be right all at once.
    void resumeBefore(const Solution& solution, Stretches stretches) {
        const int stuck = site_->axis.turned(*solution.stuckAt).x;
        retries_ = stuck > furthest_ ? 0 : retries_ + 1;
        furthest_ = std::max(furthest_, stuck);
        if (retries_ > kMostRetries || site_->axis.turned(solution.ends->exit).x < stuck) {
            furthest_ = 0;
            return;
        }
        const int place = std::min(stuck, stretches.back().area.right()) - (kBackOff * (retries_ + 1));
        for (Stretch& stretch : stretches) {
            stretch.steps.resize(std::clamp(place - stretch.area.x, 0, stretch.area.width));
        }
        resumed_ = std::move(stretches);
    }

    void measure(Candidate& candidate) const {
        const TileGrid roles = candidate.level.roles();
        const TileGrid tiles = site_->axis.turned(candidate.level.tiles);
        const TileGrid terrain = site_->axis.turned(terrainOf(candidate.level));
        Mix mix;
        for (const Area area : site_->areas) {
            const Area whole{area.x, 0, area.width, tiles.height()};
            mix.add(mixOf(roles, site_->axis.turned(whole)));
            candidate.copied = std::max(candidate.copied, copies_.copiedShare(tiles.cropped(whole)));
            candidate.copiedTerrain =
                std::max(candidate.copiedTerrain, terrainCopies_.copiedShare(terrain.cropped(whole)));
        }
        candidate.impression = impressionOf(mix, usualMix_);
        candidate.cost = static_cast<float>(candidate.copied + candidate.copiedTerrain) +
                         (candidate.copied > kMostCopied ? 1.0F : 0.0F) -
                         (0.3F * wish_->taste.liking(candidate.impression));
        std::map<int, int> uses;
        for (const Stretch& stretch : candidate.stretches) {
            // Mending is never as good as a clean seam, and what comes a third time is a rut.
            const auto ruts = std::ranges::count_if(stretch.steps, [&](Step step) { return ++uses[step.slice] > 2; });
            candidate.cost += static_cast<float>(tearsIn(generator_->style_, stretch) + (4 * ruts)) /
                              static_cast<float>(lengthOfAreas());
        }
        // With nothing else asked for, the best is the one that is most like the examples without being a copy.
        if (!aim_ && wish_->taste.summary().empty()) {
            candidate.cost += (0.1F * candidate.impression.dot(candidate.impression)) +
                              static_cast<float>(Patterns(std::span(&tiles, 1)).divergenceFrom(patterns_));
        }
    }

    /// The share of the level's length that the solver had no need to visit.
    float bypassedBy(const Solution& solution) const {
        const auto [first, last] = std::ranges::minmax(
            mapped(solution.path, [&](Position at) { return site_->axis.turned(cellAt(at.x, at.y)).x; }));
        return 1 - (static_cast<float>(last - first + 1) / static_cast<float>(leaning_.pressure.size()));
    }

    void admit(Candidate candidate, const Solution& solution) {
        furthest_ = 0;
        measure(candidate);
        candidate.cost += 5 * std::max(0.0F, bypassedBy(solution) - kUsualBypass);
        if (aim_) {
            const Rating rating = rate(candidate.level, rater_, *job_);
            candidate.cost += aim_->distance(rating);
            const std::vector<float> needs = aim_->needs(rating);
            for (std::size_t place = 0; float& pressure : leaning_.pressure) {
                const float need = needs[place++ * needs.size() / leaning_.pressure.size()];
                pressure = std::clamp(pressure + (0.5F * need), -kMostPressure, kMostPressure);
            }
        }
        beaten_.push_back(std::move(candidate));
    }

    /// Returns whether it can still be beaten.
    bool finish(Candidate& candidate) const {
        generator_->finish(candidate.map, candidate.stretches, *job_);
        Level played = std::exchange(candidate.level, flatten(candidate.map));
        played.doubts = candidate.level.doubts;
        return played == candidate.level || solve(candidate.level, Thoroughness::Full, *job_).beatable == Beatable::Yes;
    }

    Suggestion suggestionOf(Candidate candidate) const {
        Suggestion suggestion{.map = std::move(candidate.map),
                              .rating = rate(candidate.level, rater_, *job_),
                              .summary = wordsFor(candidate.impression),
                              .impression = candidate.impression};
        if (candidate.copiedTerrain > kLargelyCopied) {
            suggestion.summary = "largely a copy of an example";
        }
        for (const Area area : site_->areas) {
            suggestion.changed.append_range(cellsIn(site_->axis.turned(area)));
        }
        if (const std::string deletions = deletionsBetween(site_->canvas, suggestion.map); !deletions.empty()) {
            suggestion.summary = fmt::format("{} ({})", deletions, suggestion.summary);
        }
        return suggestion;
    }

    std::string whyNone() const {
        const Solution first = solve(generator_->style_.examples()[1].level, Thoroughness::Quick, *job_);
        if (unbeaten_.empty() && first.ends) {
            return "The examples are too small for this: their parts join up in no new way. Add more levels.";
        }
        if (first.beatable == Beatable::Yes) {
            return "The solver could beat none of what was drawn. Try again, with more room or with more examples.";
        }
        return fmt::format("The solver could beat none of what was drawn, and it does not get through {} either. Check "
                           "its roles and how the hero moves. {}",
                           generator_->sources().front(), first.reason);
    }

    const Generator* generator_;
    const generate::Site* site_;
    const Wish* wish_;
    const Job* job_;
    RememberingRater rater_;
    Random random_;
    Leaning leaning_;
    std::vector<float> wear_;
    CopyFinder copies_;
    CopyFinder terrainCopies_;
    Patterns patterns_;
    std::optional<Aim> aim_;
    Mix usualMix_;
    std::vector<TileGrid> seen_;
    std::vector<Candidate> beaten_;
    std::vector<Candidate> unbeaten_;
    Stretches resumed_;
    int furthest_ = 0;
    int retries_ = 0;
};

std::vector<Suggestion> Generator::propose(const Wish& wish, const LevelRater& rater, const Job& job) const {
    return Search(*this, wish, rater, job).run();
}

} // namespace triptych::levels
