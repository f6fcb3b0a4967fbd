#include "core/games/learning/discovery/spotter.h"

#include "core/common/mapped.h"
#include "core/games/learning/vision/luma_chroma.h"

#include <algorithm>
#include <numeric>

namespace triptych::games {
namespace {

constexpr std::size_t kMostFigures = 320;
constexpr std::size_t kMostAtOnce = 90;
constexpr float kRoughMatch = 33;
constexpr float kCloseMatch = 20;

/// What a figure explains of the surprise under it, less what it gets wrong.
int gainOf(const Figure& figure, const Picture& frame, const Surprise& surprise, cv::Point corner) {
    const cv::Rect screen({}, surprise.size());
    int gain = 0;
    for (const Figure::Pixel& pixel : figure.pixels) {
        if (const cv::Point at = corner + cv::Point(pixel.x, pixel.y); screen.contains(at)) {
            gain += std::min<int>(kWorstGap, surprise(at) + 8) -
                    std::min(kWorstGap, gapBetween(pixel.colour, frame.at(at.x, at.y)));
        }
    }
    return gain;
}

Detection detectionOf(int figure, cv::Point corner, float misfit) {
    return {static_cast<std::int16_t>(figure), static_cast<std::int16_t>(corner.x), static_cast<std::int16_t>(corner.y),
            static_cast<std::uint8_t>(std::clamp(112 - 1.5F * misfit, 1.0F, 100.0F))};
}

/// Takes a figure, and the fringe that compression gives it, out of the surprise.
void settle(const Figure& figure, cv::Point corner, Surprise& surprise) {
    const cv::Rect screen({}, surprise.size());
    for (const Figure::Pixel& pixel : figure.pixels) {
        const cv::Rect around = cv::Rect(corner + cv::Point(pixel.x - 1, pixel.y - 1), cv::Size(3, 3)) & screen;
        for (int y = around.y; y < around.br().y; ++y) {
            std::fill_n(&surprise(y, around.x), around.width, 0);
        }
    }
}

} // namespace

bool Spotter::isKnown(const Figure& newcomer) const {
    Picture ground = newcomer.picture; // what it lacks must match nothing
    std::ranges::replace(ground.pixels, Colour{0}, rgb(0, 255, 255));
    return std::ranges::any_of(figures_, [&](const Figure& known) {
        const cv::Size spare = newcomer.size() - known.size();
        // Two things that touch make a pose too, but one that is rarer than either.
        const bool mayBePart = known.sightings >= newcomer.sightings && 5 * known.area() > newcomer.area() &&
                               4 * known.area() < 3 * newcomer.area() && known.area() > 80;
        if (std::min(spare.width, spare.height) < -2 || (!mayBePart && 10 * known.area() < 9 * newcomer.area())) {
            return false;
        }
        for (int y = std::min(0, spare.height); y <= std::max(0, spare.height); ++y) {
            for (int x = std::min(0, spare.width); x <= std::max(0, spare.width); ++x) {
                if (misfit(known, ground, {x, y}, known.limit(mayBePart ? 23 : 15))) {
                    return true;
                }
            }
        }
        return false;
    });
}

void Spotter::admit(std::vector<Figure> newcomers) {
    const auto weight = [](const Figure& figure) { return figure.sightings * figure.area(); };
    if (auto weights = mapped(newcomers, weight); weights.size() > kMostAtOnce) {
        std::ranges::nth_element(weights, weights.begin() + kMostAtOnce, std::greater{});
        std::erase_if(newcomers, [&](const Figure& figure) { return weight(figure) <= weights[kMostAtOnce]; });
    }
    for (Figure& newcomer : newcomers) {
        if (figures_.size() < 2 * kMostFigures && newcomer.area() >= 10 && !isKnown(newcomer)) {
            Figure mirror(mirrored(newcomer.picture), newcomer.sightings);
            figures_.push_back(std::move(newcomer));
            figures_.push_back(std::move(mirror));
        }
    }
}

Spotter::Find Spotter::bestAt(const Picture& frame, const Surprise& surprise, const Blob& blob,
                              std::span<const int> likeliest) const {
    // Crowds and flashes are searched coarsely, for no more than was there a moment ago.
    const bool isHuge = 16 * blob.box.area() > static_cast<int>(surprise.total());
    Find best;
    float limit = isHuge ? kCloseMatch : kRoughMatch;
    for (const int index : isHuge ? likeliest.first(std::min<std::size_t>(12, likeliest.size())) : likeliest) {
        const Figure& figure = figures_[index];
        if (figure.area() > 4 * blob.area || 12 * figure.area() < blob.area ||
            figure.area() * kWorstGap < 2 * best.gain) {
            continue;
        }
        // A small part of a blob is believed only if it matches well.
        const float own = figure.limit(3 * figure.area() < blob.area ? kCloseMatch + 4 : kRoughMatch);
        const cv::Size spare = blob.box.size() - figure.size();
        for (int y = std::min(0, spare.height) - 1; y <= std::max(0, spare.height) + 1; ++y) {
            for (int x = std::min(0, spare.width) - 1; x <= std::max(0, spare.width) + 1; ++x) {
                const cv::Point corner = blob.box.tl() + cv::Point(x, y);
                const auto gap = misfit(figure, frame, corner, std::min(own, limit));
                const int gain = gap ? gainOf(figure, frame, surprise, corner) : 0;
                if (gain > std::max(best.gain, 8 * figure.area())) {
                    best = {index, corner, *gap, gain};
                    limit = 4 * figure.area() > 3 * blob.area ? std::min(limit, *gap + 4) : limit;
                }
            }
        }
    }
    return best;
}

void Spotter::explain(const Picture& frame, Surprise& surprise, std::span<const Blob> blobs,
                      std::span<const int> likeliest, Detections& found) const {
    for (Blob blob : blobs) {
        for (int round = 0; round < 5 && blob.area >= 10; ++round) {
            const Find best = bestAt(frame, surprise, blob, likeliest);
            if (best.figure < 0) {
                break;
            }
            found.push_back(detectionOf(best.figure, best.corner, best.misfit));
            settle(figures_[best.figure], best.corner, surprise);
            blob.area = cv::countNonZero(blob.mask & (surprise(blob.box) > kSurprising));
        }
    }
}

/// What stands still against a backdrop surprises nobody, but is still there.
void Spotter::carryOver(const Take& take, int from, int to, std::vector<Detections>& found) const {
    const cv::Point step(take.cameras[to].x - take.cameras[from].x, take.cameras[to].y - take.cameras[from].y);
    const auto boxOf = [&](const Detection& one) { return cv::Rect({one.x, one.y}, figures_[one.sprite].size()); };
    for (const Detection& was : found[from]) {
        const Figure& figure = figures_[was.sprite];
        const cv::Rect box = boxOf(was) - step;
        if (figure.area() < 60 || std::ranges::any_of(found[to], [&](const Detection& is) {
                return 4 * (boxOf(is) & box).area() > box.area();
            })) {
            continue;
        }
        std::optional<Detection> best;
        float limit = figure.limit(kCloseMatch);
        for (int nudge = 0; nudge < 25; ++nudge) {
            const cv::Point corner = box.tl() + cv::Point(nudge % 5 - 2, nudge / 5 - 2);
            if (const auto gap = misfit(figure, take.frames[to], corner, limit)) {
                limit = *gap;
                best = detectionOf(was.sprite, corner, *gap);
            }
        }
        // A plain figure would match the empty sky for ever.
        const auto standsOut = [&](cv::Point way) {
            return !misfit(figure, take.frames[to], cv::Point(best->x, best->y) + way, 1.6F * limit + 6);
        };
        if (best && standsOut({3, 0}) && standsOut({0, 3})) {
            found[to].push_back(*best);
        }
    }
}

std::vector<Detections> Spotter::spot(const Take& take, std::vector<Surprise> surprises, const Job& job) {
    std::vector<Detections> found(take.size());
    // The second round learns from what the first left over: the rarer of two things that go together.
    for (int round = 0; round < 2; ++round) {
        const auto blobs = mapped(surprises, blobsIn);
        const std::size_t firstNew = round == 0 ? 0 : figures_.size();
        admit(recurringFigures(take, blobs, job));
        std::vector<int> likeliest(figures_.size() - firstNew);
        std::ranges::iota(likeliest, static_cast<int>(firstNew));
        for (int frame = 0; frame < take.size(); ++frame) {
            job.throwIfCancelled();
            explain(take.frames[frame], surprises[frame], blobs[frame], likeliest, found[frame]);
            std::ranges::stable_partition(
                likeliest, [&](int figure) { return std::ranges::contains(found[frame], figure, &Detection::sprite); });
        }
    }
    for (int frame = 1; frame < take.size(); ++frame) {
        carryOver(take, frame - 1, frame, found);
    }
    for (int frame = take.size() - 1; frame > 0; --frame) {
        carryOver(take, frame, frame - 1, found);
    }
    return found;
}

} // namespace triptych::games
