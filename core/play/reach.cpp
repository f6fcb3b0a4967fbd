#include "core/play/reach.h"

#include "core/play/abilities.h"
#include "core/play/errand_guide.h"

#include <cstdint>
#include <vector>

namespace triptych::play {
namespace {

constexpr int kSkyRows = 24;
constexpr Cell kSky{0, kSkyRows};
/// Pixels by which feet may miss a ledge and still catch it.
constexpr float kGrace = 2;
constexpr float kSpeedMargin = 1.01F;
constexpr float kSlowestFall = 0.1F;
/// Cells that the floods of one proof may visit before it gives up.
constexpr std::int64_t kWorkLimit = 40'000'000;

/// The height of a flight in any tick. Beyond its trace it falls no slower than at the end.
float heightAt(const std::vector<float>& heights, std::size_t tick) {
    if (tick < heights.size()) {
        return heights[tick];
    }
    const float sinking = heights.size() < 2 ? 0 : heights.end()[-2] - heights.back();
    return heights.back() - (std::max(kSlowestFall, sinking) * static_cast<float>(tick + 1 - heights.size()));
}

/// The best that a flight can do with one more jump at any moment of it.
Flight withAirJump(const Flight& flight, const Flight& jump) {
    Flight best{.speed = std::max(flight.speed, jump.speed), .lands = flight.lands};
    for (std::size_t tick = 0; tick < 2 * (flight.heights.size() + jump.heights.size()); ++tick) {
        float& height = best.heights.emplace_back(heightAt(flight.heights, tick));
        for (std::size_t press = 0; press < tick; ++press) {
            height = std::max(height, heightAt(flight.heights, press) + heightAt(jump.heights, tick - press));
        }
    }
    return best;
}

/// The outer bound of some flights, in cells.
class Arc {
public:
    /// A flight may begin `headStart` pixels above its foothold, and gain `slack` by using the very edges.
    Arc(std::span<const Flight> flights, int depth, float headStart, float slack) {
        const float lift = headStart + kGrace;
        for (const Flight& flight : flights) {
            rise_ = std::max(rise_, static_cast<int>((std::ranges::max(flight.heights) + lift) / kTileSize));
        }
        spans_.resize(rise_ + depth + 1);
        const float speed = kSpeedMargin * std::ranges::max(flights, {}, &Flight::speed).speed;
        for (const Flight& flight : flights) {
            for (int row = -rise_; row <= depth; ++row) {
                const float ticks = ticksAbove(flight.heights, (static_cast<float>(-row) * kTileSize) - lift);
                int& span = spans_[row + rise_];
                span = std::max(span, 1 + static_cast<int>(((ticks * speed) + slack) / kTileSize));
            }
        }
    }

    /// Whether it covers a cell so many columns beyond its foothold and so many rows below it.
    bool covers(int columns, int rows) const {
        const int index = rows + rise_;
        return index >= 0 && index < std::ssize(spans_) && columns <= spans_[static_cast<std::size_t>(index)];
    }

private:
    /// How long a flight takes to sink below a height for good. Beyond its trace it falls no slower than at the end.
    static float ticksAbove(const std::vector<float>& heights, float level) {
        const auto count = static_cast<float>(heights.size());
        if (heights.back() >= level) {
            const float sinking = count < 2 ? 0 : heights.end()[-2] - heights.back();
            return count + std::floor((heights.back() - level) / std::max(kSlowestFall, sinking));
        }
        const auto last = std::find_if(heights.rbegin(), heights.rend(), [&](float height) { return height >= level; });
        return static_cast<float>(heights.rend() - last);
    }

    int rise_ = 0;
    std::vector<int> spans_;
};

using Marks = Grid<std::uint8_t>;

/// The level with sky above it, and what might give way in it.
struct Space {
    Grid<Surface> tiles;
    const Aids* aids;
    const Extras* extras;
    Marks perches;
    bool doorsAreOpen = false;
    std::int64_t work = 0;

    bool open(Cell cell) const {
        const Surface tile = tiles.at(cell, Surface::Solid);
        return tile == Surface::Harmful ? aids->survivesHarm
                                        : !blocks(tile) || (tile == Surface::Breakable && aids->breaksWalls) ||
                                              (tile == Surface::Door && doorsAreOpen);
    }

    bool hasFloor(Cell cell) const {
        const Surface below = tiles.at({cell.x, cell.y + 1});
        return open(cell) && (carries(below) || below == Surface::Hidden || below == Surface::Ladder);
    }

    /// Whether the hero can take off from any height in the cell.
    bool holdsAloft(Cell cell) const { return open(cell) && (buoys(tiles[cell]) || perches[cell] != 0); }
};

/// How high in a cell something to bounce off can be.
enum Spring : std::uint8_t { OnTheFloor = 1, Anywhere = 2 };

/// The flights that can begin at each kind of place. Only the first is needed.
struct Arcs {
    const Arc* floor;
    const Arc* aloft = floor;
    const Arc* bounce = nullptr;
    const Arc* lowBounce = nullptr;
    const Marks* springs = nullptr; ///< Where a bounce can begin.
};

/// Everywhere that something can get to by flights between footholds.
class Flood {
public:
    Flood(Space& space, const Job& job)
        : space_(&space), job_(&job), reached_(space.tiles.width(), space.tiles.height()), launched_(reached_),
          visits_(reached_.width(), reached_.height()) {}

    /// Adds all that follows from a flight that begins at `cell`.
    void from(Cell cell, const Arc& first, const Arcs& arcs) {
        fly({cell.x, cell.y, 1, 1}, first);
        while (!frontier_.empty() && space_->work < kWorkLimit) {
            job_->throwIfCancelled();
            const Cell next = frontier_.back();
            frontier_.pop_back();
            launch(next, 1, *arcs.floor, [this](Cell c) { return space_->hasFloor(c); });
            launch(next, 2, *arcs.aloft, [this](Cell c) { return space_->holdsAloft(c); });
            if (arcs.springs != nullptr) {
                const auto has = [&](Spring spring) {
                    return [&, spring](Cell c) { return space_->open(c) && ((*arcs.springs)[c] & spring) != 0; };
                };
                launch(next, 4, *arcs.bounce, has(Anywhere));
                launch(next, 8, *arcs.lowBounce, has(OnTheFloor));
            }
        }
    }

    /// Whether it got to any of some cells of the level.
    bool touches(Area cells) const {
        bool found = false;
        cells.forEach([&](Cell cell) { found = found || reached_.at(cell + kSky) != 0; });
        return found;
    }

    /// The cells of every column that a view so wide can have shown.
    Area columnsSeen(int view) const {
        int left = reached_.width();
        int right = 0;
        reached_.area().forEach([&](Cell cell) {
            left = reached_[cell] != 0 ? std::min(left, cell.x) : left;
            right = reached_[cell] != 0 ? std::max(right, cell.x) : right;
        });
        // The view stops at the level's edges, and things stir a little outside it.
        return Area::spanning({std::min(left - (view / 2), reached_.width() - view) - 2, 0},
                              {std::max(right + (view / 2), view) + 2, reached_.height()});
    }

    const Marks& reached() const { return reached_; }

private:
    /// Flies from the whole row of like cells around `cell`, once.
    template <typename Belongs>
    void launch(Cell cell, std::uint8_t kind, const Arc& arc, const Belongs& belongs) {
        if ((launched_[cell] & kind) != 0 || !belongs(cell)) {
            return;
        }
        Cell first = cell;
        Cell last = cell;
        while (belongs(first - Cell{1, 0})) {
            --first.x;
        }
        while (belongs(last + Cell{1, 0})) {
            ++last.x;
        }
        const Area row = Area::spanning(first, last);
        row.forEach([&](Cell c) { launched_[c] |= kind; });
        fly(row, arc);
    }

    void fly(Area row, const Arc& arc) {
        ++flight_;
        std::vector<Cell> stack;
        const auto visit = [&](Cell cell) {
            ++space_->work;
            visits_[cell] = flight_;
            stack.push_back(cell);
            if (std::exchange(reached_[cell], 1) == 0) {
                frontier_.push_back(cell);
            }
        };
        row.forEach(visit);
        while (!stack.empty()) {
            const Cell cell = stack.back();
            stack.pop_back();
            for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, -1}, Cell{0, 1}}) {
                const Cell next = cell + step;
                if (space_->open(next) && visits_[next] != flight_ &&
                    (step.y <= 0 || space_->tiles[next] != Surface::OneWay || space_->extras->dropsThrough) &&
                    arc.covers(std::max(row.x - next.x, next.x + 1 - row.right()), next.y - row.y)) {
                    visit(next);
                }
            }
        }
    }

    Space* space_;
    const Job* job_;
    Marks reached_;
    Marks launched_;
    Grid<std::uint32_t> visits_;
    std::uint32_t flight_ = 0;
    std::vector<Cell> frontier_;
};

/// The cells in which the hero might bounce off something whose home is in the columns `seen`.
Marks findSprings(Space& space, Area seen, const Job& job) {
    Marks springs(space.tiles.width(), space.tiles.height());
    const auto mark = [&](Area cells, Spring spring) {
        cells.intersected(springs.area()).forEach([&](Cell cell) { springs[cell] |= spring; });
    };
    for (const auto& [homes, roaming] : space.aids->springs) {
        const Arc arc({&roaming, 1}, springs.height(), 0, kTileSize / 2);
        Flood flood(space, job);
        for (const Cell home : homes) {
            if (seen.contains(home)) {
                flood.from(home + kSky, arc, {&arc});
            }
        }
        // What never rises can be high in a cell only by falling in from the one above, which then counts for it.
        const bool rises = std::ranges::max(roaming.heights) > 0;
        springs.area().forEach([&](Cell cell) {
            if (flood.reached()[cell] != 0) {
                mark({cell.x - 1, cell.y, 3, 1}, rises || space.holdsAloft(cell) ? Anywhere : OnTheFloor);
            }
        });
    }
    for (const Cell home : space.aids->fliers) {
        mark({0, home.y + kSkyRows, springs.width(), seen.contains(home) ? 1 : 0}, Anywhere);
    }
    return springs;
}

/// Where the hero can take off from something other than the level's own cells.
Marks findPerches(const Grid<Surface>& tiles, const Extras& extras, const Body& hero) {
    Marks perches(tiles.width(), tiles.height());
    for (const Cell perch : extras.perches) {
        perches.set(perch + kSky, 1);
    }
    const int across = 1 + static_cast<int>(hero.halfWidth / kTileSize);
    (extras.wallJumps ? tiles.area() : Area{}).forEach([&](Cell cell) {
        if (blocks(tiles[cell]) || tiles[cell] == Surface::Slope) {
            perches.fill({cell.x - across, cell.y, 1 + (2 * across), 2 + (hero.height / kTilePixels)}, 1);
        }
    });
    return perches;
}

} // namespace

bool isExitOutOfReach(const Arena& arena, const Job& job) {
    const std::optional<Aids> aids = arena.aids();
    const std::vector<Flight> jumps = traceJumps(arena);
    const Extras& extras = arena.extras();
    if (!aids || !std::ranges::all_of(jumps, &Flight::lands) ||
        !std::ranges::all_of(extras.launchers, [](const auto& launcher) { return launcher.flight.lands; })) {
        return false;
    }
    const auto world = arena.begin();
    const Hero hero = world->hero();
    const Grid<Surface>& level = arena.surfaces();
    // Two rows below the level as well: a falling hero can still cross a finish line there.
    Space space{level.cropped({0, -kSkyRows, level.width(), level.height() + kSkyRows + 2}), &*aids, &extras};
    space.perches = findPerches(space.tiles, extras, hero);

    const float slack = (2 * hero.halfWidth) + (extras.dash.speed * static_cast<float>(extras.dash.heights.size())) +
                        (static_cast<float>(extras.graceTicks) * std::ranges::max(jumps, {}, &Flight::speed).speed);
    const auto arcOf = [&](std::vector<Flight> flights, float headStart, float moreSlack = 0) {
        for (Flight& flight : flights) {
            for (int jump = 0; jump < extras.airJumps; ++jump) {
                flight = withAirJump(flight, jumps.front());
            }
        }
        return Arc(flights, space.tiles.height(), headStart, slack + moreSlack);
    };
    // A hero on a ladder, and something in mid-air, may be at the very top of its cell.
    const Arc jump = arcOf(jumps, 0);
    const Arc aloft = arcOf(jumps, kTileSize);
    const Arc bounce = aids->bounce.lands ? arcOf({aids->bounce}, kTileSize) : aloft;
    const Arc lowBounce = aids->bounce.lands ? arcOf({aids->bounce}, 0) : aloft;
    const auto floodWithin = [&](Area seen) {
        const Marks springs = findSprings(space, seen, job);
        const Arcs arcs{&jump, &aloft, &bounce, &lowBounce, &springs};
        Flood flood(space, job);
        flood.from(hero.cell() + kSky, jump, arcs);
        for (auto waiting = extras.launchers; true;) {
            const auto next = std::ranges::find_if(waiting, [&](const Extras::Launcher& launcher) {
                return flood.touches(feetThatTouch(launcher.cell, hero));
            });
            if (next == waiting.end()) {
                return flood;
            }
            flood.from(next->cell + kSky, arcOf({next->flight}, 0, kTileSize), arcs);
            waiting.erase(next);
        }
    };
    const auto [keys, musts] = world->errands();
    for (const bool doorsAreOpen : {false, true}) {
        space.doorsAreOpen = doorsAreOpen;
        Flood flood = floodWithin({});
        for (Area seen; seen != flood.columnsSeen(aids->viewColumns) && space.work < kWorkLimit;) {
            seen = flood.columnsSeen(aids->viewColumns);
            flood = floodWithin(seen);
        }
        const auto touched = [&](Cell cell) { return flood.touches(feetThatTouch(cell, hero)); };
        const bool finishes =
            std::ranges::any_of(arena.winningCells(), [&](Cell cell) { return flood.touches({cell.x, cell.y, 1, 1}); });
        if (space.work >= kWorkLimit || (finishes && std::ranges::all_of(musts, touched))) {
            return false;
        }
        if (std::ranges::none_of(keys, touched) && std::ranges::none_of(musts, touched)) {
            break;
        }
    }
    return true;
}

} // namespace triptych::play
