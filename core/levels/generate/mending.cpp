#include "core/levels/generate/assembly.h"

#include <numeric>

namespace triptych::levels::generate {
namespace {

/// How many slices on each side of a seam may change, and how far the two examples are followed for a way to close it.
constexpr int kReach = 14;
constexpr int kFollowed = 30;
/// In changed tiles.
constexpr float kTear = 40;
constexpr float kFirmChange = 1e4F;
constexpr float kLoss = 3; // What is lost may have held up something on another layer.

using Column = std::vector<Symbol>;

/// One layer of a stretch, with the slice before it and the one after it.
class Mender {
public:
    Mender(const Style& style, const Stretch& stretch, std::size_t plane)
        : style_(&style), area_(stretch.area), index_(plane), plane_(&style.planes()[plane]), steps_(stretch.steps) {
        steps_.insert(steps_.begin(), {area_.x > 0 ? area_.x - 1 : -1});
        steps_.push_back({area_.right() < style.sliceAt(1, 0) ? area_.right() : -1});
        std::ranges::transform(steps_, std::back_inserter(columns_), [&](Step step) { return columnOf(step); });
    }

    void run() {
        for (int after = 1; after < std::ssize(steps_); ++after) {
            if (steps_[after - 1].slice >= 0 && steps_[after].slice >= 0 && !steps_[after].follows(steps_[after - 1]) &&
                tearBetween(columns_[after - 1], columns_[after]) >= kTear / 4) {
                mend(after);
            }
        }
    }

    void writeTo(Layer& layer) const {
        area_.forEach([&](Cell cell) {
            const int index = cell.x - area_.x + 1;
            const auto [slice, shift] = steps_[index];
            if (const Symbol symbol = columns_[index][cell.y - area_.y];
                symbol != style_->symbolOf(style_->slices()[slice].at(cell.y - shift), index_)) {
                layer.cells.set(style_->axis().turned(cell), plane_->tileOf(symbol));
            }
        });
    }

private:
    Column columnOf(Step step) const {
        Column column(area_.height);
        for (int row = 0; step.slice >= 0 && row < area_.height; ++row) {
            column[row] = style_->symbolOf(style_->slices()[step.slice].at(area_.y + row - step.shift), index_);
        }
        return column;
    }

    float tearBetween(const Column& first, const Column& second) const {
        return std::inner_product(
            first.begin(), first.end(), second.begin(), 0.0F, std::plus{}, [&](Symbol a, Symbol b) {
                const float surprise = plane_->along(a, b);
                // Where it borders on nothing, a rare pair is a raw edge that another layer hid.
                const float rarity = a == 0 || b == 0 ? 2 * std::max(0.0F, surprise - 1) : 0.5F * surprise;
                return a == 0 && b == 0
                           ? 0
                           : (surprise >= Plane::kSevered ? kFirmChange : std::min(kTear, rarity * rarity));
            });
    }

    float changeBetween(const Column& old, const Column& now) const {
        return std::inner_product(old.begin(), old.end(), now.begin(), 0.0F, std::plus{}, [&](Symbol a, Symbol b) {
            return a == b ? 0 : (plane_->isFirm(a) || plane_->isFirm(b) ? kFirmChange : (b == 0 ? kLoss : 1));
        });
    }

    /// What is there now, nothing, and the two examples as they go on beyond the seam.
    std::vector<Column> choicesFor(int after, int first, int last) const {
        std::set<Column> choices(columns_.begin() + first, columns_.begin() + last + 1);
        choices.emplace(area_.height);
        for (const auto& [step, way] : {std::pair(steps_[after - 1], 1), std::pair(steps_[after], -1)}) {
            const std::vector<Slice>& slices = style_->slices();
            for (int slice = step.slice - (way * kReach); slice != step.slice + (way * kFollowed); slice += way) {
                if (slice >= 0 && slice < std::ssize(slices) && slices[slice].example == slices[step.slice].example) {
                    choices.insert(columnOf({slice, step.shift}));
                }
            }
        }
        return {choices.begin(), choices.end()};
    }

    /// Viterbi's algorithm finds the row of choices that tears and changes least, between two columns that stay.
    void mend(int after) {
        const int first = std::max(steps_.front().slice < 0 ? 1 : 0, after - kReach);
        const int last = std::min(static_cast<int>(steps_.size()) - (steps_.back().slice < 0 ? 2 : 1), after + kReach);
        const std::vector<Column> choices = choicesFor(after, first, last);
        const auto count = static_cast<int>(choices.size());
        const auto numberOf = [&](const Column& column) {
            return static_cast<int>(std::ranges::lower_bound(choices, column) - choices.begin());
        };
        Grid<float> tears(count, count);
        tears.area().forEach([&](Cell pair) { tears[pair] = tearBetween(choices[pair.x], choices[pair.y]); });
        // What the designer drew is right, however rare.
        for (int index = first; index < last; ++index) {
            if (steps_[index + 1].follows(steps_[index]) && columns_[index] == columnOf(steps_[index]) &&
                columns_[index + 1] == columnOf(steps_[index + 1])) {
                tears[{numberOf(columns_[index]), numberOf(columns_[index + 1])}] = 0;
            }
        }
        std::vector<float> costs(count, 1e9F);
        costs[numberOf(columns_[first])] = 0;
        Grid<int> previous(count, last - first + 1);
        for (int index = first + 1; index <= last; ++index) {
            const std::vector<float> before = costs;
            for (int to = 0; to < count; ++to) {
                const auto costFrom = [&](int from) { return before[from] + tears[{from, to}]; };
                const int from = previous[{to, index - first}] =
                    std::ranges::min(std::views::iota(0, count), {}, costFrom);
                costs[to] = costFrom(from) + changeBetween(columns_[index], choices[to]);
            }
        }
        for (int index = last, choice = numberOf(columns_[last]); index > first; --index) {
            columns_[index] = choices[choice];
            choice = previous[{choice, index - first}];
        }
    }

    const Style* style_;
    Area area_;
    std::size_t index_;
    const Plane* plane_;
    std::vector<Step> steps_; // With no slice beyond the ends of the map.
    std::vector<Column> columns_;
};

} // namespace

int tearsIn(const Style& style, const Stretch& stretch) {
    int tears = 0;
    for (const auto [left, right] : stretch.steps | std::views::pairwise) {
        for (int row = stretch.area.y; row < stretch.area.bottom() && !right.follows(left); ++row) {
            const Stack first = style.slices()[left.slice].at(row - left.shift);
            const Stack second = style.slices()[right.slice].at(row - right.shift);
            for (std::size_t plane = 0; plane < style.planes().size(); ++plane) {
                tears += style.planes()[plane].along(style.symbolOf(first, plane), style.symbolOf(second, plane)) >=
                                 Plane::kNever
                             ? 1
                             : 0;
            }
        }
    }
    return tears;
}

void mendScenery(Map& map, const Style& style, const Stretch& stretch, const Job& job) {
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        if (map.layers[index].kind == Layer::Kind::Tiles) {
            job.throwIfCancelled();
            Mender mender(style, stretch, index);
            mender.run();
            mender.writeTo(map.layers[index]);
        }
    }
}

} // namespace triptych::levels::generate
