#include "core/games/learning/discovery/surprise.h"

#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

constexpr int kFewestPixels = 10;
constexpr int kProbes = 96;
constexpr std::array kSecondsAway{-0.17F, 0.17F, -0.45F, 0.45F, -1.0F, 1.0F};

/// What a mosaic says to expect at each of its pixels.
struct Expectation {
    const Mosaic* mosaic;
    cv::Mat1b slack;   ///< compression rings at edges, so more is allowed there
    cv::Mat1b settled; ///< it and its neighbours hardly ever changed

    explicit Expectation(const Mosaic& stitched) : mosaic(&stitched) {
        cv::Mat ranges;
        cv::morphologyEx(viewOf(stitched.colours), ranges, cv::MORPH_GRADIENT, cv::Mat());
        cv::transform(ranges, slack, cv::Matx14f(0.16F, 0.16F, 0.06F, 0));
        slack.setTo(22, slack > 22);
        slack.setTo(255, stitched.steadiness == 0);
        cv::blur(stitched.steadiness, settled, {9, 9});
        settled = settled > Mosaic::kUnproven + 4;
    }
};

/// Explains pixels by another frame, in which a backdrop has slid part of the way that the world has.
class BackdropWitness {
public:
    BackdropWitness(const Picture& frame, const Picture& other, Point travel)
        : frame_(&frame), other_(&other), travel_(travel) {}

    /// The slide that explains a good share of these pixels, if one does.
    [[nodiscard]] std::optional<Point> slideFor(std::span<const cv::Point> pixels, const Surprise& surprise) const {
        std::vector<cv::Point> probes;
        probes.reserve(kProbes);
        for (std::size_t probe = 0; probe < kProbes; ++probe) {
            probes.push_back(pixels[probe * pixels.size() / kProbes]);
        }
        std::pair<int, Point> best;
        const auto consider = [&](Point slide) {
            const auto explains = [&](cv::Point at) { return gapAt(at, slide) < 10 + surprise(at) / 5; };
            if (const auto score = static_cast<int>(std::ranges::count_if(probes, explains)); score > best.first) {
                best = {score, slide};
            }
        };
        const int length = std::max({1, std::abs(travel_.x), std::abs(travel_.y)});
        for (int part = 0; part < length; ++part) {
            consider({travel_.x * part / length, travel_.y * part / length});
            consider({travel_.x * part / length, 0});
        }
        // It may lag more one way than the other, or drift by itself.
        for (int y = std::min(0, travel_.y) - 1, x = best.second.x; y <= std::max(0, travel_.y) + 1; ++y) {
            consider({x, y});
        }
        for (int x = std::min(0, travel_.x) - 12, y = best.second.y; x <= std::max(0, travel_.x) + 12; ++x) {
            consider({x, y});
        }
        return 4 * best.first > kProbes ? std::optional(best.second) : std::nullopt;
    }

    [[nodiscard]] int gapAt(cv::Point at, Point slide) const {
        const int x = at.x + slide.x;
        const int y = at.y + slide.y;
        const bool isInside = x >= 0 && y >= 0 && x < other_->width && y < other_->height;
        return isInside ? gapBetween(frame_->at(at.x, at.y), other_->at(x, y)) : 255;
    }

private:
    const Picture* frame_;
    const Picture* other_;
    Point travel_;
};

void explainByBackdrops(const Take& take, int frame, const cv::Mat1b& settled, Surprise& surprise) {
    std::vector<cv::Point> loose;
    cv::findNonZero(surprise > kSurprising - 8, loose);
    // Creatures alone cover less than this. Once a backdrop has been found, its last scraps are worth clearing too.
    std::size_t fewest = surprise.total() / 30;
    for (int pass = 0; pass < 2; ++pass) {
        for (const float seconds : kSecondsAway) {
            const int other = std::clamp(frame + static_cast<int>(seconds * take.framesPerSecond), 0, take.size() - 1);
            if (loose.size() < std::max<std::size_t>(fewest, kProbes) || std::abs(other - frame) < 3) {
                continue;
            }
            const Point travel{take.cameras[frame].x - take.cameras[other].x,
                               take.cameras[frame].y - take.cameras[other].y};
            const BackdropWitness witness(take.frames[frame], take.frames[other], travel);
            if (const auto slide = witness.slideFor(loose, surprise)) {
                fewest = surprise.total() / 150;
                // A player whom the camera follows keeps its place on the screen, just as a fixed backdrop does.
                const bool mayBePlayer = std::abs(slide->x) + std::abs(slide->y) <= 1;
                std::erase_if(loose, [&](cv::Point at) {
                    if (mayBePlayer && settled(at) != 0) {
                        return false;
                    }
                    surprise(at) = static_cast<std::uint8_t>(std::clamp<int>(
                        witness.gapAt(at, *slide) - 6 - std::min(60, 1 * surprise(at)) / 6, 0, surprise(at)));
                    return surprise(at) <= kSurprising - 8;
                });
            }
        }
    }
}

Surprise surpriseAt(const Take& take, int frame, const Expectation& expectation, const cv::Mat1b& hidden) {
    const Mosaic& mosaic = *expectation.mosaic;
    const cv::Rect view(take.cameras[frame].x - mosaic.origin.x, take.cameras[frame].y - mosaic.origin.y, take.width(),
                        take.height());
    Surprise surprise(view.size());
    for (int y = 0; y < view.height; ++y) {
        const auto seen =
            std::span(take.frames[frame].pixels).subspan(static_cast<std::size_t>(y) * view.width, view.width);
        const auto expected = std::span(mosaic.colours.pixels).subspan(mosaic.colours.index(view.x, view.y + y));
        std::ranges::transform(seen, expected, surprise[y], [](Colour a, Colour b) {
            return static_cast<std::uint8_t>(std::min(255, gapBetween(a, b)));
        });
    }
    surprise -= expectation.slack(view);
    surprise.setTo(0, hidden);
    explainByBackdrops(take, frame, expectation.settled(view), surprise);
    return surprise;
}

/// True if a blob's outline is an edge in the mosaic and not in the frame: the thing is there, and has left here.
bool isGhost(const Blob& blob, const Picture& frame, const Picture& mosaic, cv::Point shift) {
    const cv::Rect local({}, blob.box.size());
    const Box screen{0, 0, frame.width, frame.height};
    int inFrame = 0;
    int inMosaic = 0;
    for (int pixel = 0; pixel < local.area(); ++pixel) {
        const cv::Point inner(pixel % local.width, pixel / local.width);
        for (const cv::Point way : {cv::Point(1, 0), cv::Point(-1, 0), cv::Point(0, 1), cv::Point(0, -1)}) {
            const cv::Point from = blob.box.tl() + inner;
            const cv::Point to = from + 2 * way;
            if (blob.mask(inner) != 0 && (!local.contains(inner + way) || blob.mask(inner + way) == 0) &&
                screen.contains(to.x, to.y)) {
                inFrame += gapBetween(frame.at(from.x, from.y), frame.at(to.x, to.y));
                inMosaic += gapBetween(mosaic.at(from.x + shift.x, from.y + shift.y),
                                       mosaic.at(to.x + shift.x, to.y + shift.y));
            }
        }
    }
    return inMosaic > 2 * inFrame;
}

void healGhosts(const Take& take, Mosaic& mosaic, const cv::Mat1b& hidden) {
    const Expectation expectation(mosaic);
    const int stride = std::max(2, static_cast<int>(take.framesPerSecond / 4));
    for (int frame = 0; frame < take.size(); frame += stride) {
        const cv::Point shift(take.cameras[frame].x - mosaic.origin.x, take.cameras[frame].y - mosaic.origin.y);
        for (const Blob& blob : blobsIn(surpriseAt(take, frame, expectation, hidden))) {
            if (blob.area >= 3 * kFewestPixels && isGhost(blob, take.frames[frame], mosaic.colours, shift)) {
                cv::Mat1b wider;
                cv::dilate(blob.mask, wider, cv::Mat());
                viewOf(take.frames[frame])(blob.box).copyTo(viewOf(mosaic.colours)(blob.box + shift), wider);
            }
        }
    }
}

} // namespace

std::vector<Blob> blobsIn(const Surprise& surprise) {
    cv::Mat1b mask = surprise > kSurprising;
    // Lone pixels and hairlines are noise.
    cv::Mat1b crowding;
    cv::blur(mask, crowding, {3, 3});
    mask &= crowding > 100;
    cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, cv::Mat());
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    std::vector<Blob> blobs;
    for (int index = 0; index < std::ssize(outlines); ++index) {
        Blob blob{boundsOf(outlines[index])};
        if (std::min(blob.box.width, blob.box.height) < 3 || blob.box.area() < kFewestPixels) {
            continue;
        }
        blob.mask = cv::Mat1b::zeros(blob.box.size());
        cv::fillPoly(blob.mask, outlines[index], 255, cv::LINE_8, 0, -blob.box.tl());
        blob.area = cv::countNonZero(blob.mask);
        if (blob.area >= kFewestPixels && cv::mean(surprise(blob.box), blob.mask)[0] > kSurprising + 8) {
            blobs.push_back(std::move(blob));
        }
    }
    return blobs;
}

std::vector<Surprise> surprisesIn(const Take& take, Mosaic& mosaic, const cv::Mat1b& hidden, const Job& job) {
    healGhosts(take, mosaic, hidden);
    const Expectation expectation(mosaic);
    std::vector<Surprise> surprises;
    for (int frame = 0; frame < take.size(); ++frame) {
        job.throwIfCancelled();
        surprises.push_back(surpriseAt(take, frame, expectation, hidden));
    }
    return surprises;
}

} // namespace triptych::games
