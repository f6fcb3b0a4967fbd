#include "core/play/route_guide.h"

#include <array>
#include <cmath>
#include <limits>

namespace triptych::play {
namespace {

constexpr int kSkyRows = 2;
constexpr int kMostLift = 10;
constexpr std::uint32_t kNoWay = std::numeric_limits<std::uint32_t>::max();

// Rising and falling happen while running, so they are cheap. Flying over a void is dear, which keeps routes
// close to footholds although the walker can hover.
constexpr std::uint32_t kVerticalCost = 1;
constexpr std::uint32_t kSidewaysCost = 4;
constexpr std::uint32_t kVoidCost = 7;

/// How far a player coasts, in beats at the present speed; counting it rewards gathering speed.
constexpr float kCoastBeats = 5;

} // namespace

RouteGuide::RouteGuide(const Arena& arena, const Job& job)
    : arena_(&arena), abilities_(measureAbilities(arena)),
      fullLift_(std::min(kMostLift, static_cast<int>(abilities_.jumpHeight + (1 / kTileSize)))),
      traits_(arena.surfaces().width(), arena.surfaces().height() + kSkyRows),
      costs_(traits_.values().size() * static_cast<std::size_t>(fullLift_ + 1), kNoWay) {
    survey();
    spread(job);
}

void RouteGuide::survey() {
    const Grid<Surface>& tiles = arena_->surfaces();
    const int headroom = arena_->begin()->hero().height / kTilePixels;
    for (int x = 0; x < tiles.width(); ++x) {
        int drop = tiles.height() + kMostLift;
        for (int y = tiles.height() - 1; y >= -kSkyRows; --y) {
            const Surface tile = tiles.at({x, y});
            const Surface below = tiles.at({x, y + 1});
            bool open = !blocks(tile) && tile != Surface::Harmful;
            const bool foothold = tile == Surface::Ladder || (open && (carries(below) || below == Surface::Ladder));
            for (int above = 1; above <= headroom; ++above) {
                open = open && !blocks(tiles.at({x, y - above}));
            }
            drop = foothold ? 0 : drop + 1;
            traits_[{x, y + kSkyRows}] =
                static_cast<std::uint8_t>((open ? Open : 0) | (foothold ? Foothold : 0) |
                                          (tile == Surface::OneWay ? OneWay : 0) | (drop > fullLift_ ? OverVoid : 0));
        }
    }
}

/// Calls `visit(before, cost)` for every place from which one step leads to `place`.
template <typename Visit>
void RouteGuide::forEachStepTo(Place place, const Visit& visit) const {
    const auto [cell, lift] = place;
    for (const int side : {-1, 1}) {
        if (const Cell beside{cell.x + side, cell.y}; has(beside, Open)) {
            visit(Place{beside, lift}, has(cell, OverVoid) ? kVoidCost : kSidewaysCost);
        }
    }
    if (const Cell below{cell.x, cell.y + 1}; lift < fullLift_ && has(below, Open)) {
        visit(Place{below, lift + 1}, kVerticalCost);
    }
    if (const Cell above{cell.x, cell.y - 1}; lift == 0 && has(above, Open) && !has(cell, OneWay)) {
        visit(Place{above, 0}, kVerticalCost);
    }
    if (lift < fullLift_) {
        visit(Place{cell, lift + 1}, 0);
    } else if (has(cell, Foothold)) {
        visit(Place{cell, 0}, 0);
    }
}

/// Dijkstra's algorithm outward from the exit, with one bucket for each of the few costs that can be pending.
void RouteGuide::spread(const Job& job) {
    std::array<std::vector<Place>, kVoidCost + 1> buckets;
    std::size_t pending = 0;
    const auto offer = [&](Place place, std::uint32_t total) {
        if (std::uint32_t& known = costs_[indexOf(place)]; total < known) {
            known = total;
            buckets[total % buckets.size()].push_back(place);
            ++pending;
        }
    };
    arena_->finishLine().forEach([&](Cell cell) {
        if (has(cell, Open)) {
            offer({cell, 0}, 0);
        }
    });
    for (std::uint32_t total = 0; pending > 0; ++total) {
        job.throwIfCancelled();
        for (auto& bucket = buckets[total % buckets.size()]; !bucket.empty(); --pending) {
            const Place place = bucket.back();
            bucket.pop_back();
            if (costs_[indexOf(place)] == total) {
                forEachStepTo(place, [&](Place before, std::uint32_t step) { offer(before, total + step); });
            }
        }
    }
}

inline bool RouteGuide::has(Cell cell, Trait trait) const {
    return (traits_.at({cell.x, cell.y + kSkyRows}) & trait) != 0;
}

Cell RouteGuide::nearestInside(Cell cell) const {
    return {cell.x, std::max(cell.y, -kSkyRows)};
}

inline std::size_t RouteGuide::indexOf(Place place) const {
    const int cell = (place.cell.x * traits_.height()) + place.cell.y + kSkyRows;
    return (static_cast<std::size_t>(cell) * static_cast<std::size_t>(fullLift_ + 1)) +
           static_cast<std::size_t>(place.lift);
}

inline std::uint32_t RouteGuide::cost(Place place) const {
    return has(place.cell, Open) ? costs_[indexOf(place)] : kNoWay;
}

float RouteGuide::tilesToGo(Cell cell) const {
    if (const std::uint32_t total = cost({nearestInside(cell), fullLift_}); total != kNoWay) {
        return static_cast<float>(total) / kSidewaysCost;
    }
    const Cell away = arena_->ends().exit - cell;
    return kLost + static_cast<float>(std::abs(away.x)) + (static_cast<float>(std::abs(away.y)) / 2);
}

float RouteGuide::tilesToGo(const Hero& hero) const {
    const Cell cell = nearestInside(hero.cell());
    const float riseInCell = (static_cast<float>(cell.y + 1) * kTileSize) - hero.y;
    const int lift = hero.onGround
                         ? fullLift_
                         : std::clamp(static_cast<int>((hero.riseLeft + riseInCell) / kTileSize), 0, fullLift_);
    const std::uint32_t here = cost({cell, lift});
    const float ahead = ((hero.x + (kCoastBeats * hero.vx)) / kTileSize) - static_cast<float>(cell.x) - 0.5F;
    if (here == kNoWay) {
        const Cell away = arena_->ends().exit - cell;
        return kLost + std::abs(static_cast<float>(away.x) - ahead) + (static_cast<float>(std::abs(away.y)) / 2);
    }
    // Within the cell, count progress toward whichever side is nearer the exit.
    const std::uint32_t left = cost({{cell.x - 1, cell.y}, lift});
    const std::uint32_t right = cost({{cell.x + 1, cell.y}, lift});
    const float slope = std::min(left, right) >= here ? 0 : std::copysign(1.0F, right <= left ? 1.0F : -1.0F);
    return (static_cast<float>(here) / kSidewaysCost) - (slope * ahead);
}

std::vector<Cell> RouteGuide::wayFrom(Cell cell, int steps) const {
    std::vector<Cell> way;
    Place place{nearestInside(cell), fullLift_};
    while (std::ssize(way) < steps && cost(place) != kNoWay && cost(place) > 0) {
        const auto [x, y] = place.cell;
        const int lift = has(place.cell, Foothold) ? fullLift_ : place.lift;
        Place best = place;
        const auto consider = [&](Place next, std::uint32_t step) {
            if (cost(next) != kNoWay && cost(next) + step <= cost(place) && best.cell == place.cell) {
                best = next;
            }
        };
        if (!has({x, y + 1}, OneWay)) {
            consider({{x, y + 1}, 0}, kVerticalCost);
        }
        for (const Cell beside : {Cell{x + 1, y}, Cell{x - 1, y}}) {
            consider({beside, lift}, has(beside, OverVoid) ? kVoidCost : kSidewaysCost);
        }
        if (lift > 0) {
            consider({{x, y - 1}, lift - 1}, kVerticalCost);
        }
        if (best.cell == place.cell) {
            break;
        }
        place = best;
        way.push_back(place.cell);
    }
    return way;
}

} // namespace triptych::play
