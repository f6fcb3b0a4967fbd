#include "core/levels/generate/plane.h"

#include <triptych/error.h>

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels::generate {
namespace {

constexpr std::size_t kMostSymbols = 3000;
/// A tile is the picture of a floor if it lies on one at least this often.
constexpr double kFloorShare = 0.8;
/// Only pairs that surprise less than this vouch for others. Rarer ones may be slips, or hidden behind another layer.
constexpr float kUsual = 2;

} // namespace

Symbol Plane::intern(std::uint64_t key, TileId id, bool plays, bool isStrict) {
    const auto [entry, isNew] = symbols_.try_emplace(key, static_cast<Symbol>(entries_.size()));
    if (isNew && entries_.size() == kMostSymbols) {
        throw Error(fmt::format("A layer of the examples has more than {} different tiles, which is a picture and no "
                                "pattern to learn.",
                                kMostSymbols));
    }
    if (isNew) {
        entries_.push_back({.id = id, .isFirm = plays, .isStrict = isStrict});
    }
    return entry->second;
}

void Plane::observe(const Grid<Symbol>& symbols, const Grid<std::uint8_t>& floors, Area area) {
    if (const auto count = static_cast<int>(entries_.size()); along_.width() != count) {
        along_ = across_ = Grid<float>(count, count);
        along_[{0, 0}] = across_[{0, 0}] = 1;
    }
    area.forEach([&](Cell cell) {
        const Symbol symbol = symbols[cell];
        ++entries_[symbol].uses;
        entries_[symbol].usesOnFloors += floors[cell];
        if (cell.x + 1 < area.right()) {
            ++along_[{symbols[{cell.x + 1, cell.y}], symbol}];
        }
        if (cell.y + 1 < area.bottom()) {
            ++across_[{symbols[{cell.x, cell.y + 1}], symbol}];
        }
    });
}

void Plane::finish() {
    for (Entry& entry : std::span(entries_).subspan(1)) {
        entry.isFirm = entry.isFirm || (entry.uses > 1 && entry.usesOnFloors >= kFloorShare * entry.uses);
    }
    along_ = surprisesFrom(along_);
    across_ = surprisesFrom(across_);
}

Grid<float> Plane::surprisesFrom(const Grid<float>& counts) const {
    const auto count = static_cast<int>(entries_.size());
    Grid<float> surprises(count, count, kNever);
    std::vector<std::vector<int>> followers(count);
    std::vector<std::vector<int>> leaders(count);
    counts.area().forEach([&](Cell pair) {
        if (counts[pair] > 0) { // By whichever of the two tells more about the other.
            const auto rarer = static_cast<float>(std::min(entries_[pair.x].uses, entries_[pair.y].uses));
            surprises[pair] = std::clamp(std::log(std::max(1.0F, rarer) / counts[pair]), 0.0F, kInferred - 1);
        }
        if (surprises[pair] < kUsual && !entries_[pair.x].isStrict && !entries_[pair.y].isStrict) {
            followers[pair.y].push_back(pair.x);
            leaders[pair.x].push_back(pair.y);
        }
    });
    // Two tiles that have a follower in common end in the same edge, and so suit each other's followers too.
    for (const std::vector<int>& alike : leaders) {
        std::vector<int> suited;
        std::ranges::for_each(alike, [&](int leader) { suited.append_range(followers[leader]); });
        std::ranges::sort(suited);
        suited.erase(std::ranges::unique(suited).begin(), suited.end());
        for (const int leader : alike) {
            for (const int follower : suited) {
                surprises[{follower, leader}] = std::min(surprises[{follower, leader}], kInferred);
            }
        }
    }
    markSevered(counts, surprises);
    return surprises;
}

void Plane::markSevered(const Grid<float>& counts, Grid<float>& surprises) {
    const auto symbols = std::views::iota(0, counts.width());
    for (const int own : symbols | std::views::drop(1)) {
        for (const bool leads : {true, false}) {
            const auto pairWith = [&](int other) { return leads ? Cell{other, own} : Cell{own, other}; };
            const auto isSeen = [&](int other) { return counts[pairWith(other)] > 0; };
            if (std::ranges::count_if(symbols, isSeen) != 1) {
                continue;
            }
            const int partner = *std::ranges::find_if(symbols, isSeen);
            if (partner != 0 && partner != own && counts[pairWith(partner)] > 1) {
                std::ranges::for_each(symbols, [&](int other) {
                    surprises[pairWith(other)] = other == partner ? surprises[pairWith(other)] : kSevered;
                });
            }
        }
    }
}

} // namespace triptych::levels::generate
