#include "core/common/random.h"
#include "core/levels/generate/style.h"

#include <cmath>

namespace triptych::levels::generate {
namespace {

constexpr std::size_t kSeamsPerSlice = 28;
constexpr float kDearestSeam = 22;
/// How much the surprise at a pair of tiles counts, if either of them is firm and if both are scenery.
constexpr float kFirmWeight = 0.5F;
constexpr float kLooseWeight = 0.04F;
/// Scenery that breaks off can be mended, so it counts only by the root of how much of it there is.
constexpr float kTornScenery = 1;
constexpr float kSceneryWeight = 1.25F;
/// For each row in which a slice is unlike the one whose place it takes: on the better side of the seam and the worse.
constexpr float kUnlikeNear = 0.4F;
constexpr float kUnlikeFar = 0.15F;

/// For each time that the hero's way through one of the examples now ends at a wall.
constexpr float kBlockedWay = 4;
/// A seam to a place this near only stretches or shortens an example. Such seams are the cheapest, and the dullest.
constexpr int kNear = 14;
constexpr float kNearCost = 5;

} // namespace

Style::Friction Style::frictionOf(Stack first, Stack second, float (Plane::*surprise)(Symbol, Symbol) const) const {
    Friction friction;
    for (std::size_t index = 0; index < planes_.size(); ++index) {
        const Plane& plane = planes_[index];
        const Symbol a = stacks_[first][index];
        const Symbol b = stacks_[second][index];
        const float cost = (plane.*surprise)(a, b);
        if (plane.isFirm(a) || plane.isFirm(b) || cost >= Plane::kSevered) {
            friction.firm += cost >= Plane::kNever ? kBroken : kFirmWeight * cost;
        } else if (a != 0 || b != 0) {
            friction.loose += cost >= Plane::kNever ? kTornScenery : kLooseWeight * cost * cost;
        }
    }
    return friction;
}

const Style::Friction& Style::frictionAlong(Stack first, Stack second) const {
    const auto [entry, isNew] = frictions_.try_emplace((std::uint64_t{first} << 32U) | second);
    if (isNew) {
        entry->second = frictionOf(first, second, &Plane::along);
    }
    return entry->second;
}

float Style::stackingCost(Stack upper, Stack lower) const {
    const auto [firm, loose] = frictionOf(upper, lower, &Plane::across);
    return firm + loose;
}

float Style::seamCost(int from, int to, int shift, int top, int bottom, float enough) const {
    const Slice& left = slices_[from];
    const Slice& right = slices_[to];
    // Each beside what is its neighbour in its own example. The map that is being written may have a hole there.
    const Slice& next = left.closes || left.example == 0 ? left : slices_[from + 1];
    const Slice& previous = right.opens || right.example == 0 ? right : slices_[to - 1];
    Friction total;
    int unlikeNext = 0;
    int unlikePrevious = 0;
    for (int row = bottom - 1; row >= top && total.firm < enough; --row) {
        const Stack a = left.at(row);
        const Stack b = right.at(row - shift);
        const Stack afterA = next.at(row);
        const Stack beforeB = previous.at(row - shift);
        unlikeNext += cores_[afterA] != cores_[b] && left.example != 0 ? 1 : 0;
        unlikePrevious += cores_[beforeB] != cores_[a] && right.example != 0 ? 1 : 0;
        if ((afterA != b || left.example == 0) && (beforeB != a || right.example == 0) && (a != 0 || b != 0)) {
            const Friction& friction = frictionAlong(a, b);
            total.firm += friction.firm;
            total.loose += friction.loose;
        }
    }
    const auto [near, far] = std::minmax(unlikeNext, unlikePrevious);
    const bool isBorder = left.example == 0 || right.example == 0;
    return total.firm + (kSceneryWeight * std::sqrt(total.loose)) +
           (kUnlikeNear * static_cast<float>(isBorder ? far : near)) + (kUnlikeFar * static_cast<float>(far));
}

/// What it costs to join the ways that the hero takes through two examples.
float Style::routeCost(int from, int to, int shift) const {
    const Slice& left = slices_[from];
    const Slice& right = slices_[to];
    if (!left.passage || !right.passage) { // Half a jump and another half make a jump that nobody designed.
        return axis_.isUpright ? 0 : (right.passage ? 1.5F : (left.passage ? 3.0F : 7.0F));
    }
    const int step = *right.passage + shift - *left.passage;
    if (axis_.isUpright) {
        return 0.3F * static_cast<float>(std::max(0, std::abs(step) - 2));
    }
    const auto blockedIn = [&](const Slice& slice, std::span<const int> rows, int lower) {
        return std::ranges::count_if(rows, [&](int row) {
            return isSolid(examples_[slice.example].roles.at({slice.place, row + lower - dropOf(slice.example)}));
        });
    };
    const std::vector<int>& leaving = slices_[from + 1].crossings;
    // A way that doubles back needs its other half.
    const auto unpaired = std::abs((std::ssize(leaving) / 2) - (std::ssize(right.crossings) / 2));
    const auto blocked = std::min(blockedIn(right, leaving, -shift), blockedIn(left, right.crossings, shift));
    // The way on may begin higher than a jump from here leads.
    const int entry = right.crossings.empty() ? *right.passage : std::min(*right.passage, right.crossings.front() + 1);
    const int rise = *left.passage - entry - shift;
    const bool isTooHigh =
        rise > examples_.front().level.movement.jumpHeight && (leaving.empty() || entry + shift < leaving.front() + 1);
    return (0.7F * static_cast<float>(std::max(0, -step - 2))) +
           (kBlockedWay * static_cast<float>(blocked + unpaired + (isTooHigh ? 1 : 0)));
}

void Style::learnSeams(const Job& job) {
    std::vector<int> entries;
    for (int index = 0; index < std::ssize(slices_); ++index) {
        if (slices_[index].isUsable && slices_[index].isJoint) {
            entries.push_back(index);
        }
    }
    seams_.resize(slices_.size());
    Random random;
    std::vector<std::pair<double, Seam>> found;
    for (int from = 0; from < std::ssize(slices_); ++from) {
        const Slice& left = slices_[from];
        if (!left.isUsable || left.closes || !slices_[from + 1].isJoint) {
            continue;
        }
        job.throwIfCancelled();
        found.clear();
        const int near = std::min(kNear, axis_.turned(examples_[left.example].roles.area()).width / 6);
        for (const int to : entries) {
            const Slice& right = slices_[to];
            const bool isNear = right.example == left.example && std::abs(to - from) <= near;
            const auto consider = [&](int shift) {
                float cost = seamCost(from, to, shift, 0, breadth_, kDearestSeam);
                cost += cost < kDearestSeam ? routeCost(from, to, shift) + (isNear ? kNearCost : 0) : 0;
                if (cost < kDearestSeam) { // Drawn by lot, as hundreds may be equally good.
                    found.emplace_back(cost + std::log(-std::log(random.uniform(1e-9, 1))), Seam{to, shift, cost});
                }
            };
            if (to != from + 1) {
                consider(0);
            }
            const std::optional<int> ground = slices_[to - 1].ground;
            if (const int level = left.ground && ground ? *left.ground - *ground : 0;
                level != 0 && level >= right.leastShift - left.mostShift &&
                level <= right.mostShift - left.leastShift) {
                consider(level);
            }
        }
        const auto kept = found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), kSeamsPerSlice));
        std::ranges::partial_sort(found, kept, {}, &std::pair<double, Seam>::first);
        std::transform(found.begin(), kept, std::back_inserter(seams_[from]),
                       [](const auto& each) { return each.second; });
    }
}

} // namespace triptych::levels::generate
