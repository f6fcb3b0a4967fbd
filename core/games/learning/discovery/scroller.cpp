#include "core/games/learning/discovery/scroller.h"

#include "core/games/learning/vision/opencv_bridge.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kPatch = 8;
constexpr int kArea = kPatch * kPatch;
constexpr std::size_t kMostPatches = 512;
constexpr std::size_t kScouts = 40;
constexpr std::size_t kMostCandidates = 28;
constexpr int kTrustedAge = 2;
constexpr int kBackdropAge = -12;
constexpr int kOutside = 1 << 20;

using Patches = std::bitset<kMostPatches>;

int lengthOf(Point step) {
    return std::abs(step.x) + std::abs(step.y);
}

/// The summed difference between a patch and the place that it came from, or more than `limit` once it passes that.
int mismatch(const cv::Mat1b& now, const cv::Mat1b& before, Point at, Point step, int limit = kOutside) {
    const Point from{at.x + step.x, at.y + step.y};
    if (from.x < 0 || from.y < 0 || from.x + kPatch > before.cols || from.y + kPatch > before.rows) {
        return kOutside;
    }
    int sum = 0;
    for (int row = 0; row < kPatch && sum <= limit; ++row) {
        const std::span<const std::uint8_t, kPatch> these(&now(at.y + row, at.x), kPatch);
        const std::span<const std::uint8_t, kPatch> those(&before(from.y + row, from.x), kPatch);
        for (int column = 0; column < kPatch; ++column) {
            sum += std::abs(these[column] - those[column]);
        }
    }
    return sum;
}

struct Patch {
    Point at;
    int detail = 0; ///< how much it changes when moved by a pixel, in the direction in which that is least
    int allowance = 0;
};

Patch patchAt(const cv::Mat1b& frame, Point at) {
    const auto [least, most] = std::minmax(
        {mismatch(frame, frame, at, {at.x == 0 ? 1 : -1, 0}), mismatch(frame, frame, at, {0, at.y == 0 ? 1 : -1})});
    return {at, least, 3 * kArea + most / 2};
}

bool isDetailed(const Patch& patch) {
    return patch.detail > 5 * kArea / 2;
}

template <typename T>
std::vector<T> thinned(const std::vector<T>& all, std::size_t most) {
    std::vector<T> kept;
    for (std::size_t i = 0; i < std::min(most, all.size()); ++i) {
        kept.push_back(all[all.size() <= most ? i : i * all.size() / most]);
    }
    return kept;
}

/// One step that might be a layer's, with the patches that bear it out.
struct Candidate {
    Point step;
    Patches backers;
    Patches crisp;  ///< those that it fits as only a true copy does, and the next frame of an animation does not
    Patches absent; ///< they would have come from outside the frame
};

/// The last steps and their neighbours, and whatever fits some scouts best when the whole reach is searched.
std::vector<Point> stepsWorthTrying(const cv::Mat1b& now, const cv::Mat1b& before, const std::vector<Patch>& patches,
                                    std::span<const Point> lastSteps) {
    const int reach = std::clamp(now.cols / 9, 8, 40);
    std::map<Point, int> backing{{Point{}, 100}};
    for (const Point last : lastSteps) {
        backing[last] += 50;
    }
    for (const Point nudge : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
        backing[{lastSteps.front().x + nudge.x, lastSteps.front().y + nudge.y}] += 2;
    }
    for (const Patch& scout : thinned(patches, kScouts)) {
        const auto fitAt = [&](Point step) { return mismatch(now, before, scout.at, step); };
        int best = std::ranges::min(lastSteps | std::views::transform(fitAt));
        if (4 * best < scout.detail && 4 * fitAt({}) < scout.detail) {
            continue;
        }
        best = std::min(best, scout.allowance);
        std::vector<std::pair<int, Point>> fits;
        for (int y = -2 * reach / 3; y <= 2 * reach / 3; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                if (const int fit = mismatch(now, before, scout.at, {x, y}, best + kArea); fit <= best + kArea) {
                    best = std::min(best, fit);
                    fits.emplace_back(fit, Point{x, y});
                }
            }
        }
        std::erase_if(fits, [&](const auto& fit) { return fit.first > best + kArea; });
        for (const Point step :
             fits.size() <= 12 ? fits | std::views::values | std::ranges::to<std::vector>() : std::vector<Point>()) {
            ++backing[step];
        }
    }
    auto steps = backing | std::views::keys | std::ranges::to<std::vector>();
    std::ranges::stable_sort(steps, std::greater{}, [&](Point step) { return backing[step]; });
    steps.resize(std::min(steps.size(), kMostCandidates));
    return steps;
}

std::vector<Candidate> poll(const cv::Mat1b& now, const cv::Mat1b& before, const std::vector<Patch>& patches,
                            std::span<const Point> steps) {
    std::vector<Candidate> candidates(steps.begin(), steps.end());
    std::vector<int> fits(steps.size());
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const Patch& patch = patches[index];
        std::ranges::transform(steps, fits.begin(),
                               [&](Point step) { return mismatch(now, before, patch.at, step, patch.allowance); });
        const int limit = std::min(patch.allowance, std::ranges::min(fits) + kArea + patch.detail / 3);
        for (std::size_t one = 0; one < steps.size(); ++one) {
            candidates[one].backers[index] = fits[one] <= limit;
            candidates[one].crisp[index] = fits[one] <= std::min(limit, patch.allowance / 2);
            candidates[one].absent[index] = fits[one] == kOutside;
        }
    }
    return candidates;
}

/// A floor of like tiles fits a step that is a whole tile off. The few patches that can tell decide, or else inertia.
const Candidate& truestLike(const Candidate& leader, std::span<const Candidate> all, const Patches& voters,
                            Point last) {
    const Patches led = leader.backers & voters;
    const auto isRival = [&](const Candidate& other) {
        return 10 * ((other.backers | other.absent) & led).count() >= 6 * led.count() &&
               3 * (other.backers & led).count() >= led.count();
    };
    Patches layer;
    for (const Candidate& rival : all | std::views::filter(isRival)) {
        layer |= rival.backers & voters;
    }
    auto rivals = all | std::views::filter(isRival);
    return *std::ranges::min_element(rivals, {}, [&](const Candidate& rival) {
        return 4 * static_cast<int>((layer & ~rival.backers & ~rival.absent).count()) +
               lengthOf({rival.step.x - last.x, rival.step.y - last.y});
    });
}

/// Peels layers off the voters, the largest first. Each keeps the backers that no larger one has.
std::vector<Candidate> layersAmong(std::span<const Candidate> candidates, Patches voters, Point last) {
    constexpr std::size_t kFewestBackers = 5;
    std::vector<Candidate> layers;
    while (layers.size() < 4) {
        const auto backing = [&](const Candidate& one) { return (one.backers & voters).count(); };
        const Candidate& leader = *std::ranges::max_element(candidates, {}, backing);
        if (backing(leader) < kFewestBackers) {
            break;
        }
        Candidate& layer = layers.emplace_back(truestLike(leader, candidates, voters, last));
        layer.backers &= voters;
        layer.crisp &= voters;
        voters &= ~(layer.backers | leader.backers | layer.absent);
    }
    return layers;
}

/// A creature is small, however many patches it has.
bool isSpread(const Patches& backers, const std::vector<Patch>& patches, cv::Size screen) {
    std::vector<int> across;
    std::vector<int> down;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        if (backers[index]) {
            across.push_back(patches[index].at.x);
            down.push_back(patches[index].at.y);
        }
    }
    const auto span = [](std::vector<int>& places) {
        std::ranges::sort(places);
        return places[places.size() - 1 - places.size() / 4] - places[places.size() / 4];
    };
    return !across.empty() && (8 * span(across) > screen.width || 8 * span(down) > screen.height);
}

bool outruns(Point step, Point other) {
    return lengthOf(step) > lengthOf(other) && step.x * other.x >= 0 && step.y * other.y >= 0;
}

} // namespace

/// One frame's patches, and the layers that they make out.
struct Scroller::Ballot {
    cv::Size screen;
    std::vector<Patch> patches;
    Patches trusted;
    Patches backdrop;
    std::vector<Candidate> candidates;
    std::vector<Candidate> layers;
};

Scroller::Scroller(const Picture& first) : ages_(first.height / kPatch, first.width / kPatch, kTrustedAge) {
    cv::extractChannel(viewOf(first), last_, 2);
    landmarks_.emplace_back(camera_, last_);
}

int Scroller::ageAt(Point at, Point step) const {
    return ages_(std::clamp((at.y + step.y + kPatch / 2) / kPatch, 0, ages_.rows - 1),
                 std::clamp((at.x + step.x + kPatch / 2) / kPatch, 0, ages_.cols - 1));
}

/// Nothing, if only a backdrop is in sight.
std::optional<Point> Scroller::worldStep(const Ballot& ballot) const {
    if (ballot.layers.empty()) {
        return Point{};
    }
    const Candidate& largest = ballot.layers.front();
    const std::vector<Candidate> familiar = layersAmong(ballot.candidates, ballot.trusted, steps_.front());
    Point world = familiar.empty() ? largest.step : familiar.front().step;
    const auto prefer = [&](std::span<const Candidate> layers, std::size_t fewest) {
        for (const Candidate& layer : layers) {
            if (outruns(layer.step, world) && layer.crisp.count() >= fewest &&
                isSpread(layer.backers, ballot.patches, ballot.screen)) {
                world = layer.step;
            }
        }
    };
    prefer(familiar, std::max<std::size_t>(8, ballot.trusted.count() / 16));
    // A layer that nobody vouches for must be large beside what does vouch for the world.
    const Patches& backers = std::ranges::find(ballot.candidates, world, &Candidate::step)->backers;
    const std::size_t vouching = (backers & ballot.trusted).count();
    const bool isAdrift = world != Point{} && world == largest.step &&
                          2 * (backers & ballot.backdrop).count() > backers.count() && 30 * vouching < backers.count();
    prefer(ballot.layers,
           isAdrift ? 4
                    : std::max<std::size_t>(
                          12, world == Point{} ? vouching / 2 : std::min(vouching / 2, ballot.patches.size() / 8 + 8)));
    return isAdrift && world == largest.step ? std::nullopt : std::optional(world);
}

/// Torn frames and cameras that move by parts of a pixel would add up to a drift, so steps are checked against the
/// oldest frame that showed much the same place.
Point Scroller::heldToLandmark(const Ballot& ballot, Point step) {
    constexpr std::size_t kMostLandmarks = 32;
    camera_ = {camera_.x + step.x, camera_.y + step.y};
    const auto landmark = std::ranges::find_if(landmarks_, [&](const auto& one) {
        return 3 * std::abs(camera_.x - one.first.x) < last_.cols && 4 * std::abs(camera_.y - one.first.y) < last_.rows;
    });
    if (landmark == landmarks_.end()) {
        landmarks_.erase(landmarks_.begin(), landmarks_.begin() + (landmarks_.size() == kMostLandmarks ? 1 : 0));
        landmarks_.emplace_back(camera_, last_);
        return step;
    }
    const Point expected{camera_.x - landmark->first.x, camera_.y - landmark->first.y};
    std::vector<Patch> witnesses;
    for (const Patch& patch : step == Point{} ? std::span<const Patch>() : ballot.patches) {
        if (ageAt(patch.at, {}) >= kTrustedAge &&
            mismatch(last_, landmark->second, patch.at, expected, 0) != kOutside) {
            witnesses.push_back(patch);
        }
    }
    witnesses = thinned(witnesses, 48);
    const auto backingFor = [&](Point off) {
        return std::ranges::count_if(witnesses, [&](const Patch& patch) {
            return mismatch(last_, landmark->second, patch.at, {expected.x + off.x, expected.y + off.y},
                            patch.allowance / 2) <= patch.allowance / 2;
        });
    };
    const auto backing = backingFor({});
    const bool isLost = witnesses.size() >= 12 && 5 * backing < std::ssize(witnesses) && --untilSearch_ <= 0;
    untilSearch_ = isLost ? 4 : untilSearch_;
    const int slack = isLost ? 14 : (2 * backing < std::ssize(witnesses) ? 2 : 0);
    Point best;
    auto most = std::max(3 * backing / 2 + 3, std::ssize(witnesses) / 3);
    for (int y = -slack; y <= slack; ++y) {
        for (int x = -slack; x <= slack; ++x) {
            if (const auto count = backingFor({x, y}); count > most) {
                most = count;
                best = {x, y};
            }
        }
    }
    camera_ = {camera_.x + best.x, camera_.y + best.y};
    return {step.x + best.x, step.y + best.y};
}

std::optional<Point> Scroller::follow(const Picture& frame) {
    cv::Mat1b now;
    cv::extractChannel(viewOf(frame), now, 2);
    std::vector<Patch> all;
    all.reserve(ages_.total());
    for (int cell = 0; cell < ages_.rows * ages_.cols; ++cell) {
        all.push_back(patchAt(now, {cell % ages_.cols * kPatch, cell / ages_.cols * kPatch}));
    }
    Ballot ballot{now.size(),
                  thinned(all | std::views::filter(isDetailed) | std::ranges::to<std::vector>(), kMostPatches)};
    for (std::size_t index = 0; index < ballot.patches.size(); ++index) {
        const int age = ageAt(ballot.patches[index].at, steps_.front());
        ballot.trusted[index] = age >= kTrustedAge;
        ballot.backdrop[index] = age < 0;
    }
    ballot.candidates = poll(now, last_, ballot.patches, stepsWorthTrying(now, last_, ballot.patches, steps_));
    ballot.layers = layersAmong(ballot.candidates, ~Patches(), steps_.front());
    const std::optional<Point> sighted = worldStep(ballot);
    const Point world = sighted.value_or(ballot.layers.empty() ? Point{} : ballot.layers.front().step);
    // How far the camera went meanwhile is not known, so what comes into sight is a new scene.
    if (framesAdrift_ > 2 && sighted && world != Point{}) {
        return std::nullopt;
    }

    std::vector<Point> steps{world};
    std::ranges::copy_if(ballot.layers | std::views::transform(&Candidate::step), std::back_inserter(steps),
                         [&](Point step) { return step != world; });
    cv::Mat1i ages(ages_.size(), 0);
    int telling = 0;
    int lost = 0;
    for (const Patch& patch : all) {
        const auto fitAt = [&](Point step) { return mismatch(now, last_, patch.at, step); };
        const int fit = fitAt(world);
        if (fit == kOutside || (!isDetailed(patch) && fit <= patch.allowance + 3 * kArea)) {
            continue;
        }
        const Point likeliest = std::ranges::min(steps, {}, fitAt);
        const int best = fitAt(likeliest);
        ++telling;
        lost += best > patch.allowance + 3 * kArea;
        int& age = ages(patch.at.y / kPatch, patch.at.x / kPatch);
        if (fit <= std::min(patch.allowance, best + kArea + patch.detail / 3)) {
            age = ageAt(patch.at, world);
            age = !sighted ? std::min(age, 0) : age;
            age += age < 0 ? world != Point{} : sighted && age < 9;
        } else if (best <= patch.allowance && outruns(world, likeliest)) {
            age = kBackdropAge;
        }
    }
    const float loss = static_cast<float>(lost) / static_cast<float>(telling + 40);
    if (loss > std::min(0.55F, 0.2F + 1.5F * usualLoss_)) {
        return std::nullopt;
    }
    usualLoss_ += 0.2F * (loss - usualLoss_);
    framesAdrift_ = !sighted ? framesAdrift_ + 1 : (world == Point{} ? framesAdrift_ : 0);
    last_ = now;
    ages_ = ages;
    steps_ = std::move(steps);
    return heldToLandmark(ballot, world);
}

} // namespace triptych::games
