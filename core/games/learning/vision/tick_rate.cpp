#include "core/games/learning/vision/tick_rate.h"

#include "core/common/views.h"
#include "core/games/learning/vision/motion.h"
#include "core/games/learning/vision/statistics.h"

#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

namespace triptych::games {
namespace {

constexpr std::array kCommonRates{10.0, 12.0, 15.0, 20.0, 24.0, 25.0, 30.0, 35.0, 40.0, 50.0, 60.0, 70.0, 120.0};
constexpr int kWindow = 24;
constexpr int kFewestSteps = 8;
constexpr float kStall = 1.6F;   // times the quickest step
constexpr float kLongest = 0.5F; // seconds; more is a pause

std::optional<double> commonRateNear(double rate) {
    const double nearest =
        std::ranges::min(kCommonRates, {}, [rate](double common) { return std::abs(common - rate); });
    return isSameRate(nearest, rate) ? std::optional(nearest) : std::nullopt;
}

/// The mean length of a tick, where each step took a whole number of ticks of about `rough` seconds.
double tickWithin(std::span<const float> steps, double rough) {
    const double total = std::reduce(steps.begin(), steps.end(), 0.0);
    for (int pass = 0; pass < 3; ++pass) {
        double ticks = 0;
        for (const float step : steps) {
            ticks += std::max(1.0, std::round(step / rough));
        }
        rough = total / ticks;
    }
    return rough;
}

} // namespace

bool isSameRate(double first, double second) {
    return std::abs(first / second - 1) < 0.02;
}

std::vector<Advance> advancesIn(const Film& film, const SpriteSet& sprites) {
    std::vector<Advance> advances{{0, film.times.front()}};
    Point camera;
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        if (!film.repeats[frame]) {
            const Motion motion(film, sprites, frame - 1, frame, camera);
            camera = motion.cameraStep();
            advances.push_back({frame, film.times[frame], motion.stride()});
        }
    }
    return advances;
}

std::vector<int> findCadence(std::span<const Advance> advances, double framesPerSecond) {
    constexpr int kLongestPattern = 7;
    constexpr int kMostTicks = 4;
    for (int period = 2; period <= kLongestPattern; ++period) {
        std::vector<std::vector<float>> shares(period); // of a whole pattern's stride, by place in it
        for (const auto run : windowsOf(advances, period)) {
            const int total = std::ranges::fold_left(run | std::views::transform(&Advance::stride), 0, std::plus{});
            if (run.back().frame - run.front().frame == period - 1 && total >= 3 * period) {
                const Advance& middle = run[period / 2];
                shares[middle.frame % period].push_back(static_cast<float>(middle.stride) / static_cast<float>(total));
            }
        }
        if (std::ranges::min(shares | std::views::transform(std::ranges::size)) < 2 * kFewestSteps) {
            continue;
        }
        for (int total = period + 1; total < kMostTicks * period; ++total) {
            std::vector<int> ticks;
            float worst = 0;
            for (const std::vector<float>& seen : shares) {
                const auto ticksAt = [&](float share) { return quantile(seen, share) * static_cast<float>(total); };
                ticks.push_back(static_cast<int>(std::lround(ticksAt(0.5F))));
                worst = std::max({worst, std::abs(ticksAt(0.4F) - static_cast<float>(ticks.back())),
                                  std::abs(ticksAt(0.6F) - static_cast<float>(ticks.back()))});
            }
            const auto [fewest, most] = std::ranges::minmax(ticks);
            if (worst < 0.3F && fewest >= 1 && most > fewest && most <= kMostTicks &&
                std::reduce(ticks.begin(), ticks.end()) == total && commonRateNear(framesPerSecond * total / period)) {
                return ticks;
            }
        }
    }
    return {};
}

TickRate measureTickRate(std::span<const Advance> advances, double usual) {
    std::vector<float> steps;   // in seconds, from one brisk advance to the next
    std::vector<float> growths; // of the stride
    for (const auto& [first, second] : advances | std::views::pairwise) {
        if (first.isBrisk() && second.isBrisk() && second.time - first.time < kLongest) {
            steps.push_back(static_cast<float>(second.time - first.time));
            growths.push_back(static_cast<float>(second.stride) / static_cast<float>(first.stride));
        }
    }
    if (std::ssize(steps) < kFewestSteps) {
        return {usual};
    }
    // Some things move only in every other tick, so the quickest stretches tell the rate.
    const auto windows = windowsOf(steps, std::min<std::ptrdiff_t>(kWindow, std::ssize(steps)));
    std::vector<float> means;
    for (const auto window : windows) {
        means.push_back(std::reduce(window.begin(), window.end()) / static_cast<float>(window.size()));
    }
    const float quick = quantile(means, 0.1F);
    const auto quickWindow = windows[std::ranges::find(means, quick) - means.begin()];
    const float quickest = quantile({quickWindow.begin(), quickWindow.end()}, 0.25F);

    std::vector<float> growthsInStalls;
    for (std::size_t step = 1; step < steps.size(); ++step) {
        if (steps[step] > kStall * quickest && steps[step - 1] <= kStall * quickest) {
            growthsInStalls.push_back(growths[step]);
        }
    }
    const double stalls = 1.0 * static_cast<double>(growthsInStalls.size()) / static_cast<double>(steps.size());
    const bool losesTicks =
        growthsInStalls.size() >= 3 && stalls > kFewStalls && quantile(growthsInStalls, 0.5F) >= 1.5F;

    // A slower game repeats frames evenly. A few repeats that fit no common rate are a stutter.
    const std::size_t windowCount = means.size();
    std::erase_if(means, [&](float mean) { return mean > quick + 1.5F * quickest / kWindow; });
    const double even = static_cast<double>(means.size()) / std::reduce(means.begin(), means.end(), 0.0);
    if (!losesTicks && 2 * means.size() > windowCount && (commonRateNear(even) || even < 0.8 * usual)) {
        return {commonRateNear(even).value_or(even)};
    }
    // Where pauses are the rule, the game is a slower one that keeps time badly.
    if (!losesTicks && quantile(steps, 0.5F) > kStall * quickest) {
        const double mean = static_cast<double>(steps.size()) / std::reduce(steps.begin(), steps.end(), 0.0);
        return {commonRateNear(mean).value_or(mean)};
    }
    const double rate = 1 / tickWithin(steps, quickest);
    return {commonRateNear(rate).value_or(rate), stalls, losesTicks};
}

} // namespace triptych::games
