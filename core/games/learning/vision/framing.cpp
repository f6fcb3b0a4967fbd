#include "core/games/learning/vision/framing.h"

#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kSmallestScreen = 96;

int scaled(int value, int to, int from) {
    return static_cast<int>(std::lround(1.0 * value * to / from));
}

/// True if a strip is one colour, give or take compression, in every frame.
bool isBar(std::span<const Picture> frames, const Box& strip) {
    const int shade = luma(frames.front().at(0, 0));
    for (const Picture& frame : frames) {
        for (int y = strip.y; y < strip.bottom(); ++y) {
            for (int x = strip.x; x < strip.right(); ++x) {
                if (std::abs(luma(frame.at(x, y)) - shade) > 6) {
                    return false;
                }
            }
        }
    }
    return true;
}

/// Letterbox bars come in equal pairs, which tells them from a plain sky.
Box insideBars(std::span<const Picture> frames) {
    Box area{0, 0, frames.front().width, frames.front().height};
    while (area.width > kSmallestScreen && isBar(frames, {area.x, area.y, 1, area.height}) &&
           isBar(frames, {area.right() - 1, area.y, 1, area.height})) {
        area = {area.x + 1, area.y, area.width - 2, area.height};
    }
    while (area.height > kSmallestScreen && isBar(frames, {area.x, area.y, area.width, 1}) &&
           isBar(frames, {area.x, area.bottom() - 1, area.width, 1})) {
        area = {area.x, area.y + 1, area.width, area.height - 2};
    }
    return area;
}

/// How much the brightness steps at each place along an axis or, for a `bend`, how much its slope does. Enlarging
/// leaves steps between the game's pixels, and smoothing moves them into the bends.
std::vector<float> profileOf(std::span<const Picture> frames, const Box& area, bool across, bool bend) {
    std::vector<float> profile(across ? area.width : area.height);
    for (const Picture& frame : frames) {
        for (int line = 0; line < (across ? area.height : area.width); line += 2) {
            int last = 0;
            int lastStep = 0;
            for (int at = 0; at < std::ssize(profile); ++at) {
                const int shade = luma(frame.at(area.x + (across ? at : line), area.y + (across ? line : at)));
                const int step = at == 0 ? 0 : shade - last;
                profile[at] += static_cast<float>(std::abs(step - (bend ? lastStep : 0)));
                last = shade;
                lastStep = step;
            }
        }
    }
    return profile;
}

/// The lengths, in game pixels, at which a profile repeats most strongly.
std::vector<int> likelyLengths(const std::vector<float>& profile, std::size_t count) {
    const auto whole = static_cast<int>(profile.size());
    std::vector<std::pair<float, int>> peaks;
    for (int length = kSmallestScreen; length < whole * 9 / 10; ++length) {
        const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * length / whole);
        std::complex<double> phase = 1;
        std::complex<double> sum;
        for (const float value : profile) {
            sum += phase * static_cast<double>(value);
            phase *= turn;
        }
        peaks.emplace_back(-std::abs(sum), length);
    }
    std::ranges::sort(peaks);
    return peaks | std::views::take(count) | std::views::values | std::ranges::to<std::vector>();
}

/// The length, in game pixels, whose seams hold the most of a sharp picture's steps beyond their share.
int sharpLength(const std::vector<float>& steps) {
    const auto whole = static_cast<int>(steps.size());
    const double total = std::reduce(steps.begin(), steps.end(), 0.0);
    const auto excess = [&](int length) {
        double onSeams = 0;
        for (int seam = 1; seam < length; ++seam) {
            onSeams += steps[(2 * seam * whole + length - 1) / (2 * length)];
        }
        return onSeams - total * length / whole;
    };
    return std::ranges::max(std::views::iota(std::min(kSmallestScreen, whole), whole + 1), {}, excess);
}

/// The lengths along one axis that are worth trying with each of the other's.
std::vector<int> lengthsAlong(std::span<const Picture> frames, const Box& area, bool across) {
    std::vector<int> lengths = likelyLengths(profileOf(frames, area, across, true), 4);
    lengths.push_back(sharpLength(profileOf(frames, area, across, false)));
    lengths.push_back(2 * lengths.back()); // art may be drawn in blocks of two
    lengths.push_back(across ? area.width : area.height);
    return lengths;
}

} // namespace

Picture Framing::apply(const Picture& frame) const {
    const bool whole = area == Box{0, 0, frame.width, frame.height};
    if (whole && width == frame.width && height == frame.height) {
        return frame;
    }
    if (sampling == Sampling::Nearest) {
        return resized(whole ? frame : cropped(frame, area), width, height);
    }
    Picture screen = Picture::blank(width, height);
    cv::Mat target = viewOf(screen);
    cv::resize(viewOf(frame)(rectOf(area)), target, target.size(), 0, 0,
               sampling == Sampling::Middle ? cv::INTER_CUBIC : cv::INTER_AREA);
    return screen;
}

int Framing::videoX(int x) const {
    return area.x + scaled(x, area.width, width);
}
int Framing::videoY(int y) const {
    return area.y + scaled(y, area.height, height);
}

std::vector<Framing> candidateFramings(std::span<const Picture> frames, float scale) {
    std::vector<Framing> framings;
    const auto add = [&framings](const Box& area, int width) {
        const Framing framing{area, std::max(1, width), std::max(1, scaled(area.height, width, area.width))};
        if (!std::ranges::contains(framings, framing)) {
            framings.push_back(framing);
        }
    };
    for (const Box& area : {insideBars(frames), Box{0, 0, frames.front().width, frames.front().height}}) {
        if (scale > 0) {
            add(area, static_cast<int>(std::lround(static_cast<float>(area.width) / scale)));
            continue;
        }
        add(area, area.width);
        for (const int width : likelyLengths(profileOf(frames, area, true, false), 6)) {
            add(area, width);
        }
        for (const int usual : {256, 320, 240, 160}) { // smooth enlarging leaves no edges to count
            if (usual < area.width) {
                add(area, usual);
            }
        }
        for (int factor = 2; area.width / factor >= kSmallestScreen; ++factor) {
            if (area.width % factor == 0) {
                add(area, area.width / factor);
            }
        }
    }
    return framings;
}

std::vector<Framing> unevenFramings(std::span<const Picture> frames, float scale) {
    constexpr auto kScreens =
        std::to_array<std::pair<int, int>>({{256, 224}, {256, 240}, {320, 200}, {320, 224}, {320, 240}});
    std::vector<Framing> framings;
    for (const Box& area : {insideBars(frames), Box{0, 0, frames.front().width, frames.front().height}}) {
        const auto add = [&](int width, int height) {
            const Framing framing{area, width, height};
            const auto [least, most] = std::minmax({framing.scale(), framing.scaleDown()});
            const bool fits = scale == 0 || std::min(std::abs(least / scale - 1), std::abs(most / scale - 1)) < 0.02F;
            if (fits && least >= 1 && most <= 2.05F * least && !std::ranges::contains(framings, framing)) {
                framings.push_back(framing);
            }
        };
        const std::vector<int> widths = lengthsAlong(frames, area, true);
        const std::vector<int> heights = lengthsAlong(frames, area, false);
        // A plain picture may show its pixels along one axis only.
        for (const int width : widths) {
            add(width, std::max(1, scaled(area.height, width, area.width)));
        }
        for (const int width : widths) {
            for (const int height : heights) {
                add(width, height);
            }
        }
        for (const auto& [width, height] : kScreens) {
            add(width, height);
        }
    }
    return framings;
}

} // namespace triptych::games
