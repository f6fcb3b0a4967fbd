#include "core/games/learning/discovery/mosaic.h"

#include "core/games/learning/vision/luma_chroma.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

constexpr int kBlock = 8;
constexpr std::size_t kSamples = 15;
constexpr int kSameColour = 26;
/// A frame counts this many times as much if the camera has just moved, since only such frames tell layers apart.
constexpr int kScrollWeight = 6;

/// Frames spread over all that show the most of a block of the world.
std::vector<int> witnessesOf(const Take& take, const cv::Mat1i& shownBefore, const cv::Rect& block) {
    std::vector<std::pair<int, int>> seen; // each frame, and the weight of those up to it
    int most = 1;
    for (int frame = 0; frame < take.size(); ++frame) {
        const cv::Rect part = (block - cv::Point(take.cameras[frame].x, take.cameras[frame].y)) &
                              cv::Rect(0, 0, take.width(), take.height());
        if (part.empty()) {
            continue;
        }
        const int shown = shownBefore(part.br()) - shownBefore(part.y, part.br().x) - shownBefore(part.br().y, part.x) +
                          shownBefore(part.tl());
        if (shown > most) {
            most = shown;
            seen.clear();
        }
        if (shown == most) {
            seen.emplace_back(frame,
                              (seen.empty() ? 0 : seen.back().second) + (take.scrollsAt(frame) ? kScrollWeight : 1));
        }
    }
    std::vector<int> chosen;
    for (std::size_t sample = 0; !seen.empty() && sample < kSamples; ++sample) {
        const auto weight = static_cast<int>((2 * sample + 1) * seen.back().second / (2 * kSamples));
        const int frame = std::ranges::upper_bound(seen, weight, {}, &std::pair<int, int>::second)->first;
        if (chosen.empty() || chosen.back() != frame) {
            chosen.push_back(frame);
        }
    }
    return chosen;
}

/// The mean of the largest group of like colours.
ColourSum consensusOf(std::span<const Colour> colours) {
    ColourSum best;
    for (std::size_t tried = 0; tried < colours.size() && 2 * best.count() <= std::ssize(colours); tried += 2) {
        ColourSum alike;
        const Colour pivot = colours[(tried + colours.size() / 2) % colours.size()];
        for (const Colour colour : colours) {
            if (gapBetween(colour, pivot) <= kSameColour) {
                alike.add(colour);
            }
        }
        best = alike.count() > best.count() ? alike : best;
    }
    ColourSum centred;
    for (const Colour mean = best.mean(); const Colour colour : colours) {
        if (gapBetween(colour, mean) <= kSameColour) {
            centred.add(colour);
        }
    }
    return centred.count() > 0 ? centred : best;
}

} // namespace

Mosaic stitch(const Take& take, const cv::Mat1b& hidden) {
    const auto [left, right] = std::ranges::minmax(take.cameras, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(take.cameras, {}, &Point::y);
    const cv::Rect world(left.x, top.y, right.x - left.x + take.width(), bottom.y - top.y + take.height());
    Mosaic mosaic{{world.x, world.y}, Picture::blank(world.width, world.height), cv::Mat1b::zeros(world.size())};
    cv::Mat1i shownBefore;
    cv::integral((hidden == 0) / 255, shownBefore, CV_32S);
    const Box screen{0, 0, take.width(), take.height()};

    std::vector<Colour> colours;
    for (int blockY = world.y; blockY < world.br().y; blockY += kBlock) {
        for (int blockX = world.x; blockX < world.br().x; blockX += kBlock) {
            const cv::Rect block = cv::Rect(blockX, blockY, kBlock, kBlock) & world;
            const std::vector<int> frames = witnessesOf(take, shownBefore, block);
            const bool hasTravelled =
                !frames.empty() &&
                std::ranges::count_if(frames, [&](int frame) {
                    const Point middle = take.cameras[frames[frames.size() / 2]];
                    return std::abs(take.cameras[frame].x - middle.x) + std::abs(take.cameras[frame].y - middle.y) > 10;
                }) > std::ssize(frames) / 3;
            for (int pixel = 0; !frames.empty() && pixel < block.area(); ++pixel) {
                const cv::Point place(block.x + pixel % block.width, block.y + pixel / block.width);
                colours.clear();
                for (const int frame : frames) {
                    const int x = place.x - take.cameras[frame].x;
                    const int y = place.y - take.cameras[frame].y;
                    if (screen.contains(x, y) && hidden(y, x) == 0) {
                        colours.push_back(take.frames[frame].at(x, y));
                    }
                }
                if (!colours.empty()) {
                    const ColourSum agreed = consensusOf(colours);
                    mosaic.colours.at(place.x - world.x, place.y - world.y) = agreed.mean();
                    mosaic.steadiness(place - world.tl()) = static_cast<std::uint8_t>(std::min<int>(
                        hasTravelled ? 100 : Mosaic::kUnproven, 100 * agreed.count() / std::ssize(colours)));
                }
            }
        }
    }
    return mosaic;
}

} // namespace triptych::games
