#include "core/games/learning/vision/framing.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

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

/// The widths, in game pixels, at which the picture's vertical edges repeat most strongly.
std::vector<int> likelyWidths(std::span<const Picture> frames, const Box& area) {
    std::vector<float> edges(area.width);
    for (const Picture& frame : frames) {
        for (int y = area.y; y < area.bottom(); y += 2) {
            for (int x = 1; x < area.width; ++x) {
                edges[x] +=
                    static_cast<float>(std::abs(luma(frame.at(area.x + x, y)) - luma(frame.at(area.x + x - 1, y))));
            }
        }
    }
    std::vector<std::pair<float, int>> peaks;
    for (int width = kSmallestScreen; width < area.width * 9 / 10; ++width) {
        const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * width / area.width);
        std::complex<double> phase = 1;
        std::complex<double> sum;
        for (const float edge : edges) {
            sum += phase * static_cast<double>(edge);
            phase *= turn;
        }
        peaks.emplace_back(-std::abs(sum), width);
    }
    std::ranges::sort(peaks);
    std::vector<int> widths;
    for (std::size_t i = 0; i < std::min<std::size_t>(peaks.size(), 6); ++i) {
        widths.push_back(peaks[i].second);
    }
    return widths;
}

} // namespace

Picture Framing::apply(const Picture& frame) const {
    const bool whole = area == Box{0, 0, frame.width, frame.height};
    if (whole && width == frame.width && height == frame.height) {
        return frame;
    }
    return resized(whole ? frame : cropped(frame, area), width, height);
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
        for (const int width : likelyWidths(frames, area)) {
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

} // namespace triptych::games
