#include "core/games/learning/discovery/figure.h"

#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <bit>

namespace triptych::games {
namespace {

constexpr int kMargin = 4;
constexpr float kSamePose = 21;
constexpr int kFewestSightings = 3;
constexpr int kMostAveraged = 64;
constexpr std::size_t kMostDrafts = 400;

/// The blobs that look alike, laid over one another.
class Draft {
public:
    Draft(const Picture& frame, Point camera, const Blob& blob)
        : size_(blob.box.size() + cv::Size(2 * kMargin, 2 * kMargin)), colours_(size_.area()), covered_(size_, 0) {
        add(frame, camera, blob, blob.box.tl(), false);
    }

    [[nodiscard]] const Figure& figure(bool isMirrored) const { return figures_.at(isMirrored ? 1 : 0); }
    [[nodiscard]] int sightings() const { return sightings_; }

    /// What takes its surroundings along as it moves is a scrap of a backdrop.
    [[nodiscard]] bool isScrap() const { return rimChange_ < rimDetail_; }

    /// `corner` is where the figure's top left lies in the frame.
    void add(const Picture& frame, Point camera, const Blob& blob, cv::Point corner, bool isMirrored) {
        if (++sightings_ > kMostAveraged) {
            return;
        }
        const Box screen{0, 0, frame.width, frame.height};
        const cv::Point inWorld = corner + cv::Point(camera.x, camera.y);
        const bool hasMoved = sightings_ > 1 && cv::norm(corner - onScreen_) >= 1 && cv::norm(inWorld - inWorld_) >= 1;
        onScreen_ = corner;
        inWorld_ = inWorld;
        for (int y = 0; y < size_.height; ++y) {
            for (int x = 0; x < size_.width; ++x) {
                const int across = isMirrored ? figures_[0].picture.width - 1 - (x - corner_.x) : x - corner_.x;
                const cv::Point place = corner + cv::Point(across, y - corner_.y);
                const bool isCovered = blob.box.contains(place) && blob.mask(place - blob.box.tl()) != 0;
                covered_(y, x) += static_cast<std::uint8_t>(isCovered);
                if (!screen.contains(place.x, place.y)) {
                    continue;
                }
                const Colour colour = frame.at(place.x, place.y);
                ColourSum& sum = colours_[y * size_.width + x];
                const bool isOnRim = std::min({x, y, size_.width - 1 - x, size_.height - 1 - y}) < 2;
                if (hasMoved && isOnRim && screen.contains(place.x + 2, place.y + 2)) {
                    rimChange_ += gapBetween(colour, sum.mean());
                    rimDetail_ += std::min(gapBetween(colour, frame.at(place.x + 2, place.y)),
                                           gapBetween(colour, frame.at(place.x, place.y + 2)));
                }
                sum.add(colour);
            }
        }
        if (sightings_ <= 4 || std::has_single_bit(static_cast<unsigned>(sightings_))) {
            redraw();
        }
    }

    Figure finish() {
        redraw();
        return figures_[0];
    }

private:
    void redraw() {
        const cv::Mat1b mask = covered_ >= 0.45 * std::min(sightings_, kMostAveraged);
        std::vector<cv::Point> points;
        cv::findNonZero(mask, points);
        const cv::Rect box = boundsOf(points);
        if (box.empty()) {
            return;
        }
        Picture picture = Picture::blank(box.width, box.height);
        for (int y = 0; y < box.height; ++y) {
            for (int x = 0; x < box.width; ++x) {
                if (mask(box.y + y, box.x + x) != 0) {
                    picture.at(x, y) = colours_[(box.y + y) * size_.width + box.x + x].mean();
                }
            }
        }
        corner_ = box.tl();
        figures_ = {Figure(picture, sightings_), Figure(mirrored(picture), sightings_)};
    }

    cv::Size size_;
    cv::Point corner_{kMargin, kMargin}; ///< of the figure, among the sums
    std::vector<ColourSum> colours_;
    cv::Mat1b covered_;
    std::array<Figure, 2> figures_;
    int sightings_ = 0;
    cv::Point onScreen_; ///< when last seen
    cv::Point inWorld_;
    int rimChange_ = 0;
    int rimDetail_ = 0;
};

Colour tintOf(const Picture& frame, const Blob& blob) {
    ColourSum sum;
    for (int y = 0; y < blob.box.height; ++y) {
        for (int x = 0; x < blob.box.width; ++x) {
            if (blob.mask(y, x) != 0) {
                sum.add(frame.at(blob.box.x + x, blob.box.y + y));
            }
        }
    }
    return sum.mean();
}

bool couldBe(const Figure& figure, const Blob& blob, Colour tint) {
    const auto isNear = [](int one, int other) { return std::abs(one - other) <= 2 + other / 6; };
    const auto [small, large] = std::minmax({figure.area(), blob.area});
    return isNear(figure.picture.width, blob.box.width) && isNear(figure.picture.height, blob.box.height) &&
           10 * small >= 7 * large && gapBetween(figure.tint, tint) < 26;
}

/// Adds a blob to the draft that it is most like, and moves that to the front. False if it is like none.
bool joinDraft(std::vector<std::unique_ptr<Draft>>& drafts, const Picture& frame, Point camera, const Blob& blob) {
    struct Choice {
        float misfit = kSamePose;
        int draft = -1;
        cv::Point corner;
        bool isMirrored = false;
    } best;
    const Colour tint = tintOf(frame, blob);
    for (int index = 0; index < std::ssize(drafts); ++index) {
        if (!couldBe(drafts[index]->figure(false), blob, tint)) {
            continue;
        }
        for (const bool isMirrored : {false, true}) {
            const Figure& figure = drafts[index]->figure(isMirrored);
            const cv::Size spare = blob.box.size() - figure.size();
            for (int y = std::min(0, spare.height) - 1; y <= std::max(0, spare.height) + 1; ++y) {
                for (int x = std::min(0, spare.width) - 1; x <= std::max(0, spare.width) + 1; ++x) {
                    const cv::Point corner = blob.box.tl() + cv::Point(x, y);
                    if (const auto gap =
                            misfit(figure, frame, corner, std::min(best.misfit, figure.limit(kSamePose)))) {
                        best = {*gap, index, corner, isMirrored};
                    }
                }
            }
        }
    }
    if (best.draft >= 0) {
        drafts[best.draft]->add(frame, camera, blob, best.corner, best.isMirrored);
        std::rotate(drafts.begin(), drafts.begin() + best.draft, drafts.begin() + best.draft + 1);
    }
    return best.draft >= 0;
}

} // namespace

Figure::Figure(Picture cutOut, int seen) : picture(std::move(cutOut)), sightings(seen) {
    ColourSum sum;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (isOpaque(picture.at(x, y))) {
                pixels.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), picture.at(x, y)});
                sum.add(picture.at(x, y));
            }
        }
    }
    tint = sum.mean();
    for (const Pixel& pixel : pixels) {
        contrast += gapBetween(pixel.colour, tint);
    }
    contrast /= std::max(1, area());
    std::ranges::sort(pixels, {}, [&](const Pixel& pixel) {
        return static_cast<std::uint32_t>(picture.index(pixel.x, pixel.y) + 1) * 0x9E3779B1U; // a golden-ratio scatter
    });
}

std::optional<float> misfit(const Figure& figure, const Picture& picture, cv::Point corner, float limit) {
    const Box whole{0, 0, picture.width, picture.height};
    const auto step = static_cast<int>(limit) + 3;
    int allowed = 3 * kWorstGap / 2; // the first few pixels may be the worst
    int sum = 0;
    int compared = 0;
    for (const Figure::Pixel& pixel : figure.pixels) {
        const int x = corner.x + pixel.x;
        const int y = corner.y + pixel.y;
        if (whole.contains(x, y)) {
            sum += std::min(kWorstGap, gapBetween(pixel.colour, picture.at(x, y)));
            allowed += step;
            ++compared;
            if (sum > allowed) {
                return std::nullopt;
            }
        }
    }
    const float mean = static_cast<float>(sum) / static_cast<float>(std::max(1, compared));
    return 5 * compared >= 3 * figure.area() && mean < limit ? std::optional(mean) : std::nullopt;
}

Overlay overlay(const Figure& moved, const Figure& fixed) {
    constexpr std::size_t kProbes = 96;
    const auto probes = std::span(moved.pixels).first(std::min(kProbes, moved.pixels.size()));
    const Box whole{0, 0, fixed.picture.width, fixed.picture.height};
    const cv::Size spare = fixed.size() - moved.size();
    const int slack = 2 + std::min(moved.picture.width, whole.width) / 8;
    const auto agreementAt = [&](cv::Point corner, std::span<const Figure::Pixel> pixels) {
        int sum = 0;
        for (const Figure::Pixel& pixel : pixels) {
            const cv::Point at = corner + cv::Point(pixel.x, pixel.y);
            if (whole.contains(at.x, at.y) && isOpaque(fixed.picture.at(at.x, at.y))) {
                sum += std::clamp(48 - gapBetween(pixel.colour, fixed.picture.at(at.x, at.y)), 0, 32);
            }
        }
        return static_cast<float>(sum) / 32;
    };
    Overlay best;
    for (int y = std::min(0, spare.height) - slack; y <= std::max(0, spare.height) + slack; ++y) {
        for (int x = std::min(0, spare.width) - slack; x <= std::max(0, spare.width) + slack; ++x) {
            if (const float agreement = agreementAt({x, y}, probes); agreement > best.agreement) {
                best = {{x, y}, agreement};
            }
        }
    }
    return {best.corner,
            agreementAt(best.corner, moved.pixels) / static_cast<float>(std::max(moved.area(), fixed.area()))};
}

std::vector<Figure> recurringFigures(const Take& take, std::span<const std::vector<Blob>> blobs, const Job& job) {
    const cv::Rect inside(1, 1, take.width() - 2, take.height() - 1);
    const int longest = std::min(take.width(), take.height()) / 3;
    std::vector<std::unique_ptr<Draft>> drafts; // the last used first
    for (int frame = 0; frame < take.size(); ++frame) {
        job.throwIfCancelled();
        for (const Blob& blob : blobs[frame]) {
            const bool isWhole =
                (blob.box & inside) == blob.box && std::max(blob.box.width, blob.box.height) <= longest;
            if (!isWhole || joinDraft(drafts, take.frames[frame], take.cameras[frame], blob)) {
                continue;
            }
            if (drafts.size() == kMostDrafts) {
                const auto rarest =
                    std::ranges::min_element(drafts.rbegin(), drafts.rend() - kMostDrafts / 2, {}, &Draft::sightings);
                drafts.erase(std::prev(rarest.base()));
            }
            drafts.insert(drafts.begin(), std::make_unique<Draft>(take.frames[frame], take.cameras[frame], blob));
        }
    }
    std::vector<Figure> figures;
    for (const auto& draft : drafts) {
        if (draft->sightings() >= (draft->figure(false).area() < 60 ? 2 * kFewestSightings : kFewestSightings) &&
            !draft->isScrap()) {
            figures.push_back(draft->finish());
        }
    }
    std::ranges::stable_sort(figures, std::greater{}, &Figure::sightings);
    return figures;
}

} // namespace triptych::games
