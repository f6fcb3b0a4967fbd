#include "core/games/learning/vision/screen.h"

#include "core/games/learning/vision/lattice.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kSmallestScreen = 64;
/// Art with no pixels to count is reduced to at most this many rows.
constexpr int kMostRows = 600;

enum class Side : std::uint8_t { Left, Right, Top, Bottom };
constexpr std::array kSides{Side::Left, Side::Right, Side::Top, Side::Bottom};

bool isUpright(Side side) {
    return side == Side::Left || side == Side::Right;
}
int outwards(Side side) {
    return side == Side::Left || side == Side::Top ? -1 : 1;
}
Side opposite(Side side) {
    return static_cast<Side>(std::to_underlying(side) ^ 1U);
}

/// A box by the places of its sides.
struct Bounds {
    std::array<int, 4> places{};

    explicit Bounds(const cv::Rect& box) : places{box.x, box.br().x, box.y, box.br().y} {}
    int& operator[](Side side) { return places.at(std::to_underlying(side)); }
    int operator[](Side side) const { return places.at(std::to_underlying(side)); }
    [[nodiscard]] cv::Rect rect() const { return {cv::Point(places[0], places[2]), cv::Point(places[1], places[3])}; }
    /// The strip between two places, as long as this side.
    [[nodiscard]] cv::Rect strip(Side side, int from, int to) const {
        Bounds strip = *this;
        strip[side] = from;
        strip[opposite(side)] = to;
        return strip.rect();
    }
};

/// What each pixel of the video did over the frames.
class Survey {
public:
    explicit Survey(std::span<const Picture> frames) : frames_(frames) {
        cv::Mat1b grey;
        cv::Mat1b step;
        for (const Picture& frame : frames) {
            cv::cvtColor(viewOf(frame), grey, cv::COLOR_BGRA2GRAY);
            if (darkest_.empty()) {
                darkest_ = grey.clone();
                brightest_ = grey.clone();
                steps_ = {cv::Mat1b::zeros(grey.size()), cv::Mat1b::zeros(grey.size())};
            }
            grey.copyTo(darkest_, grey < darkest_);
            grey.copyTo(brightest_, grey > brightest_);
            for (const int down : {0, 1}) { // across the seam before each pixel
                const cv::Rect after(1 - down, down, grey.cols - 1 + down, grey.rows - down);
                cv::absdiff(grey(after), grey(cv::Rect({}, after.size())), step);
                cv::Mat1b most = steps_.at(down)(after);
                step.copyTo(most, step > most);
            }
        }
    }

    /// The picture less its plain borders. One that ends at no clear edge may be sky, and is trusted only as far as its
    /// opposite goes.
    [[nodiscard]] cv::Rect insideBars() const {
        const Bounds whole(cv::Rect({}, darkest_.size()));
        Bounds tight = whole;
        for (const Side side : kSides) {
            const int edge = whole[side];
            const double shade = cv::mean(darkest_(whole.strip(side, edge, edge - outwards(side))))[0];
            while (std::abs(tight[side] - tight[opposite(side)]) > kSmallestScreen &&
                   isPlain(whole.strip(side, tight[side], tight[side] - outwards(side)), shade)) {
                tight[side] -= outwards(side);
            }
        }
        for (const Side side : kSides) { // compression rings a little way into a border
            const auto sharpness = [&](int inwards) {
                return cv::mean(stepsAt(tight, side, tight[side] - inwards * outwards(side)))[0];
            };
            if (const int inwards = std::ranges::max(std::views::iota(0, 4), {}, sharpness);
                tight[side] != whole[side]) {
                const auto isSharp = [&](int place) {
                    return sharpness(place) >= std::min(35.0, sharpness(inwards) / 2);
                };
                tight[side] -= outwards(side) * *std::ranges::find_if(std::views::iota(0, 4), isSharp);
            }
        }
        Bounds inside = tight;
        for (const Side side : kSides) {
            const auto margin = [&](Side one) { return std::abs(whole[one] - tight[one]); };
            if (margin(side) > 0 && edgeShare(tight, side, tight[side]) < 0.4) {
                inside[side] = whole[side] - outwards(side) * std::min(margin(side), margin(opposite(side)));
            }
        }
        return inside.rect();
    }

    /// The box around the parts that change, less those that are not made of the game's pixels, such as a face.
    [[nodiscard]] cv::Rect liveliest(const cv::Rect& area, const Lattices& lattices, std::size_t mostParts = 12) const {
        constexpr int kCell = 8;
        cv::Mat1b cells;
        cv::resize(brightest_(area) - darkest_(area) > 40, cells, {}, 1.0 / kCell, 1.0 / kCell, cv::INTER_AREA);
        cv::Mat labels;
        cv::Mat1i stats;
        cv::Mat centres;
        const int count = cv::connectedComponentsWithStats(cells > 40, labels, stats, centres);
        std::vector<cv::Rect> parts;
        for (int part = 1; part < count; ++part) {
            parts.push_back(cv::Rect(area.x + kCell * stats(part, 0), area.y + kCell * stats(part, 1),
                                     kCell * stats(part, 2), kCell * stats(part, 3)) &
                            area);
        }
        std::ranges::sort(parts, std::greater{}, &cv::Rect::area);
        parts.resize(std::min(parts.size(), mostParts));
        cv::Rect lively;
        for (const cv::Rect& part : parts) {
            if (2 * lively.area() < area.area() && (lively.area() < 8 * part.area()) &&
                (!lattices.isEnlarged() || isGame(part, lattices).value_or(false))) {
                lively |= part;
            }
        }
        return lively.empty() ? area : lively;
    }

    [[nodiscard]] double changingShare(const cv::Rect& area) const {
        return cv::mean(brightest_(area) - darkest_(area) > 24)[0] / 255;
    }

    /// Moves a side out from one long edge to the next, for as long as what lies between is the game's.
    [[nodiscard]] int grow(const Bounds& lively, const Bounds& limit, Side side, const Lattices& lattices) const {
        constexpr int kThinnest = 10;
        int reached = lively[side] - outwards(side) * kThinnest;
        int last = reached;
        for (int place = reached; place != limit[side];) {
            place += outwards(side);
            if (place != limit[side] && edgeShare(lively, side, place) < 0.8) {
                continue;
            }
            if (std::abs(place - last) < kThinnest && last != lively[side] - outwards(side) * kThinnest) {
                reached = reached == last && place == limit[side] ? place : reached;
                continue;
            }
            const cv::Rect strip = lively.strip(side, last, place);
            const std::optional<bool> belongs =
                reached == last && isSky(strip, lively.rect()) ? true : isGame(strip, lattices);
            const bool isFirst = outwards(side) * (reached - lively[side]) <= -kThinnest;
            if (belongs.value_or(false) || isFirst) {
                reached = place;
            } else if (belongs) {
                break;
            }
            last = place;
        }
        // A thin rest is a plain sky or the foot of a status bar.
        return 20 * std::abs(limit[side] - reached) < std::abs(limit[side] - limit[opposite(side)]) ? limit[side]
                                                                                                    : reached;
    }

private:
    [[nodiscard]] bool isPlain(const cv::Rect& strip, double shade) const {
        const int strays =
            cv::countNonZero(darkest_(strip) < shade - 14) + cv::countNonZero(brightest_(strip) > shade + 14);
        return 100 * strays <= strip.area();
    }

    [[nodiscard]] cv::Mat1b stepsAt(const Bounds& bounds, Side side, int place) const {
        const int last = (isUpright(side) ? darkest_.cols : darkest_.rows) - 1;
        return steps_.at(isUpright(side) ? 0 : 1)(
            bounds.strip(side, std::clamp(place, 0, last), std::clamp(place, 0, last) + 1));
    }

    /// How much of a side's length has an edge at this place.
    [[nodiscard]] double edgeShare(const Bounds& bounds, Side side, int place) const {
        return cv::mean(stepsAt(bounds, side, place) > 10)[0] / 255;
    }

    /// True if a strip mostly has the shade that much of the game has too.
    [[nodiscard]] bool isSky(const cv::Rect& strip, const cv::Rect& game) const {
        const int shade = luma(frames_.back().at(strip.x + strip.width / 2, strip.y + strip.height / 2));
        const auto shareIn = [&](const cv::Rect& area) {
            cv::Mat1b grey;
            cv::cvtColor(viewOf(frames_.back())(area), grey, cv::COLOR_BGRA2GRAY);
            return cv::mean((grey >= shade - 4) & (grey <= shade + 4))[0] / 255;
        };
        return shade > 24 && shareIn(strip) > 0.6 && shareIn(game) > 0.3;
    }

    /// Nothing for a plain area.
    [[nodiscard]] std::optional<bool> isGame(const cv::Rect& area, const Lattices& lattices) const {
        if (!lattices.isEnlarged()) {
            return cv::mean(brightest_(area) - darkest_(area))[0] > 10;
        }
        const Axis axis = area.width > area.height ? Axis::Across : Axis::Down;
        const Lattice& lattice = lattices.along(axis);
        return keepsTo(lattice, axis, frames_, boxOf(area)).transform([&](float keeps) {
            return keeps > 0.4F * lattice.clarity;
        });
    }

    std::span<const Picture> frames_;
    cv::Mat1b darkest_;
    cv::Mat1b brightest_;
    std::array<cv::Mat1b, 2> steps_; ///< the largest, across and down
};

/// An area's start and length along an axis, moved to the nearest seams within the frame, and its length in game
/// pixels.
std::array<int, 3> snapped(const Lattice& lattice, int start, int length, int limit) {
    double first = lattice.seamNear(start);
    double last = lattice.seamNear(start + length);
    first += first < -0.6 ? lattice.pitch : 0;
    last -= last > limit + 0.6 ? lattice.pitch : 0;
    const auto pixel = [limit](double place) { return std::clamp(static_cast<int>(std::lround(place)), 0, limit); };
    return {pixel(first), pixel(last) - pixel(first), static_cast<int>(std::lround((last - first) / lattice.pitch))};
}

cv::Rect gameArea(std::span<const Picture> frames, float scale, Lattices& lattices) {
    const Survey survey(frames);
    const cv::Rect inside = survey.insideBars();
    lattices = findLattices(frames, boxOf(inside), scale);
    // A busy desktop can drown the game's pixels, or seem to have some of its own.
    if (const cv::Rect lively = survey.liveliest(inside, {}); lively != inside) {
        const bool areFelt =
            lattices.isEnlarged() &&
            keepsTo(lattices.across, Axis::Across, frames, boxOf(lively)).value_or(1) > 0.6F * lattices.across.clarity;
        lattices = areFelt ? lattices : findLattices(frames, boxOf(lively), scale);
    }
    if (lattices.across.pitch > 4) { // only so coarse a pitch can be a desktop's
        const Lattices finer = findLattices(frames, boxOf(survey.liveliest(inside, {}, 1)), scale);
        lattices = finer.across.clarity > lattices.across.clarity ? finer : lattices;
    }
    const Bounds lively(survey.liveliest(inside, lattices));
    const bool isSmall = std::min(lively.rect().width, lively.rect().height) < kSmallestScreen;
    // With no pixels to go by, only a picture that is lively all over can be told from what is around it.
    const bool isDistinct = 2 * lively.rect().area() < inside.area() && survey.changingShare(lively.rect()) > 0.5;
    if (isSmall || (!lattices.isEnlarged() && !isDistinct)) {
        return inside;
    }
    Bounds grown = lively;
    for (const Side side : kSides) {
        grown[side] = survey.grow(lively, Bounds(inside), side, lattices);
    }
    if (grown.rect() != inside && lattices.isEnlarged()) {
        const Lattices closer = findLattices(frames, boxOf(grown.rect()), static_cast<float>(lattices.across.pitch));
        lattices = closer.isEnlarged() ? closer : lattices;
    }
    return grown.rect();
}

} // namespace

Framing findScreen(std::span<const Picture> frames, float scale, const Box& area) {
    const cv::Rect whole(0, 0, frames.front().width, frames.front().height);
    cv::Rect screen = rectOf(area) & whole;
    Lattices lattices;
    if (std::min(whole.width, whole.height) <= kSmallestScreen) {
        screen = whole;
    } else if (std::min(screen.width, screen.height) < kSmallestScreen) {
        screen = gameArea(frames, scale, lattices);
    } else {
        lattices = findLattices(frames, boxOf(screen), scale);
    }
    const Sampling sampling = lattices.isEnlarged() || scale > 0 ? Sampling::Middle : Sampling::Mean;
    if (!lattices.isEnlarged()) {
        const double pitch = scale > 0 ? scale : std::ceil(1.0 * screen.height / kMostRows);
        lattices = {{pitch, 1.0 * screen.x}, {pitch, 1.0 * screen.y}};
    }
    const auto [x, width, columns] = snapped(lattices.across, screen.x, screen.width, whole.width);
    const auto [y, height, rows] = snapped(lattices.down, screen.y, screen.height, whole.height);
    return std::min(columns, rows) < 1 ? Framing{boxOf(whole), whole.width, whole.height}
                                       : Framing{{x, y, width, height}, columns, rows, sampling};
}

} // namespace triptych::games
