#include "core/levels/generate/chain.h"

#include <cmath>

namespace triptych::levels::generate {
namespace {

constexpr float kImpossible = 1e9F;
/// How many slices before the end the table of the way there covers.
constexpr int kHorizon = 72;
constexpr int kLongestRun = 48;
/// A run of this length begins to look like a copy.
constexpr int kCopyLength = 21;
constexpr float kCopyCost = 9;
/// How many slices beyond a seam are looked at before it is taken.
constexpr int kOutlook = 7;
constexpr float kWearCost = 0.3F;
/// The wear on all of an example that has given a whole level.
constexpr float kTiring = 3;
constexpr float kShiftCost = 0.035F;
/// For each slice that comes straight back where it was to be replaced.
constexpr float kReturnCost = 0.9F;
/// How many rows above and below a selection should be like those round what goes into it.
constexpr int kSurroundings = 3;

/// Draws one of some costs, by Boltzmann's weights.
std::optional<std::size_t> drawFrom(std::vector<double> costs, Random& random) {
    const double least = costs.empty() ? kImpossible : std::ranges::min(costs);
    if (least >= kImpossible) {
        return std::nullopt;
    }
    std::ranges::transform(costs, costs.begin(), [&](double cost) { return std::exp(least - cost); });
    return random.weighted(costs);
}

} // namespace

Chain::Chain(const Style& style, Area area, Area replaced, const Job& job)
    : style_(&style), area_(area), replaced_(replaced),
      numbers_((2 * kMostShift) + 1, static_cast<int>(style.slices().size()), -1) {
    addStates();
    const auto examples = static_cast<int>(style.examples().size()) - 1;
    const auto usable = static_cast<int>(std::ranges::count_if(style.slices(), &Slice::isUsable));
    usualLength_ = std::clamp(std::min(usable / examples / 3, area.width / 2), 4, 13);

    const auto count = static_cast<int>(states_.size());
    toGo_ = Grid<float>(count, std::min(area.width, kHorizon));
    for (int left = 0; left < toGo_.height(); ++left) {
        job.throwIfCancelled();
        for (int index = 0; index < count; ++index) {
            const State& state = states_[index];
            float best = left == 0 ? exitCost(state.step) : kImpossible;
            if (left > 0) {
                best = state.next < 0 ? best : toGo_[{state.next, left - 1}] + state.toll;
                for (const auto [to, cost] : state.links) {
                    best = std::min(best, cost + toGo_[{to, left - 1}]);
                }
            }
            toGo_[{index, left}] = best >= kImpossible ? best : best + costAt(area.width - 1 - left, state.step);
        }
    }
}

void Chain::addStates() {
    const std::vector<Slice>& slices = style_->slices();
    for (int index = 0; index < std::ssize(slices); ++index) {
        const Slice& slice = slices[index];
        // Of a slice that gives only some of its rows, the others may fall where they will.
        const int least = isWholeBreadth() ? slice.leastShift : -kMostShift;
        const int most = isWholeBreadth() ? slice.mostShift : kMostShift;
        for (int shift = least; slice.isUsable && shift <= most; ++shift) {
            numbers_[{shift + kMostShift, index}] = static_cast<int>(states_.size());
            states_.push_back({.step = {index, shift}, .entry = entryCost({index, shift})});
        }
    }
    for (State& state : states_) {
        const auto [slice, shift] = state.step;
        state.next = slices[slice].closes ? -1 : stateOf({slice + 1, shift});
        for (const Style::Seam& seam : style_->seamsFrom(slice)) {
            if (const int to = stateOf({seam.to, shift + seam.shift}); to >= 0) {
                state.links.push_back({to, seam.cost});
            }
        }
        state.toll = state.links.empty() ? kCopyCost / kLongestRun : 0;
    }
}

int Chain::stateOf(Step step) const {
    return numbers_.at({step.shift + kMostShift, step.slice}, -1);
}

/// How badly a slice suits a place, and what stays above and below that.
float Chain::costAt(int position, Step step) const {
    float cost = kShiftCost * static_cast<float>(std::abs(step.shift));
    cost += replaced_.contains({step.slice, 0}) ? kReturnCost : 0;
    const Slice& present = style_->slices()[area_.x + position];
    const Slice& slice = style_->slices()[step.slice];
    for (const int side : {-1, 1}) {
        const int inner = side < 0 ? area_.y : area_.bottom() - 1;
        const auto isInMap = [&](int row) { return row >= 0 && row < style_->breadth(); };
        if (const Stack outer = present.at(inner + side);
            isInMap(inner + side) && outer != slice.at(inner + side - step.shift)) {
            const Stack own = slice.at(inner - step.shift);
            cost += side < 0 ? style_->stackingCost(outer, own) : style_->stackingCost(own, outer);
        }
        for (int row = inner + side; isInMap(row) && std::abs(row - inner) <= kSurroundings; row += side) {
            cost += style_->coreOf(present.at(row)) == style_->coreOf(slice.at(row - step.shift)) ? 0 : 0.3F;
        }
    }
    return cost;
}

float Chain::entryCost(Step step) const {
    const Slice& slice = style_->slices()[step.slice];
    if (area_.x == 0 && isWholeBreadth()) {
        return slice.opens ? 0 : (slice.isJoint ? Style::kBroken : kImpossible);
    }
    if (area_.x == 0) {
        return slice.opens || slice.isJoint ? 0 : kImpossible;
    }
    return style_->seamCost(area_.x - 1, step.slice, step.shift, area_.y, area_.bottom()) +
           (slice.isJoint ? 0 : Style::kBroken / 4);
}

float Chain::exitCost(Step step) const {
    const Slice& slice = style_->slices()[step.slice];
    const bool isJoint = !slice.closes && style_->slices()[step.slice + 1].isJoint;
    if (area_.right() == style_->sliceAt(1, 0)) {
        return slice.closes ? 0 : (isJoint ? (isWholeBreadth() ? Style::kBroken : 0) : kImpossible);
    }
    return style_->seamCost(step.slice, area_.right(), -step.shift, area_.y - step.shift, area_.bottom() - step.shift) +
           (isJoint ? 0 : Style::kBroken / 4);
}

float Chain::toGo(int position, int state) const {
    const int left = area_.width - 1 - position;
    const float cost = toGo_[{state, std::min(left, toGo_.height() - 1)}];
    // Beyond the table, it still tells the dead ends and the places that are hard to leave.
    return left < toGo_.height() || cost >= kImpossible
               ? cost
               : (cost / 2) + (costAt(position, states_[state].step) * kOutlook);
}

bool Chain::isPossible() const {
    return std::ranges::any_of(std::views::iota(0, static_cast<int>(states_.size())),
                               [&](int state) { return states_[state].entry + toGo(0, state) < kImpossible; });
}

float Chain::lengthCost(int length) const {
    const auto over = [](int first, int second) { return static_cast<float>(std::max(0, first - second)); };
    return (1.2F * over((usualLength_ / 3) + 1, length)) + (0.35F * over(length, usualLength_)) +
           (length > kCopyLength ? kCopyCost : 0.0F);
}

float Chain::distaste(int position, int slice, const Leaning& leaning, const std::vector<float>& wear) const {
    return (kWearCost * wear[slice]) - leaning.appeal[slice] -
           (leaning.pressure[area_.x + position] * leaning.danger[slice]);
}

float Chain::outlook(int position, int state, const Leaning& leaning, const std::vector<float>& wear) const {
    float cost = toGo(position, state);
    for (int ahead = position; ahead < std::min(area_.width, position + kOutlook) && state >= 0; ++ahead) {
        cost += distaste(ahead, states_[state].step.slice, leaning, wear);
        state = states_[state].next;
    }
    return cost;
}

std::optional<Chain::Option> Chain::choose(int position, int state, const Leaning& leaning,
                                           const std::vector<float>& wear, Random& random) const {
    std::vector<Option> options;
    std::vector<double> costs;
    const auto offer = [&](Option option, float cost) {
        options.push_back(option);
        costs.push_back(cost);
    };
    float spent = 0;
    for (int length = 1; state >= 0 && length <= kLongestRun; ++length, ++position, state = states_[state].next) {
        const State& last = states_[state];
        spent += distaste(position, last.step.slice, leaning, wear);
        if (position + 1 == area_.width) {
            offer({length}, spent + toGo(position, state) + (length > usualLength_ ? lengthCost(length) : 0));
            break;
        }
        spent += costAt(position, last.step);
        // A slice with many seams is no better a place to leave than one with a few good ones.
        const float leaving = spent + lengthCost(length) + (0.5F * std::log(1 + static_cast<float>(last.links.size())));
        for (const auto [to, cost] : last.links) {
            offer({length, to}, leaving + cost + outlook(position + 1, to, leaning, wear));
        }
        if (length == kLongestRun && last.next >= 0) {
            offer({length, last.next}, leaving + toGo(position + 1, last.next));
        }
    }
    return drawFrom(std::move(costs), random).transform([&](std::size_t index) { return options[index]; });
}

/// Seams within one example are the cheapest, so without this a level would keep to the one that it began with.
void Chain::tireOf(int example, int length, std::vector<float>& wear) const {
    const auto others = static_cast<float>(style_->examples().size()) - 2;
    const float amount = others > 0 ? kTiring * static_cast<float>(length) / static_cast<float>(area_.width) : 0;
    for (const auto& [slice, own] : std::views::zip(style_->slices(), wear)) {
        own += slice.example == example ? amount : -amount / std::max(1.0F, others);
    }
}

std::vector<Step> Chain::sample(std::vector<Step> steps, const Leaning& leaning, std::vector<float>& wear,
                                Random& random) const {
    std::ranges::for_each(steps, [&](Step step) { ++wear[step.slice]; });
    int state = -1;
    if (steps.empty()) {
        std::vector<double> costs;
        costs.reserve(states_.size());
        for (int index = 0; index < std::ssize(states_); ++index) {
            costs.push_back(states_[index].entry + outlook(0, index, leaning, wear));
        }
        state = static_cast<int>(drawFrom(std::move(costs), random).value_or(-1));
    } else {
        state = stateOf(steps.back());
        steps.pop_back();
    }
    while (state >= 0) {
        const std::optional<Option> option = choose(static_cast<int>(steps.size()), state, leaning, wear, random);
        tireOf(style_->slices()[states_[state].step.slice].example, option ? option->length : 0, wear);
        for (int taken = 0; option && taken < option->length; ++taken, state = states_[state].next) {
            ++wear[steps.emplace_back(states_[state].step).slice];
        }
        state = option ? option->to : -1;
    }
    return steps;
}

} // namespace triptych::levels::generate
