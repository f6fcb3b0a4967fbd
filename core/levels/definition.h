#pragma once

#include "core/levels/movement.h"
#include "core/levels/tile.h"
#include "core/play/simulation.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych::levels {

using play::Button;
using play::Buttons;
using play::cellAt;
using play::Ends;
using play::kTilePixels;
using play::kTileSize;
using play::Outcome;
using play::Position;

/// How a level is won.
enum class Win : std::uint8_t { Exit, ExitColumn, CollectAll };
inline constexpr auto kWinKeys = std::to_array<std::string_view>({"exit", "exit-column", "collect-all"});

/// What a kind does. docs/game-definitions.md says what each means.
using Traits = std::uint32_t;
enum Trait : Traits {
    Solid = 1U << 0U,
    OneWay = 1U << 1U,
    Climbable = 1U << 2U,
    Harmful = 1U << 3U,
    Collectable = 1U << 4U,
    Breakable = 1U << 5U,
    Bumpable = 1U << 6U,
    Hidden = 1U << 7U,
    Moving = 1U << 8U,
    Stompable = 1U << 9U,
    Kickable = 1U << 10U,
    Careful = 1U << 11U,
    Flying = 1U << 12U,
    Peeking = 1U << 13U,
    Sprouting = 1U << 14U,
    Shot = 1U << 15U,
    Shotproof = 1U << 16U,
    Unplaced = 1U << 17U,
    Sloped = 1U << 18U,
    Shuttling = 1U << 19U,
    Crumbling = 1U << 20U,
    Springy = 1U << 21U,
    Unlocking = 1U << 22U,
    Locked = 1U << 23U,
    Liquid = 1U << 24U,
};

/// What something looks like: a file, pixels, or else a cell of Triptych's own sheet. The first two face right.
struct Art {
    std::filesystem::path file;
    Grid<std::uint32_t> pixels; ///< As 0xAARRGGBB.
    float tilesWide = 1;
    float sink = 0; ///< How many tiles it hangs below its feet.
    int sheetCell = -1;

    bool isOwn() const { return !file.empty() || pixels.width() > 0; }
};

/// One kind of tile or thing. Its numbers are in pixels and ticks.
struct Kind {
    Traits traits = 0;
    float speed = 0;
    float gravity = 2;
    float drag = 0.85F;
    float hop = 0;
    float height = 12;
    float reach = 12;                ///< How near the middle of a hero of ordinary width must come to touch it.
    float launch = 6;                ///< How many tiles up it throws the hero, if it is springy.
    std::array<float, 2> rise{0, 1}; ///< Its height at its left and right side, in tiles, if it is sloped.
    std::int8_t power = 0;
    Tile role = Tile::Air; ///< The standard role that stands for it in ratings and in other games.
    std::optional<Tile> becomes;
    std::optional<Tile> fires;
    std::optional<Tile> grows;
    std::vector<Tile> releases;

    std::string key;   ///< In stored files.
    std::string label; ///< In the interface.
    char symbol = 0;   ///< In text levels.
    Art art;

    bool has(Traits any) const { return (traits & any) != 0; }
    play::Surface surface() const;
};

inline constexpr std::size_t kMostKinds = 256;

struct Level;

/// Plays levels by other rules than the tunable platformer's.
class Engine {
public:
    virtual ~Engine() = default;

    virtual std::unique_ptr<play::Arena> prepare(const Level& level, const Ends& ends) const = 0;
    /// The kind that stands for one of the engine's own.
    virtual Tile kindOf(int own) const = 0;
    /// Whether a tile leaves its cell to become a thing.
    virtual bool isThing(Tile tile) const = 0;
    /// What of the level these rules cannot play as it was meant, in plain words.
    virtual std::vector<std::string> notesOn(const Level& level) const = 0;
    /// Writes the rules to a file from which the game can be loaded again.
    virtual void save(const std::filesystem::path& file) const = 0;
};

/// A game as data: its hero, its kinds of tile and thing, and how a level is won.
struct Definition {
    std::string name;
    /// What loads it again: a bundled game's name or a file. Empty if it has never been saved.
    std::string source;
    Movement movement;
    std::optional<Tile> shot;
    Art hero;
    Win win = Win::Exit;
    std::vector<Kind> kinds;
    /// Null for the tunable platformer.
    std::shared_ptr<const Engine> engine;

    const Kind& kind(Tile tile) const { return kinds[std::to_underlying(tile)]; }
    Tile kindOf(const play::Thing& thing) const {
        return engine ? engine->kindOf(thing.kind) : static_cast<Tile>(thing.kind);
    }
    bool isThing(Tile tile) const { return kind(tile).has(Moving) || (engine && engine->isThing(tile)); }
    /// Letter case, and spaces or underscores for hyphens, do not matter.
    std::optional<Tile> kindNamed(std::string_view key) const;
    /// Only among ownKinds().
    std::optional<Tile> ownKindNamed(std::string_view key) const;
    /// Also knows the symbols that the Video Game Level Corpus has for the standard roles.
    std::optional<Tile> kindWithSymbol(char32_t symbol) const;
    /// Those that can be placed in a level, beyond the standard roles.
    std::vector<Tile> ownKinds() const;
};

using SharedDefinition = std::shared_ptr<const Definition>;

/// The Mario-like game, resources/games/classic.json. It is built in, as every other definition starts from it.
const SharedDefinition& standardGame();

/// Reads a definition from valid JSON. Throws Error with the line and the cause.
Definition parseDefinition(const std::string& text, const std::filesystem::path& file);

} // namespace triptych::levels
