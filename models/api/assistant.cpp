#include "core/common/mapped.h"
#include "core/io/limits.h"
#include "core/levels/generate/generator.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/judgement.h"
#include "core/levels/rating/reasons.h"
#include "models/api/access.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"

namespace triptych {

using detail::Access;
using detail::monitored;
using detail::requireWithin;

struct LevelAssistant::Models {
    explicit Models(const std::filesystem::path& weights) : rater(weights, Device::Cpu) {}

    levels::RatingModel rater;
    levels::PlayerModel player{levels::PlayerModel::shippedWeights(), Device::Cpu};
};

namespace {

constexpr int kMostRuns = 100'000;
constexpr int kMostLevels = 100;

Beatable beatableOf(const play::Solution& solution) {
    if (solution.beatable == play::Beatable::Unknown) {
        return Beatable::Unknown;
    }
    return solution.beatable == play::Beatable::Yes ? Beatable::Yes : Beatable::No;
}

std::vector<std::string> warningsAbout(const Level& level, const std::vector<std::string>& others) {
    std::vector<std::string> warnings = Access::warningsOf(level);
    warnings.append_range(others);
    return warnings;
}

LevelReport reportOf(const Level& level, const levels::Rating& rating, const play::Solution& solution) {
    const auto gaugeOf = [&](levels::Aspect aspect) {
        const auto [value, low, high] = rating.overall[aspect];
        const std::vector<float> curve = rating.curve(aspect, level.columns());
        return Gauge{{value, low, high}, rating.reasons[aspect], {curve.begin(), curve.end()}};
    };
    LevelReport report{gaugeOf(levels::Aspect::Difficulty), gaugeOf(levels::Aspect::Fun),
                       gaugeOf(levels::Aspect::Aesthetics), beatableOf(solution),
                       warningsAbout(level, solution.notes())};
    report.warnings.append_range(rating.warnings);
    return report;
}

levels::Task taskOf(const GenerationOptions& options, const Level& first) {
    requireWithin("columns", options.columns, 0, limits::kLevelColumns);
    if (!options.refill) {
        return levels::NewLevel{options.columns};
    }
    if (options.columns != 0) {
        throw Error("a refilled level keeps its size, so columns should be 0");
    }
    const auto [x, y, columns, rows] = *options.refill;
    requireWithin("refill.x", x, 0, first.columns() - 1);
    requireWithin("refill.y", y, 0, first.rows() - 1);
    requireWithin("refill.columns", columns, 1, first.columns() - x);
    requireWithin("refill.rows", rows, 1, first.rows() - y);
    return levels::Refill{{x, y, columns, rows}};
}

} // namespace

Route solve(const Level& level, const Monitor& monitor) {
    const play::Solution solution = monitored(monitor, [&](const Job& job) {
        return levels::solve(Access::flattened(level), play::Thoroughness::Full, job);
    });
    return {.beatable = beatableOf(solution),
            .reason = solution.reason,
            .inputs = mapped(solution.inputs, detail::buttonsOf),
            .path = mapped(solution.path, detail::inTiles),
            .seconds = static_cast<double>(solution.inputs.size()) / solution.ticksPerSecond,
            .stuckAt = solution.stuckAt.transform([](play::Cell cell) { return Cell{cell.x, cell.y}; }),
            .warnings = warningsAbout(level, solution.notes())};
}

LevelAssistant::LevelAssistant(const std::filesystem::path& weights)
    : models_(std::make_shared<Models>(weights.empty() ? levels::RatingModel::shippedWeights() : weights)) {}

LevelReport LevelAssistant::rate(const Level& level, const Monitor& monitor) const {
    return monitored(monitor, [&](const Job& job) {
        const levels::Level flat = Access::flattened(level);
        const play::Solution solution = levels::solve(flat, play::Thoroughness::Full, job.part(0, 0));
        return reportOf(level, levels::judge(flat, solution, models_->rater, models_->player, nullptr, job), solution);
    });
}

LevelReport LevelAssistant::rateQuickly(const Level& level) const {
    const levels::Level flat = Access::flattened(level);
    return reportOf(level, levels::withReasons(levels::rate(flat, models_->rater), flat, models_->rater), {});
}

PlaytestReport LevelAssistant::simulate(const Level& level, const PlaytestOptions& options,
                                        const Monitor& monitor) const {
    requireWithin("runs", options.runs, 1, kMostRuns);
    requireWithin("skill", std::to_underlying(options.skill), 0, play::kSkills.size() - 1);
    const play::Skill skill = play::kSkills[std::to_underlying(options.skill)];
    const auto played = monitored(monitor, [&](const Job& job) {
        return levels::simulate(Access::flattened(level), models_->player,
                                {.skill = skill, .runs = options.runs, .seed = options.seed}, job);
    });
    if (!played) {
        return {.stuckRate = 1,
                .deaths = std::vector<int>(level.columns()),
                .tension = std::vector<double>(level.columns()),
                .warnings = warningsAbout(level, {played.error()})};
    }
    return {.clearRate = played->rateOf(play::Fate::Cleared),
            .deathRate = played->rateOf(play::Fate::Died),
            .stuckRate = played->rateOf(play::Fate::Stuck),
            .scriptedShare = played->scriptedShare(),
            .deaths = played->deaths,
            .tension = {played->tension.begin(), played->tension.end()},
            .warnings = warningsAbout(level, played->warnings)};
}

std::vector<Level> LevelAssistant::generate(const std::vector<Level>& examples, const GenerationOptions& options,
                                            const Monitor& monitor) const {
    if (examples.empty()) {
        throw Error("generating needs at least one level to learn from");
    }
    requireWithin("count", options.count, 1, kMostLevels);
    const levels::Task task = taskOf(options, examples.front());
    const std::vector<levels::Map> maps = mapped(examples, Access::mapOf);
    levels::requireSharedTiles(maps);
    levels::Wish wish{.count = options.count, .seed = options.seed};
    if (options.difficulty) {
        constexpr levels::Aspect kAspect = levels::Aspect::Difficulty;
        requireWithin("difficulty", *options.difficulty, levels::kLowestScore, levels::kHighestScore);
        const float present = levels::rate(levels::flatten(maps.front()), models_->rater).scores()[kAspect];
        wish.goal = levels::ShiftScore{kAspect, static_cast<float>(*options.difficulty) - present};
    }
    return monitored(monitor, [&](const Job& job) {
        constexpr double kLearningShare = 0.1;
        const levels::Generator generator(maps, task, job.part(0, kLearningShare));
        return mapped(generator.propose(wish, models_->rater, job.part(kLearningShare, 1)),
                      [](const levels::Suggestion& found) { return Access::levelOf(found.map); });
    });
}

} // namespace triptych
