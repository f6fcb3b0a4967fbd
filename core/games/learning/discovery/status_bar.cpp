#include "core/games/learning/discovery/status_bar.h"

#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <array>

namespace triptych::games {
namespace {

constexpr int kFewestPairs = 6;
constexpr int kMostPairs = 40;
constexpr int kLeastTravel = 21;
constexpr int kFewestPinned = 24;

/// Pairs of frames between which the camera went far enough for a backdrop to move too.
std::vector<std::pair<int, int>> travelsIn(const Take& take) {
    std::vector<std::pair<int, int>> pairs;
    for (int from = 0, to = 1; to < take.size(); ++to) {
        if (std::abs(take.cameras[to].x - take.cameras[from].x) + std::abs(take.cameras[to].y - take.cameras[from].y) >=
            kLeastTravel) {
            pairs.emplace_back(std::exchange(from, to), to);
        }
    }
    return pairs;
}

/// By pixel, what the screen showed as the camera went.
struct Stillness {
    cv::Mat1b kept;   ///< it hardly ever changed
    cv::Mat1b pinned; ///< and it has detail, which would have if it were the world's
    cv::Mat1b edged;  ///< it nearly always lies at an edge
};

Stillness stillnessOf(const Take& take, std::span<const std::pair<int, int>> travels) {
    const int count = std::min<int>(kMostPairs, std::ssize(travels));
    const auto zeros = [&] { return cv::Mat1b(take.height(), take.width(), std::uint8_t{0}); };
    Stillness tally{zeros(), zeros(), zeros()};
    for (int sample = 0; sample < count; ++sample) {
        const auto [from, to] = travels[sample * travels.size() / count];
        const Picture& before = take.frames[from];
        const Picture& now = take.frames[to];
        const bool wentDown = take.cameras[to].y != take.cameras[from].y;
        const bool wentAcross = take.cameras[to].x != take.cameras[from].x;
        for (int y = 0; y < now.height; ++y) {
            for (int x = 0; x < now.width; ++x) {
                const int across = gapBetween(now.at(std::max(0, x - 1), y), now.at(std::min(now.width - 1, x + 1), y));
                const int down = gapBetween(now.at(x, std::max(0, y - 1)), now.at(x, std::min(now.height - 1, y + 1)));
                const bool isKept = gapBetween(now.at(x, y), before.at(x, y)) < 24;
                tally.kept(y, x) += static_cast<std::uint8_t>(isKept);
                tally.pinned(y, x) +=
                    static_cast<std::uint8_t>(isKept && std::max(wentAcross ? across : 0, wentDown ? down : 0) > 50);
                tally.edged(y, x) += static_cast<std::uint8_t>(std::max(across, down) > 24);
            }
        }
    }
    return {tally.kept > 0.8 * count, tally.pinned > 0.75 * count, tally.edged > 0.6 * count};
}

/// How many rows at the top are a panel: they keep still, have detail, and end at a line. A plain sky has no such end.
int panelRows(const Stillness& still) {
    const auto shareOf = [](const cv::Mat1b& marks, int row) { return cv::mean(marks.row(row))[0] / 255; };
    int rows = 0;
    for (int row = 0, pinned = 0; row < 2 * still.kept.rows / 5 && shareOf(still.kept, std::max(0, row - 1)) > 0.7;
         ++row) {
        pinned += cv::countNonZero(still.pinned.row(row));
        rows = pinned >= kFewestPinned && shareOf(still.edged, row) > 0.5 ? row + 1 : rows;
    }
    return rows;
}

/// The panels along the four sides.
std::vector<cv::Rect> panelsOf(Stillness still) {
    const cv::Size screen = still.kept.size();
    std::array<int, 4> depths{};
    for (int& depth : depths) {
        depth = panelRows(still);
        for (cv::Mat1b* marks : {&still.kept, &still.pinned, &still.edged}) {
            cv::Mat1b turned;
            cv::rotate(*marks, turned, cv::ROTATE_90_CLOCKWISE);
            *marks = turned;
        }
    }
    const auto [top, left, foot, right] = depths;
    std::vector<cv::Rect> panels{{0, 0, screen.width, top},
                                 {0, 0, left, screen.height},
                                 {0, screen.height - foot, screen.width, foot},
                                 {screen.width - right, 0, right, screen.height}};
    std::erase_if(panels, [](const cv::Rect& panel) { return panel.empty(); });
    return panels;
}

} // namespace

std::optional<std::vector<Box>> findStatusBar(const Take& take) {
    const auto travels = travelsIn(take);
    if (std::ssize(travels) < kFewestPairs) {
        return std::nullopt;
    }
    Stillness still = stillnessOf(take, travels);
    std::vector<Box> bars;
    for (const cv::Rect& panel : panelsOf(still)) {
        bars.push_back(boxOf(panel));
        still.pinned(panel) = 0;
    }
    // Scores and hearts may also float over the world.
    cv::Mat1b joined;
    cv::dilate(still.pinned, joined, cv::Mat1b(5, 21, 1));
    cv::Mat labels;
    cv::Mat1i stats;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(joined, labels, stats, centres);
    for (int part = 1; part < count; ++part) {
        const cv::Rect box(stats(part, 0), stats(part, 1), stats(part, 2), stats(part, 3));
        const bool isAtAnEdge = 4 * box.br().y <= take.height() || 4 * box.y >= 3 * take.height();
        const int pixels = cv::countNonZero(still.pinned(box));
        if (isAtAnEdge && pixels >= kFewestPinned && 25 * pixels > box.area()) {
            bars.push_back(boxOf(box));
        }
    }
    return bars;
}

} // namespace triptych::games
