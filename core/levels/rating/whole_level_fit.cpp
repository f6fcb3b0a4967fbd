#include "core/levels/rating/whole_level_fit.h"

#include <triptych/error.h>

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <ranges>

namespace triptych::levels {
namespace {

/// How strongly the dangers are held to equal shares of all deaths, and the appeals to a small effect.
constexpr double kDangerPenalty = 1.5;
constexpr double kAppealPenalty = 10;
constexpr double kSolverPenalty = 0.5;
constexpr double kLeastOdds = 1e-3;
constexpr float kUsualVote = 0.15F;
constexpr float kLeastVote = 0.05F;
/// The votes decide how much an appeal counts, but are too few to be trusted with which way.
constexpr Appeals kDirections{1, 1, 1, -1, -1, -1};

double surpriseAt(HeadCount record, double logOdds) {
    return (record.yes * std::log1p(std::exp(-logOdds))) + (record.no * std::log1p(std::exp(logOdds)));
}

/// Pattern search from zero, which is enough for a few parameters of a smooth loss.
template <std::size_t Count>
std::array<float, Count> minimise(const std::function<double(const std::array<float, Count>&)>& loss) {
    constexpr int kHalvings = 10;
    constexpr int kMostSweeps = 100;
    std::array<float, Count> best{};
    double least = loss(best);
    for (int halving = 0; halving < kHalvings; ++halving) {
        const float step = std::ldexp(0.5F, -halving);
        double before = least + 1;
        for (int sweep = 0; sweep < kMostSweeps && least < std::exchange(before, least); ++sweep) {
            for (std::size_t move = 0; move < 2 * Count; ++move) {
                std::array<float, Count> tried = best;
                tried[move / 2] += move % 2 == 0 ? step : -step;
                if (const double value = loss(tried); value < least) {
                    std::tie(best, least) = std::pair(tried, value);
                }
            }
        }
    }
    return best;
}

double sumOver(std::span<const Observed> levels, const std::function<double(const Observed&)>& term) {
    return std::ranges::fold_left(levels | std::views::transform(term), 0.0, std::plus());
}

double meanOver(std::span<const Observed> levels, const std::function<double(const Observed&)>& term) {
    return sumOver(levels, term) / static_cast<double>(levels.size());
}

double squaresAbout(double centre, std::span<const float> values) {
    return std::ranges::fold_left(values, 0.0,
                                  [&](double sum, float value) { return sum + ((value - centre) * (value - centre)); });
}

void fitDangers(std::span<const Observed> levels, WholeLevelModel& model) {
    Dangers usual{};
    for (std::size_t danger = 0; danger < usual.size(); ++danger) {
        usual[danger] =
            static_cast<float>(meanOver(levels, [&](const Observed& level) { return level.dangers[danger]; }));
    }
    // The parameters are the logarithms of what each danger adds to an average level, so that none can make it easier.
    const auto apply = [&](const Dangers& logs) {
        std::ranges::transform(logs, usual, model.odds.begin(),
                               [](float log, float mean) { return std::exp(log) / std::max(mean, 0.1F); });
    };
    apply(minimise<kDangerNames.size()>([&](const Dangers& logs) {
        apply(logs);
        const double centre = std::ranges::fold_left(logs, 0.0, std::plus()) / static_cast<double>(logs.size());
        return (kDangerPenalty * squaresAbout(centre, logs)) + sumOver(levels, [&](const Observed& level) {
                   return surpriseAt(level.died, std::log(kLeastOdds + model.oddsOfFailing(level.dangers)));
               });
    }));
}

void fitPlay(std::span<const Observed> levels, WholeLevelModel& model) {
    const auto apply = [&](const std::array<float, 2>& values) {
        model.quickFactor = std::exp(values[0]);
        model.playedFactor = std::exp(values[1]);
    };
    apply(minimise<2>([&](const std::array<float, 2>& values) {
        apply(values);
        return sumOver(levels, [&](const Observed& level) {
            const float quick = model.quickFactor * model.oddsOfFailing(level.dangers);
            return level.evidence
                       ? surpriseAt(level.died,
                                    std::log(kLeastOdds + quick + (model.playedFactor * level.evidence->hazard)))
                       : 0;
        });
    }));
}

void fitVotes(std::span<const Observed> levels, WholeLevelModel& model) {
    for (std::size_t appeal = 0; appeal < model.usual.size(); ++appeal) {
        const double mean = meanOver(levels, [&](const Observed& level) { return level.appeals[appeal]; });
        model.usual[appeal] = static_cast<float>(mean);
        model.spread[appeal] = static_cast<float>(std::sqrt(
            meanOver(levels, [&](const Observed& level) { return std::pow(level.appeals[appeal] - mean, 2); })));
    }
    // Each vote is won by one level and lost by another, so there is no constant term.
    const auto apply = [&](const Appeals& sizes) {
        std::ranges::transform(sizes, kDirections, model.votes.begin(), [](float size, float direction) {
            return direction * std::max(kLeastVote, kUsualVote + size);
        });
    };
    apply(minimise<kAppealNames.size()>([&](const Appeals& sizes) {
        apply(sizes);
        return (kAppealPenalty * squaresAbout(0, sizes)) +
               sumOver(levels, [&](const Observed& level) { return surpriseAt(level.won, model.vote(level.appeals)); });
    }));
    const auto [beaten, notBeaten] = minimise<2>([&](const std::array<float, 2>& shifts) {
        return (kSolverPenalty * squaresAbout(0, shifts)) + sumOver(levels, [&](const Observed& level) {
                   return level.evidence ? surpriseAt(level.won, model.vote(level.appeals) +
                                                                     shifts[level.evidence->isBeaten ? 0 : 1])
                                         : 0;
               });
    });
    model.ifBeaten = beaten;
    model.ifNotBeaten = notBeaten;
}

} // namespace

Observed Observed::of(const PlayedLevel& played, const Solution& solution, const Playtest& playtest,
                      const LevelRater& rater) {
    const Profile profile = rate(played.level, rater).profile;
    return {profile.dangers(), profile.appeals, evidenceOf(played.level, profile, solution, playtest), played.died,
            played.won};
}

std::vector<Observed> observe(std::span<const PlayedLevel> levels, const LevelRater& rater, const PlayerPolicy& player,
                              const Job& job) {
    std::vector<Observed> observed;
    for (const PlayedLevel& played : levels) {
        job.progress(static_cast<double>(observed.size()) / static_cast<double>(levels.size()), played.name);
        const Solution solution = solve(played.level, Thoroughness::Full, job);
        const auto playtest = simulate(played.level, player, gaugeOptions(solution), job);
        if (!playtest) {
            throw Error(fmt::format("{} cannot be played. {}", played.name, playtest.error()));
        }
        observed.push_back(Observed::of(played, solution, *playtest, rater));
    }
    return observed;
}

WholeLevelModel fitWholeLevelModel(std::span<const Observed> levels) {
    WholeLevelModel model;
    fitDangers(levels, model);
    fitPlay(levels, model);
    fitVotes(levels, model);
    return model;
}

} // namespace triptych::levels
