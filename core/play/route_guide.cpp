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
constexpr std::uint32_t kRemoteCost = 63;

/// How far a player coasts, in beats at the present speed; counting it rewards gathering speed.
constexpr float kCoastBeats = 5;

int liftOf(const Flight& flight) {
    return static_cast<int>((std::ranges::max(flight.heights) + 1) / kTileSize);
}

} // namespace

Area RouteGuide::wholeOf(const Arena& arena) {
    return {0, -kSkyRows, arena.surfaces().width(), arena.surfaces().height() + kSkyRows};
}

RouteGuide::RouteGuide(const Arena& arena, const Job& job)
    : RouteGuide(*arena.begin(), arena.winningCells(), wholeOf(arena), job) {
    target_ = arena.ends().exit;
}

RouteGuide::RouteGuide(const Simulation& world, std::span<const Cell> goals, Area window, const Job& job)
    : arena_(&world.arena()), abilities_(measureAbilities(*arena_)), target_(goals.empty() ? Cell{} : goals.front()),
      corner_(window.corner()), traits_(window.width, window.height) {
    const Extras& extras = arena_->extras();
    const float jumps = abilities_.jumpHeight * static_cast<float>(1 + extras.airJumps);
    mostLift_ = fullLift_ = std::min(kMostLift * (1 + extras.airJumps), static_cast<int>(jumps + (1 / kTileSize)));
    survey(world);
    surveyExtras();
    if (extras.areUnfamiliar) {
        markRemote();
    }
    costs_.assign(traits_.values().size() * static_cast<std::size_t>(mostLift_ + 1), kNoWay);
    spread(goals, job);
}

void RouteGuide::survey(const Simulation& world) {
    const Extras& extras = arena_->extras();
    const auto tileAt = [&](Cell cell) {
        const Surface tile = arena_->surfaces().at(cell);
        return tile == Surface::Door ? world.surfaceAt(cell) : tile;
    };
    const int headroom = world.hero().height / kTilePixels;
    for (int x = corner_.x; x < corner_.x + traits_.width(); ++x) {
        int drop = arena_->surfaces().height() + kMostLift;
        Surface below = tileAt({x, corner_.y + traits_.height()});
        for (int y = corner_.y + traits_.height() - 1; y >= corner_.y; --y) {
            const Surface tile = tileAt({x, y});
            bool open = !blocks(tile) && tile != Surface::Harmful;
            const bool foothold =
                buoys(tile) ||
                (open && (carries(below) || below == Surface::Ladder ||
                          (extras.wallJumps && (blocks(tileAt({x - 1, y})) || blocks(tileAt({x + 1, y}))))));
            for (int above = 1; above <= headroom; ++above) {
                open = open && !blocks(tileAt({x, y - above}));
            }
            drop = foothold ? 0 : drop + 1;
            traits_[Cell{x, y} - corner_] =
                static_cast<std::uint8_t>((open ? Open : 0) | (foothold ? Foothold : 0) |
                                          (tile == Surface::OneWay && !extras.dropsThrough ? OneWay : 0) |
                                          (drop > fullLift_ ? OverVoid : 0) | (tile == Surface::Slope ? Floored : 0));
            below = tile;
        }
    }
}

void RouteGuide::surveyExtras() {
    for (const Cell perch : arena_->extras().perches) {
        if (has(perch, Open)) {
            traits_[perch - corner_] = (traits_[perch - corner_] | Foothold) & ~OverVoid;
        }
    }
    for (const auto& [cell, flight] : arena_->extras().launchers) {
        if (has(cell, Open)) {
            traits_[cell - corner_] |= Launches;
            launches_[cell] =
                liftOf(flight) + (fullLift_ * arena_->extras().airJumps / (1 + arena_->extras().airJumps));
            mostLift_ = std::max(mostLift_, launches_[cell]);
        }
    }
}

/// Marks the middles of the gaps that are too wide to jump.
void RouteGuide::markRemote() {
    const Extras& extras = arena_->extras();
    const float dash = extras.dash.speed * static_cast<float>(extras.dash.heights.size()) / kTileSize;
    const auto half =
        static_cast<int>((1 + (abilities_.jumpLength * static_cast<float>(1 + extras.airJumps)) + dash) / 2);
    for (int y = 0; y < traits_.height(); ++y) {
        int run = 0;
        for (int x = 0; x < traits_.width(); ++x) {
            run = (traits_[{x, y}] & OverVoid) != 0 ? run + 1 : 0;
            if (run > 2 * half) {
                traits_[{x - half, y}] |= Remote;
            }
        }
    }
}

/// Of a step sideways.
inline std::uint32_t RouteGuide::costInto(Cell cell) const {
    return has(cell, Remote) ? kRemoteCost : (has(cell, OverVoid) ? kVoidCost : kSidewaysCost);
}

/// How far the walker can rise from a cell; negative if nothing there holds it.
inline int RouteGuide::liftFrom(Cell cell) const {
    if (has(cell, Launches)) {
        return launches_.at(cell);
    }
    return has(cell, Foothold) ? fullLift_ : -1;
}

/// Calls `visit(before, cost)` for every place from which one step leads to `place`.
template <typename Visit>
void RouteGuide::forEachStepTo(Place place, const Visit& visit) const {
    const auto [cell, lift] = place;
    for (const int side : {-1, 1}) {
        if (const Cell beside{cell.x + side, cell.y}; has(beside, Open)) {
            visit(Place{beside, lift}, costInto(cell));
        }
    }
    if (const Cell below{cell.x, cell.y + 1}; lift < mostLift_ && has(below, Open)) {
        visit(Place{below, lift + 1}, kVerticalCost);
    }
    if (const Cell above{cell.x, cell.y - 1};
        lift == 0 && has(above, Open) && !has(cell, OneWay) && !has(above, Floored)) {
        visit(Place{above, 0}, kVerticalCost);
    }
    if (lift < mostLift_) {
        visit(Place{cell, lift + 1}, 0);
    }
    if (lift == liftFrom(cell)) {
        visit(Place{cell, 0}, 0);
    }
}

/// Dijkstra's algorithm outward from the goals, with one bucket for each of the few costs that can be pending.
void RouteGuide::spread(std::span<const Cell> goals, const Job& job) {
    std::array<std::vector<Place>, kRemoteCost + 1> buckets;
    std::size_t pending = 0;
    const auto offer = [&](Place place, std::uint32_t total) {
        if (std::uint32_t& known = costs_[indexOf(place)]; total < known) {
            known = total;
            buckets[total % buckets.size()].push_back(place);
            ++pending;
        }
    };
    for (const Cell cell : goals) {
        if (has(cell, Open)) {
            offer({cell, 0}, 0);
        }
    }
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
    return (traits_.at(cell - corner_) & trait) != 0;
}

Cell RouteGuide::nearestInside(Cell cell) const {
    return {cell.x, std::max(cell.y, corner_.y)};
}

inline std::size_t RouteGuide::indexOf(Place place) const {
    const int cell = ((place.cell.x - corner_.x) * traits_.height()) + place.cell.y - corner_.y;
    return (static_cast<std::size_t>(cell) * static_cast<std::size_t>(mostLift_ + 1)) +
           static_cast<std::size_t>(place.lift);
}

inline std::uint32_t RouteGuide::cost(Place place) const {
    return has(place.cell, Open) ? costs_[indexOf(place)] : kNoWay;
}

float RouteGuide::tilesToGo(Cell cell) const {
    if (const std::uint32_t total = cost({nearestInside(cell), fullLift_}); total != kNoWay) {
        return static_cast<float>(total) / kSidewaysCost;
    }
    const Cell away = target_ - cell;
    return kLost + static_cast<float>(std::abs(away.x)) + (static_cast<float>(std::abs(away.y)) / 2);
}

float RouteGuide::tilesToGo(const Hero& hero) const {
    const Cell cell = nearestInside(hero.cell());
    const float riseInCell = (static_cast<float>(cell.y + 1) * kTileSize) - hero.y;
    const int lift = hero.onGround
                         ? fullLift_
                         : std::clamp(static_cast<int>((hero.riseLeft + riseInCell) / kTileSize), 0, mostLift_);
    const std::uint32_t here = cost({cell, lift});
    const float ahead = ((hero.x + (kCoastBeats * hero.vx)) / kTileSize) - static_cast<float>(cell.x) - 0.5F;
    if (here == kNoWay) {
        const Cell away = target_ - cell;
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
        const int lift = std::max(liftFrom(place.cell), place.lift);
        Place best = place;
        const auto consider = [&](Place next, std::uint32_t step) {
            if (cost(next) != kNoWay && cost(next) + step <= cost(place) && best.cell == place.cell) {
                best = next;
            }
        };
        if (!has({x, y + 1}, OneWay) && !has({x, y}, Floored)) {
            consider({{x, y + 1}, 0}, kVerticalCost);
        }
        for (const Cell beside : {Cell{x + 1, y}, Cell{x - 1, y}}) {
            consider({beside, lift}, costInto(beside));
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
