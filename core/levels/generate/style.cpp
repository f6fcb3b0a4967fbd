#include "core/levels/generate/style.h"

#include "core/common/mapped.h"
#include "core/levels/generate/reading.h"

namespace triptych::levels::generate {
namespace {

/// Seams are sought between all pairs of slices, so of more than this only stretches are used.
constexpr int kMostSlices = 1600;
constexpr int kStretch = 40;

} // namespace

Style::Style(std::vector<Example> examples, const Map& canvas, Axis axis, const Job& job)
    : axis_(axis), breadth_(axis.turned(canvas.area()).height), examples_(std::move(examples)),
      planes_(canvas.layers.size() + 1) {
    const auto symbols = mapped(examples_, [&](const Example& each) { return symbolsOf(each, canvas, axis, planes_); });
    learnPlanes(symbols);
    intern(std::vector<Symbol>(planes_.size()));
    for (int example = 0; example < std::ssize(examples_); ++example) {
        job.throwIfCancelled();
        addSlices(example, symbols[example]);
        describeSlices(examples_[example], axis, example == 0 ? Area{} : extentOf(symbols[example]), dropOf(example),
                       std::span(slices_).subspan(firstSlices_.back()), job);
    }
    limitShifts();
    thinOut();
    learnSeams(job);
}

void Style::learnPlanes(const std::vector<std::vector<Grid<Symbol>>>& symbols) {
    for (std::size_t example = 1; example < examples_.size(); ++example) {
        const TileGrid roles = axis_.turned(examples_[example].roles);
        Grid<std::uint8_t> floors(roles.width(), roles.height());
        roles.area().forEach(
            [&](Cell cell) { floors[cell] = isFloor(roles[cell]) || roles[cell] == Tile::Ladder ? 1 : 0; });
        const Area extent = extentOf(symbols[example]);
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            planes_[plane].observe(symbols[example][plane], floors, extent);
        }
    }
    std::ranges::for_each(planes_, &Plane::finish);
}

Stack Style::intern(const std::vector<Symbol>& symbols) {
    const auto [entry, isNew] = stackNumbers_.try_emplace(symbols, static_cast<Stack>(stacks_.size()));
    const Stack stack = entry->second;
    if (isNew) {
        stacks_.push_back(symbols);
        cores_.push_back(stack);
        std::vector<Symbol> firm = symbols;
        for (std::size_t plane = 0; plane < firm.size(); ++plane) {
            firm[plane] = planes_[plane].isFirm(firm[plane]) ? firm[plane] : 0;
        }
        const Stack core = intern(firm);
        cores_[stack] = core;
    }
    return stack;
}

/// What lies beyond the edge of an example: whatever of the edge is known to repeat.
Stack Style::continuation(Stack edge) {
    std::vector<Symbol> symbols = stacks_[edge];
    for (std::size_t plane = 0; plane < symbols.size(); ++plane) {
        symbols[plane] = planes_[plane].repeatsAcross(symbols[plane]) ? symbols[plane] : 0;
    }
    return intern(symbols);
}

void Style::addSlices(int example, const std::vector<Grid<Symbol>>& symbols) {
    firstSlices_.push_back(static_cast<int>(slices_.size()));
    const Area all = symbols.front().area();
    const int drop = dropOf(example);
    std::vector<Symbol> pile(planes_.size());
    const auto stackAt = [&](Cell cell) {
        std::ranges::transform(symbols, pile.begin(), [&](const Grid<Symbol>& plane) { return plane[cell]; });
        return intern(pile);
    };
    for (int place = 0; place < all.width; ++place) {
        Slice slice{.example = example, .place = place};
        const Stack above = continuation(stackAt({place, 0}));
        const Stack below = continuation(stackAt({place, all.height - 1}));
        for (int row = -Slice::kMargin - drop; row < all.height + Slice::kMargin; ++row) {
            slice.stacks.push_back(row < 0 ? above : (row < all.height ? stackAt({place, row}) : below));
        }
        slices_.push_back(std::move(slice));
    }
}

/// Whether only more of the same goes over one edge of the map, and more of the same comes in over the other.
bool Style::canShift(const Slice& slice, int shift) const {
    const int top = std::max(dropOf(slice.example), 1 - Slice::kMargin);
    const int bottom = breadth_ - 1;
    const auto isSpare = [&](int first, int last, int edge) {
        return std::ranges::all_of(std::views::iota(first, std::max(first, last + 1)), [&](int row) {
            const Stack core = coreOf(slice.at(row));
            return core == coreOf(slice.at(edge)) || (core == 0 && edge < bottom / 2);
        });
    };
    return isSpare(top, -shift - 1, -shift) && isSpare(bottom - shift + 1, bottom, bottom - shift) &&
           (shift <= 0 || top + shift <= 0 || slice.at(top - 1) == slice.at(top)) &&
           (shift >= 0 || slice.at(bottom + 1) == slice.at(bottom));
}

void Style::limitShifts() {
    std::set<int> grounds;
    for (const Slice& slice : slices_) {
        if (slice.isUsable && slice.ground) {
            grounds.insert(*slice.ground);
        }
    }
    std::vector<int> roofed(examples_.size()); // Above zero where most of an example has a roof.
    const auto hasRoof = [&](const Slice& slice) { return coreOf(slice.stacks.front()) != 0; };
    for (const Slice& slice : slices_) {
        roofed[slice.example] += hasRoof(slice) ? 1 : -1;
    }
    for (Slice& slice : slices_) {
        // In the open, what touches the top of a low example would grow into a tower.
        const bool towers = dropOf(slice.example) > kMostShift && hasRoof(slice) && roofed[slice.example] < 0;
        // Sky can be spared, but not the side of a level.
        const bool isTooWide = axis_.isUpright && -dropOf(slice.example) > breadth_ / 4;
        slice.isUsable = slice.isUsable && canShift(slice, 0) && !towers && !isTooWide;
        // Ground goes no higher or lower than it does somewhere in the examples.
        const auto allows = [&](int shift) {
            const int row = slice.ground.value_or(0) + shift;
            return std::abs(shift) <= kMostShift && slice.isUsable && !axis_.isUpright && canShift(slice, shift) &&
                   (!slice.ground || (row >= *grounds.begin() && row <= *grounds.rbegin()));
        };
        while (allows(slice.leastShift - 1)) {
            --slice.leastShift;
        }
        while (allows(slice.mostShift + 1)) {
            ++slice.mostShift;
        }
    }
}

void Style::thinOut() {
    const auto stride = 1 + (std::ranges::count_if(slices_, &Slice::isUsable) / kMostSlices);
    for (int index = 0; stride > 1 && index < std::ssize(slices_); ++index) {
        const auto near = std::span(slices_).subspan(std::max(0, index - (kStretch / 2))) | std::views::take(kStretch);
        const bool isAtAnEnd = std::ranges::any_of(near, [](const Slice& each) { return each.opens || each.closes; });
        slices_[index].isUsable = slices_[index].isUsable && (index / kStretch % stride == 0 ||
                                                              (isAtAnEnd && slices_[index].example % stride == 1));
    }
}

} // namespace triptych::levels::generate
