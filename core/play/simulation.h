#pragma once

#include "core/play/buttons.h"
#include "core/play/grid.h"

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace triptych::play {

/// Whatever its own units, a simulation speaks here in pixels, 16 to a tile, and in beats, 30 to a second.
inline constexpr int kTilePixels = 16;
inline constexpr float kTileSize = kTilePixels;
inline constexpr int kBeatsPerSecond = 30;

struct Position {
    float x = 0;
    float y = 0;

    bool operator==(const Position&) const = default;
};

/// The cell that holds a point. It rounds toward zero, as the engine that the platformer follows does.
inline Cell cellAt(float x, float y) {
    return {static_cast<int>(x / kTileSize), static_cast<int>(y / kTileSize)};
}

/// A moving box. Its position is the middle of its lowest row of pixels.
struct Body {
    float x = 0;
    float y = 0;
    float vx = 0;
    float vy = 0;
    float halfWidth = 4;
    std::int16_t height = 12;
    std::int8_t facing = 1;
    bool onGround = false;

    Cell cell() const { return cellAt(x, y); }
    Position position() const { return {x, y}; }
};

struct Hero : Body {
    std::int8_t power = 0;     ///< How many hits it can take and live.
    std::int8_t jumpTicks = 0; ///< How much longer holding Jump keeps pushing it upward.
    std::int8_t invulnerableTicks = 0;
    bool mayJump = false;
    bool ducking = false;
    bool climbing = false;
    float riseLeft = 0; ///< About how much higher it can get in this jump.
};

/// Anything that moves, other than the hero.
struct Thing : Body {
    int kind = 0;           ///< Its number among the game's kinds, by which it is drawn.
    int phase = 0;          ///< Changes slowly while it waits to do something.
    bool foe = false;       ///< It hurts, or can come to.
    bool dangerous = false; ///< Touching it from the side hurts now.
    bool stompable = false;
    bool hops = false;
    bool behind = false;    ///< It is drawn behind the tiles.
    bool stretches = false; ///< It is drawn as large as its box.
};

/// What a cell does to the hero. A `Slope` is partly filled, so that the hero may stand in it or on it.
enum class Surface : std::uint8_t { Open, Solid, OneWay, Ladder, Harmful, Breakable, Hidden, Slope, Water, Door };

constexpr bool blocks(Surface surface) {
    return surface == Surface::Solid || surface == Surface::Breakable || surface == Surface::Door;
}
constexpr bool carries(Surface surface) {
    return blocks(surface) || surface == Surface::OneWay || surface == Surface::Slope;
}
/// Whether the hero can hold its height inside the cell.
constexpr bool buoys(Surface surface) {
    return surface == Surface::Ladder || surface == Surface::Slope || surface == Surface::Water;
}

enum class Outcome : std::uint8_t { Running, Won, Fell, Killed };

/// Where play begins and ends.
struct Ends {
    Cell start;
    Cell exit;
    bool startAssumed = false;
    bool exitAssumed = false;
};

/// The path of something that has left the ground, as stepping a simulation traced it.
struct Flight {
    float speed = 0;            ///< The most that it moves sideways in a tick.
    std::vector<float> heights; ///< Above the ground that it left, in each tick before it lands.
    bool lands = false;
};

/// All that might take the hero further than its own jump.
struct Aids {
    /// Things to bounce off, which get about by these flights.
    struct Springs {
        std::vector<Cell> homes;
        Flight roaming;
    };

    std::vector<Springs> springs;
    std::vector<Cell> fliers; ///< From these, something to bounce off flies along the row, through any wall.
    int viewColumns = 0;      ///< Nothing stirs until a view so wide, which follows the hero, has come to it.
    Flight bounce;
    bool breaksWalls = false;
    bool survivesHarm = false;
};

/// What a game and a level add to running and jumping on fixed ground.
struct Extras {
    struct Launcher {
        Cell cell;
        Flight flight;
    };

    int airJumps = 0;
    int graceTicks = 0; ///< In the air, in which a jump from the ground still works.
    Flight dash;        ///< One for each time in the air.
    bool wallJumps = false;
    bool dropsThrough = false;
    std::vector<Cell> perches; ///< Where the hero's feet can be while something that moves carries it.
    std::vector<Launcher> launchers;
    std::vector<Cell> otherExits; ///< They win as the finish line does.
    /// Whether a player who knows only classic running and jumping would be lost here.
    bool areUnfamiliar = false;
};

/// What is still to be picked up for the way to open.
struct Errands {
    std::vector<Cell> keys;  ///< Each may open doors.
    std::vector<Cell> musts; ///< The exit wins only after all of these.
};

/// A cell whose tile play has replaced.
struct Change {
    Cell cell;
    int kind = 0;
};

class Simulation;

/// A level made ready for play under one game. It never changes, so any number of simulations can share one.
class Arena {
public:
    virtual ~Arena() = default;

    /// The arena must outlive the simulation.
    virtual std::unique_ptr<Simulation> begin() const = 0;
    /// The same game on a long, bare floor, with no exit and no extras.
    virtual std::unique_ptr<Arena> runway() const = 0;
    /// Nothing if the game's rules allow moves that cannot be bounded so.
    virtual std::optional<Aids> aids() const = 0;

    const Grid<Surface>& surfaces() const { return surfaces_; }
    const Ends& ends() const { return ends_; }
    const Extras& extras() const { return extras_; }
    /// The cells in which the hero's feet win.
    Area finishLine() const { return finishLine_; }
    /// Those of the finish line, and any other exits.
    std::vector<Cell> winningCells() const;
    float ticksPerSecond() const { return ticksPerSecond_; }
    /// The buttons that can do something here.
    Buttons buttons() const { return buttons_; }

    float ticksPerBeat() const { return ticksPerSecond_ / kBeatsPerSecond; }
    int ticksIn(int beats) const { return static_cast<int>(std::lround(static_cast<float>(beats) * ticksPerBeat())); }

    static constexpr Area kRunwayFloor{0, 2, 200, 1};
    static constexpr Cell kRunwayStart{4, 1};

protected:
    /// Sets the finish line to the exit's column: all of it, or the open stretch round the exit.
    void finishAtExit(bool atAnyHeight);

    Grid<Surface> surfaces_;
    Ends ends_;
    Extras extras_;
    Area finishLine_;
    float ticksPerSecond_ = kBeatsPerSecond;
    Buttons buttons_ = 0;
};

/// One moment of play. Stepping is deterministic and a copy is cheap, so the search, the simulated player and a
/// person at the keyboard all use this.
class Simulation {
public:
    virtual ~Simulation() = default;

    virtual std::unique_ptr<Simulation> clone() const = 0;
    /// Becomes a copy of another simulation of the same arena, without allocating.
    virtual void assign(const Simulation& other) = 0;
    /// Advances one tick. Does nothing once the outcome is decided.
    virtual void step(Buttons buttons) = 0;

    virtual Hero hero() const = 0;
    /// Replaces the list's contents.
    virtual void listThings(std::vector<Thing>& things) const = 0;
    /// Things in `view` that have not come into play yet.
    virtual std::vector<Thing> sleepersIn(Area /*view*/) const { return {}; }
    virtual std::span<const Change> changes() const { return {}; }
    /// As play has left it. The edge columns repeat outward.
    virtual Surface surfaceAt(Cell cell) const = 0;
    /// The buttons that could make a difference now.
    virtual Buttons usefulButtons() const = 0;
    /// A number that tells apart moments which look alike but go on differently. With `clocks`, it also tells
    /// apart those that only waiting separates.
    virtual int hiddenState(bool clocks) const = 0;
    /// Whether something near the hero comes and goes by the clock, so that a long wait may pay.
    virtual bool rewardsWaiting() const { return false; }
    virtual Errands errands() const { return {}; }
    /// Is zero at first, and takes a value of its own for each set of errands done.
    virtual std::uint32_t errandsDone() const { return 0; }

    const Arena& arena() const { return *arena_; }
    Outcome outcome() const { return outcome_; }
    bool running() const { return outcome_ == Outcome::Running; }
    int tick() const { return tick_; }
    int kills() const { return kills_; }
    int coins() const { return coins_; }
    /// How much stepping has done so far, in bodies moved. It stands for time in a search's budget.
    std::int64_t work() const { return work_; }

    /// Steps through `inputs`, or until the outcome is decided. Returns where the hero was at first and after each.
    std::vector<Position> replay(std::span<const Buttons> inputs);
    void hold(Buttons buttons, int ticks);

protected:
    explicit Simulation(const Arena& arena) : arena_(&arena) {}

    const Arena* arena_;
    std::int64_t work_ = 0;
    int tick_ = 0;
    int kills_ = 0;
    int coins_ = 0;
    Outcome outcome_ = Outcome::Running;
};

} // namespace triptych::play
