#include "core/levels/solver/reach.h"

#include <cstdint>
#include <vector>

namespace triptych::levels {
namespace {

constexpr int kSkyRows = 24;
/// Cells that the floods of one proof may visit before it gives up.
constexpr std::int64_t kWorkLimit = 40'000'000;

struct Flight {
    float speed = 0;
    std::vector<float> pushes; ///< Upward speed in each of the first ticks.
    float drag = 0.85F;
    float gravity = 0;
    float headStart = 0; ///< Pixels above the foothold at which it can begin.
    float slack = 8;     ///< Pixels gained by leaving and landing on the very edge.
};

/// The outer bound of a flight, in cells.
class Arc {
public:
    Arc(const Flight& flight, int depth) {
        std::vector<float> heights{flight.headStart};
        const float lowest = -static_cast<float>(depth + 1) * kTileSize;
        for (float climb = 0; heights.back() > lowest; climb = (climb * flight.drag) - flight.gravity) {
            if (const std::size_t tick = heights.size() - 1; tick < flight.pushes.size()) {
                climb = flight.pushes[tick];
            }
            heights.push_back(heights.back() + climb);
        }
        rise_ = static_cast<int>((std::ranges::max(heights) + 1) / kTileSize);
        std::size_t ticks = static_cast<std::size_t>(std::ranges::max_element(heights) - heights.begin());
        for (int row = -rise_; row <= depth; ++row) {
            while (ticks < heights.size() && heights[ticks] + 1 >= -static_cast<float>(row) * kTileSize) {
                ++ticks;
            }
            spans_.push_back(1 +
                             static_cast<int>(((static_cast<float>(ticks) * flight.speed) + flight.slack) / kTileSize));
        }
    }

    /// Whether it covers a cell so many columns beyond its foothold and so many rows below it.
    bool covers(int columns, int rows) const {
        const int index = rows + rise_;
        return index >= 0 && index < std::ssize(spans_) && columns <= spans_[static_cast<std::size_t>(index)];
    }

private:
    int rise_ = 0;
    std::vector<int> spans_;
};

/// The level with sky above it, and what might give way in it.
struct Space {
    TileGrid tiles;
    bool bricksBreak = false;
    bool spikesSurvivable = false;
    std::int64_t work = 0;

    bool open(Cell cell) const {
        const Tile tile = tiles.at(cell, Tile::Ground);
        return (!isSolid(tile) || (tile == Tile::Brick && bricksBreak)) && (tile != Tile::Spikes || spikesSurvivable);
    }

    bool foothold(Cell cell) const {
        const Tile below = tiles.at({cell.x, cell.y + 1});
        return open(cell) &&
               (isFloor(below) || isHidden(below) || below == Tile::Ladder || tiles[cell] == Tile::Ladder);
    }
};

using Marks = Grid<std::uint8_t>;

/// Everywhere that something can get to by flights between footholds.
class Flood {
public:
    Flood(Space& space, const Job& job)
        : space_(&space), job_(&job), reached_(space.tiles.width(), space.tiles.height()), launched_(reached_),
          visits_(reached_.width(), reached_.height()) {}

    /// Adds all that follows from a flight that begins at `cell`. `springs` marks cells that launch a `bounce`.
    void from(Cell cell, const Arc& arc, const Marks* springs = nullptr, const Arc* bounce = nullptr) {
        fly({cell.x, cell.y, 1, 1}, arc);
        while (!frontier_.empty() && space_->work < kWorkLimit) {
            job_->throwIfCancelled();
            const Cell next = frontier_.back();
            frontier_.pop_back();
            launch(next, 1, arc, [this](Cell c) { return space_->foothold(c); });
            if (springs != nullptr) {
                launch(next, 2, *bounce, [&](Cell c) { return space_->open(c) && (*springs)[c] != 0; });
            }
        }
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
                    (step.y <= 0 || space_->tiles[next] != Tile::Platform) &&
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

bool leavesShell(Tile tile) {
    return withoutWings(tile) == Tile::ShellEnemy || withoutWings(tile) == Tile::ShellGuard;
}
bool canBeStomped(Tile tile) {
    return isEnemy(tile) && withoutWings(tile) != Tile::Spiky;
}

/// The cells in which the player might bounce off something.
Marks findSprings(Space& space, const Job& job) {
    const TileGrid& tiles = space.tiles;
    const int depth = tiles.height();
    const Arc walk({.speed = 1.75F, .pushes = {}, .gravity = 2}, depth);
    const Arc hop({.speed = 1.75F, .pushes = {10}, .drag = 0.95F, .gravity = 0.6F}, depth);
    const Arc slide({.speed = 11, .pushes = {10}, .gravity = 2}, depth);
    const Arc hopThenSlide({.speed = 11, .pushes = {10}, .drag = 0.95F, .gravity = 0.6F, .headStart = 16}, depth);
    Marks springs(tiles.width(), tiles.height());
    const auto roam = [&](const Arc& arc, bool winged, bool shelled) {
        Flood flood(space, job);
        tiles.area().forEach([&](Cell cell) {
            const Tile tile = tiles[cell];
            if (canBeStomped(tile) && isWinged(tile) == winged && leavesShell(tile) == shelled) {
                flood.from(cell, arc);
            }
        });
        tiles.area().forEach([&](Cell cell) {
            if (flood.reached()[cell] != 0) {
                springs.fill({cell.x - 1, cell.y, 3, 1}, 1);
            }
        });
    };
    roam(walk, false, false);
    roam(hop, true, false);
    roam(slide, false, true);
    roam(hopThenSlide, true, true);
    tiles.area().forEach([&](Cell cell) {
        if (firesBullets(tiles, cell)) {
            springs.fill({0, cell.y, tiles.width(), 1}, 1);
        }
    });
    return springs;
}

Flight jumpOf(const Physique& physique, int firstPush, int repeats, float headStart) {
    Flight flight{.speed = physique.topSpeed,
                  .pushes = std::vector<float>(static_cast<std::size_t>(repeats),
                                               physique.jumpImpulse * static_cast<float>(firstPush)),
                  .gravity = physique.gravity,
                  .headStart = headStart,
                  .slack = 2 * physique.halfWidth};
    for (int push = firstPush - 1; push > 0; --push) {
        flight.pushes.push_back(physique.jumpImpulse * static_cast<float>(push));
    }
    return flight;
}

} // namespace

bool isExitOutOfReach(const Course& course, const Job& job) {
    const TileGrid& level = course.tiles();
    const auto any = [&](const auto& test) { return std::ranges::any_of(level.values(), test); };
    const Cell sky{0, kSkyRows};
    // Two rows below the level as well: a falling player can still cross a finish line there.
    Space space{.tiles = level.cropped({0, -kSkyRows, level.width(), level.height() + kSkyRows + 2}),
                .bricksBreak = any(holdsPowerUp) || any(leavesShell),
                .spikesSurvivable = any(holdsPowerUp) || any(canBeStomped)};
    const Marks springs = findSprings(space, job);

    // Something in mid-air may be at the very top of its cell, and a bounce begins half-way up its body.
    const int depth = space.tiles.height();
    const float ladderBonus = course.hasLadders() ? kTileSize : 0;
    const Arc jump(jumpOf(course.physique(), 7, 2, ladderBonus), depth);
    const Arc bounce(jumpOf(course.physique(), 8, 1, kTileSize + 12), depth);
    Flood flood(space, job);
    flood.from(course.ends().start + sky, jump, &springs, &bounce);

    bool reached = space.work >= kWorkLimit;
    course.finishLine().forEach([&](Cell cell) { reached = reached || flood.reached().at(cell + sky) != 0; });
    return !reached;
}

} // namespace triptych::levels
