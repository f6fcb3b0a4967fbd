#include "core/games/learning/discovery/grid.h"

#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"
#include "core/games/learning/vision/statistics.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kPatch = 6;
constexpr std::size_t kMostPatches = 900;

/// The summed gap between a patch and the one a step away, or more than `limit`.
int patchGap(const Picture& picture, cv::Point at, cv::Point step, int limit) {
    const cv::Rect other(at + step, cv::Size(kPatch, kPatch));
    if ((other & cv::Rect(0, 0, picture.width, picture.height)) != other) {
        return limit + 1;
    }
    int sum = 0;
    for (int y = 0; y < kPatch && sum <= limit; ++y) {
        for (int x = 0; x < kPatch; ++x) {
            sum += gapBetween(picture.at(at.x + x, at.y + y), picture.at(other.x + x, other.y + y));
        }
    }
    return sum;
}

/// By pixel: it is unlike the one a step back.
cv::Mat1b changesAt(const Mosaic& mosaic, const cv::Mat1b& ink, cv::Point step) {
    cv::Mat1b changes = ink / 255;
    for (int y = step.y; y < ink.rows; ++y) {
        for (int x = step.x; x < ink.cols; ++x) {
            const cv::Point back = cv::Point(x, y) - step;
            changes(y, x) = (ink(y, x) | ink(back)) != 0 &&
                            gapBetween(mosaic.colours.at(x, y), mosaic.colours.at(back.x, back.y)) > 30;
        }
    }
    return changes;
}

/// Counts the marked pixels of any box at once.
class Tally {
public:
    explicit Tally(const cv::Mat1b& marks) { cv::integral(marks, before_, CV_32S); }
    [[nodiscard]] float shareOf(const cv::Rect& box) const {
        return static_cast<float>(before_(box.br()) - before_(box.y, box.br().x) - before_(box.br().y, box.x) +
                                  before_(box.tl())) /
               static_cast<float>(box.area());
    }

private:
    cv::Mat1i before_;
};

} // namespace

void Repetition::add(const Mosaic& mosaic, float weight) {
    constexpr int kArea = kPatch * kPatch;
    constexpr int kNoLimit = 1 << 20;
    const Picture& picture = mosaic.colours;
    std::vector<std::pair<cv::Point, int>> patches; // each with the gap within which another is its twin
    for (int y = 0; y + kPatch + 2 <= picture.height; y += kPatch - 1) {
        for (int x = 0; x + kPatch + 2 <= picture.width; x += kPatch - 1) {
            const int detail =
                std::min(patchGap(picture, {x, y}, {2, 0}, kNoLimit), patchGap(picture, {x, y}, {0, 2}, kNoLimit));
            if (detail > 9 * kArea && cv::mean(mosaic.steadiness(cv::Rect(x, y, kPatch, kPatch)))[0] > 75) {
                patches.emplace_back(cv::Point(x, y), 2 * kArea + detail / 3);
            }
        }
    }
    const std::size_t count = std::min(kMostPatches, patches.size());
    for (std::size_t sample = 0; sample < count; ++sample) {
        const auto [at, limit] = patches[sample * patches.size() / count];
        for (int distance = 4; distance < std::ssize(shares_); ++distance) {
            const int twins = (patchGap(picture, at, {distance, 0}, limit) <= limit) +
                              (patchGap(picture, at, {0, distance}, limit) <= limit);
            shares_.at(distance) +=
                weight * static_cast<float>(twins) / static_cast<float>(2 * std::max<std::size_t>(count, 60));
        }
    }
    weight_ += weight;
}

std::optional<int> Repetition::tileSize(int figureHeight) const {
    constexpr float kLeastPeak = 0.008F;
    const auto peakAt = [&](int size) {
        return size > WatchOptions::kLargestTile ? 0 : shareAt(size) - std::max(shareAt(size - 2), shareAt(size + 2));
    };
    // Twice a tile repeats nearly as well as a tile, and so may half of one. Heroes are a tile or two high.
    const auto merit = [&](int size) {
        const float tiles = static_cast<float>(figureHeight > 0 ? figureHeight : 22) / static_cast<float>(size);
        const float oddness = std::max({1.0F, tiles / 2.1F, 0.75F / tiles});
        return peakAt(size) * std::pow(static_cast<float>(size), -0.45F) /
               std::pow(oddness, figureHeight > 0 ? 2.0F : 0.5F);
    };
    const int best =
        std::ranges::max(std::views::iota(WatchOptions::kSmallestTile, WatchOptions::kLargestTile + 1), {}, merit);
    // Large art repeats in blocks of four tiles. Too small a tile only makes a finer map, but too large a one a wrong
    // one.
    const bool dwarfsHero = best >= 32 && best % 2 == 0 && figureHeight > 0 && 10 * figureHeight < 9 * best;
    if (dwarfsHero && peakAt(best / 2) >= std::max(kLeastPeak / 2, peakAt(best) / 10)) {
        return best / 2;
    }
    return peakAt(best) >= kLeastPeak ? std::optional(best) : std::nullopt;
}

Colour backdropOf(std::span<const Mosaic> mosaics) {
    std::map<Colour, ColourSum> sums{{0, {}}};
    for (const Mosaic& mosaic : mosaics) {
        const Picture& picture = mosaic.colours;
        for (int y = 0; y + kPatch + 2 <= picture.height; y += kPatch) {
            for (int x = 0; x + kPatch + 2 <= picture.width; x += kPatch) {
                constexpr int kPlain = 6 * kPatch * kPatch;
                if (isOpaque(picture.at(x, y)) && patchGap(picture, {x, y}, {2, 2}, kPlain) <= kPlain) {
                    sums[(picture.at(x, y) + 0x0404U) & 0xF0F8F8U].add(picture.at(x, y));
                }
            }
        }
    }
    const ColourSum& most =
        std::ranges::max_element(sums, {}, [](const auto& sum) { return sum.second.count(); })->second;
    return most.count() > 0 ? most.mean() : toLumaChroma(rgb(0, 0, 0));
}

cv::Mat1b inkOf(const Mosaic& mosaic, Colour backdrop) {
    cv::Mat1b ink(mosaic.steadiness.size());
    std::ranges::transform(mosaic.colours.pixels, ink.begin(),
                           [&](Colour colour) { return gapBetween(colour, backdrop) > 22 ? 255 : 0; });
    // A backdrop has a steady pixel here and there by chance, and the world an unsteady one.
    cv::Mat1b around;
    cv::blur(mosaic.steadiness, around, {3, 3});
    return ink & (mosaic.steadiness >= kSteady) & (around >= kSteady + 5);
}

cv::Point gridPhase(const Mosaic& mosaic, const cv::Mat1b& ink, int tileSize, std::optional<Point> known) {
    const Tally inked(ink / 255);
    const Tally acrossChanges(changesAt(mosaic, ink, {tileSize, 0}));
    const Tally downChanges(changesAt(mosaic, ink, {0, tileSize}));
    const Tally uprightEdges(changesAt(mosaic, ink, {1, 0}));
    const Tally levelEdges(changesAt(mosaic, ink, {0, 1}));
    const cv::Rect whole({}, ink.size());
    const auto costOf = [&](int phase) {
        float cost = 0;
        for (int y = phase / tileSize - tileSize; y < whole.height; y += tileSize) {
            for (int x = phase % tileSize - tileSize; x < whole.width; x += tileSize) {
                const cv::Rect cell = cv::Rect(x, y, tileSize, tileSize) & whole;
                if (cell.empty()) {
                    continue;
                }
                const auto price = [](float share) { return std::min(1.0F, std::sqrt(2.5F * share)); };
                const float copied = 0.25F + price(std::min(acrossChanges.shareOf(cell), downChanges.shareOf(cell)));
                const float seams = uprightEdges.shareOf({cell.x, cell.y, 1, cell.height}) * static_cast<float>(x > 0) +
                                    levelEdges.shareOf({cell.x, cell.y, cell.width, 1}) * static_cast<float>(y > 0);
                cost += (std::min(price(inked.shareOf(cell)), copied) - 0.1F * seams) * static_cast<float>(cell.area());
            }
        }
        return cost;
    };
    const auto isNear = [&](int phase) {
        const int mostDrift = std::min(3, tileSize / 8);
        const auto isLevel = [&](int gap) { return wrapped(gap + mostDrift, tileSize) <= 2 * mostDrift; };
        return !known || (isLevel(mosaic.origin.x + phase % tileSize - known->x) &&
                          isLevel(mosaic.origin.y + phase / tileSize - known->y));
    };
    std::vector<std::pair<float, int>> costs;
    for (const int phase : std::views::iota(0, tileSize * tileSize) | std::views::filter(isNear)) {
        costs.emplace_back(costOf(phase), phase);
    }
    const int best = std::ranges::min(costs).second;
    return {best % tileSize, best / tileSize};
}

} // namespace triptych::games
