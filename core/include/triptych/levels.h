#pragma once

#include <triptych/triptych.h>

#include <functional>
#include <optional>

/// Levels in memory: building, solving, rating, simulating and generating them. Places are in tiles, from the top left.
/// Anything const may be used from several threads at once.
namespace triptych {

namespace detail {
struct Access;
}

/// Watches long calls, and stops them. Copies share one switch.
class Monitor {
public:
    /// `onProgress` hears, on the thread that works, how far a call is from 0 to 1. Short calls may say nothing.
    explicit Monitor(std::function<void(double)> onProgress = {});

    /// From any thread. Every call that is given this monitor, now or later, throws Stopped.
    void stop() const;

private:
    friend detail::Access;
    struct Data;
    std::shared_ptr<const Data> data_;
};

class Stopped : public Error {
public:
    Stopped() : Error("the work was stopped") {}
};

/// A kind of tile or thing that a level can hold.
struct Kind {
    std::string key;   ///< What the library calls it: "none", "solid", "one-way", "walker", "start", "exit", ...
    std::string label; ///< What to show a designer.
    char symbol = 0;   ///< In rows of text, or 0 if it has none.
};

/// The rules of play: a game definition, a learned game or a blend. It never changes, and a copy is cheap.
class Game {
public:
    /// The Mario-like game, "classic".
    Game();
    /// One of names(), a definition's file or a `.game`.
    explicit Game(const std::string& nameOrFile);

    /// The bundled games, and then the user's own.
    static std::vector<std::string> names();

    std::string name() const;
    std::vector<Kind> kinds() const;
    /// Whether it is a learned game or a blend, which moves by its own rules.
    bool isLearned() const;

    /// With these of the hero's measures changed, in tiles and seconds: {{"jump_height", 3}, {"run_speed", 8}}.
    Game withMeasures(const std::map<std::string, double>& measures) const;
    /// With these moves added: "double-jump", "wall-jump", "dash", ...
    Game withMoves(const std::vector<std::string>& moves) const;

private:
    friend detail::Access;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// A grid of kinds, under a game. A copy is independent, so it can go to a worker while editing goes on.
class Level {
public:
    /// An empty level, of at most 10,000 x 512 tiles.
    Level(int columns, int rows, const Game& game = {});
    /// From rows of symbols, the top one first. A space is empty, as "-" is.
    static Level fromRows(const std::vector<std::string>& rows, const Game& game = {});
    /// From an engine's own tile numbers, row by row from the top. `kinds` gives the key that each stands for.
    static Level fromCells(int columns, const std::vector<int>& cells, const std::map<int, std::string>& kinds,
                           const Game& game = {});
    /// From a file in any format that Triptych reads, under the game that is remembered beside it.
    /// `part` chooses a level of an LDtk project.
    static Level open(const std::filesystem::path& file, const std::string& part = {});

    Level(const Level& other);
    Level& operator=(const Level& other);
    ~Level();

    int columns() const;
    int rows() const;
    std::string kindAt(int x, int y) const;
    /// A level has one start and one exit, so setting either moves it.
    void set(int x, int y, const std::string& kind);
    /// A kind without a symbol has that of the standard kind that is most like it.
    std::vector<std::string> toRows() const;

    Game game() const;
    /// The same level under other rules.
    Level under(const Game& game) const;

    /// In the format that the suffix names. Returns what that format could not hold, in plain words.
    std::vector<std::string> save(const std::filesystem::path& file) const;

private:
    friend detail::Access;
    struct Data;
    std::unique_ptr<Data> data_;
};

/// What is held down in one tick.
struct Buttons {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool jump = false;
    bool run = false;
    bool shoot = false;
    bool action = false; ///< Dashes.
};

struct Point {
    double x = 0;
    double y = 0;
};

struct Cell {
    int x = 0;
    int y = 0;
};

struct Route {
    Beatable beatable = Beatable::Unknown;
    std::string reason;          ///< Why it is not Yes, in plain words.
    std::vector<Buttons> inputs; ///< One for each tick. In a Play they lead to a win, or else to `stuckAt`.
    std::vector<Point> path;     ///< Where the hero's feet are at first, and after each of the inputs.
    double seconds = 0;          ///< How long the inputs take to play.
    std::optional<Cell> stuckAt; ///< The foothold nearest the exit, if that was not reached.
    std::vector<std::string> warnings;
};

/// Searches for a way from start to exit. It needs no model.
Route solve(const Level& level, const Monitor& monitor = Monitor());

struct Gauge : Score {
    std::string why;           ///< A sentence.
    std::vector<double> curve; ///< The score at each column.
};

struct LevelReport {
    Gauge difficulty;
    Gauge fun;
    Gauge aesthetics;
    Beatable beatable = Beatable::Unknown;
    std::vector<std::string> warnings;
};

enum class Skill { Novice, Average, Expert };

struct PlaytestOptions {
    Skill skill = Skill::Average;
    int runs = 50;
    std::uint64_t seed = 0;
};

struct PlaytestReport {
    double clearRate = 0;
    double deathRate = 0;
    double stuckRate = 0;
    /// The share of the time in which a script that follows the solver played, and not the network.
    double scriptedShare = 0;
    std::vector<int> deaths;     ///< In each column.
    std::vector<double> tension; ///< In each column, the share of the time that the player chose to focus.
    std::vector<std::string> warnings;
};

struct Region {
    int x = 0;
    int y = 0;
    int columns = 0;
    int rows = 0;
};

struct GenerationOptions {
    int count = 1;
    std::uint64_t seed = 0;
    int columns = 0;                  ///< Zero for as many as the first example has.
    std::optional<double> difficulty; ///< To aim at, from 1 to 9.
    std::optional<Region> refill;     ///< Builds only this part of the first example anew.
};

/// The models of levels. Making one loads them, so keep it; a copy is cheap.
class LevelAssistant {
public:
    /// Loads these rating weights, or the shipped ones.
    explicit LevelAssistant(const std::filesystem::path& weights = {});

    /// Predicts how people would rate it, after solving it and letting the simulated player try it.
    LevelReport rate(const Level& level, const Monitor& monitor = Monitor()) const;
    /// The same without play, which is quick enough to follow a brush. `beatable` is Unknown.
    LevelReport rateQuickly(const Level& level) const;

    /// Lets a player with human timing try it. If it has no start or no exit, all runs are stuck, with a warning.
    PlaytestReport simulate(const Level& level, const PlaytestOptions& options = {},
                            const Monitor& monitor = Monitor()) const;

    /// Different levels in the manner of the examples, under the first one's game, the best first. The solver has
    /// beaten each, so there may be fewer than were asked for.
    std::vector<Level> generate(const std::vector<Level>& examples, const GenerationOptions& options = {},
                                const Monitor& monitor = Monitor()) const;

private:
    struct Models;
    std::shared_ptr<const Models> models_;
};

} // namespace triptych
