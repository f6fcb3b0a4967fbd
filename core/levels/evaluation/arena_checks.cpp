#include "core/levels/evaluation/arena_checks.h"

#include <fmt/format.h>

#include <map>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kFolds = 10;
constexpr int kRunsPerLevel = 12;

/// A rater with another whole-level model, or none.
class Refitted final : public LevelRater {
public:
    Refitted(const LevelRater& rater, const WholeLevelModel* model) : rater_(&rater), model_(model) {}

    std::vector<Scores> predict(std::span<const TileGrid> windows) const override { return rater_->predict(windows); }
    Scores margins() const override { return rater_->margins(); }
    const WholeLevelModel* wholeLevel() const override { return model_; }
    std::vector<Grid<float>> filterResponses(const TileGrid& window) const override {
        return rater_->filterResponses(window);
    }

private:
    const LevelRater* rater_;
    const WholeLevelModel* model_;
};

Finding agreement(const std::string& method, std::span<const Observed> observed, std::span<const Scores> scores) {
    const auto against = [&](Aspect aspect, HeadCount Observed::* counts) {
        return areaUnderCurve(scores | std::views::transform([&](const Scores& each) { return each[aspect]; }) |
                                  std::ranges::to<std::vector<double>>(),
                              observed | std::views::transform(counts) | std::ranges::to<std::vector>());
    };
    return {"gauges on played levels",
            method,
            {{"difficulty_auc", against(Aspect::Difficulty, &Observed::died)},
             {"fun_auc", against(Aspect::Fun, &Observed::won)}}};
}

/// `partOf` names the part that each level is left out with.
void crossValidate(const std::string& how, const std::function<std::string(std::size_t)>& partOf,
                   std::span<const PlayedLevel> levels, std::span<const Observed> observed, const LevelRater& rater,
                   const Report& report) {
    std::map<std::string, std::vector<std::size_t>> parts;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        parts[partOf(index)].push_back(index);
    }
    if (parts.size() < 2) {
        return;
    }
    std::vector<Scores> quick(levels.size());
    std::vector<Scores> played(levels.size());
    for (const auto& [name, members] : parts) {
        std::vector<Observed> others;
        for (std::size_t index = 0; index < levels.size(); ++index) {
            others.insert(others.end(), partOf(index) == name ? 0 : 1, observed[index]);
        }
        const WholeLevelModel model = fitWholeLevelModel(others);
        const Refitted refitted(rater, &model);
        for (const std::size_t index : members) {
            const Rating rating = rate(levels[index].level, refitted);
            const std::optional<Evidence>& evidence = observed[index].evidence;
            quick[index] = rating.scores();
            played[index] = evidence ? refined(rating, *evidence, refitted).scores() : quick[index];
        }
    }
    report(agreement("quick, " + how, observed, quick));
    report(agreement("played, " + how, observed, played));
}

/// A level that cannot be played counts as one in which the player is stuck.
Playtest tryOut(const Level& level, const Solution& solution, const PlayerPolicy& player, PlaytestOptions options,
                const Job& job) {
    options.runs = kRunsPerLevel;
    options.route = solution.inputs;
    return simulate(level, player, options, job).value_or(Playtest{.runs = {play::Run{}}});
}

} // namespace

void scoreGauges(std::span<const PlayedLevel> levels, std::span<const Observed> observed, const LevelRater& rater,
                 const Report& report) {
    std::vector<Scores> means;
    for (const PlayedLevel& played : levels) {
        means.push_back(rate(played.level, Refitted(rater, nullptr)).scores());
    }
    report(agreement("mean of the windows", observed, means));
    crossValidate(
        "new generator", [&](std::size_t index) { return levels[index].group; }, levels, observed, rater, report);
    crossValidate(
        "new level", [](std::size_t index) { return std::to_string(index % kFolds); }, levels, observed, rater, report);
}

void scorePilots(const std::string& section, std::span<const Level> levels, std::span<const HeadCount> people,
                 const PlayerPolicy& player, const Report& report, const Job& job) {
    if (levels.empty()) {
        return;
    }
    std::vector<Solution> solutions;
    for (const Level& level : levels) {
        solutions.push_back(solve(level, Thoroughness::Full, job));
    }
    Finding verdicts{section, "solver"};
    for (const Beatable verdict : {Beatable::Yes, Beatable::No, Beatable::Unknown}) {
        verdicts.figures.emplace_back(keyOf(verdict), std::ranges::count(solutions, verdict, &Solution::beatable));
    }
    report(verdicts);
    for (const play::Pilot pilot : play::kPilots) {
        std::vector<double> failing(levels.size(), 1);
        std::vector<double> cleared;
        std::vector<double> stuck;
        std::vector<double> scripted;
        for (std::size_t index = 0; index < levels.size(); ++index) {
            job.progress(static_cast<double>(index) / static_cast<double>(levels.size()), std::string(keyOf(pilot)));
            if (solutions[index].beatable == Beatable::Yes) {
                const Playtest playtest = tryOut(levels[index], solutions[index], player, {.pilot = pilot}, job);
                failing[index] -= cleared.emplace_back(playtest.rateOf(Fate::Cleared));
                stuck.push_back(playtest.rateOf(Fate::Stuck));
                scripted.push_back(playtest.scriptedShare());
            }
        }
        Finding finding{
            section,
            std::string(keyOf(pilot)),
            {{"clear_rate", meanOf(cleared)}, {"stuck_rate", meanOf(stuck)}, {"scripted_share", meanOf(scripted)}}};
        if (!people.empty()) {
            finding.figures.emplace_back("auc", areaUnderCurve(failing, people));
        }
        report(finding);
    }
}

void scoreTimingErrors(std::span<const PlayedLevel> levels, const PlayerPolicy& player, const Report& report,
                       const Job& job) {
    std::vector<Solution> solutions;
    for (const PlayedLevel& played : levels) {
        solutions.push_back(solve(played.level, Thoroughness::Full, job));
    }
    for (const float error : {2.0F, 2.5F, 3.0F, 3.5F, 4.0F}) {
        double lives = 0;
        double clears = 0;
        double expected = 0;
        double squares = 0;
        for (const auto& [played, solution] : std::views::zip(levels, solutions)) {
            const auto [deaths, completed] = played.died;
            const double rate =
                solution.beatable != Beatable::Yes
                    ? 0
                    : tryOut(played.level, solution, player, {.timingError = error}, job).rateOf(Fate::Cleared);
            lives += deaths + completed;
            clears += completed;
            expected += rate * (deaths + completed);
            squares += (deaths * rate * rate) + (completed * (1 - rate) * (1 - rate));
        }
        lives = std::max(1.0, lives);
        report({"timing error",
                fmt::format("{} ticks", error),
                {{"clear_rate", expected / lives}, {"people_clear_rate", clears / lives}, {"brier", squares / lives}}});
    }
}

} // namespace triptych::levels
