#pragma once

#include "core/games/runtime/behaviour.h"
#include "core/games/runtime/game_level.h"

namespace triptych::games {

/// All that changes while a game is played. Copy it to branch a search.
struct World {
    std::vector<Body> bodies; ///< the player first
    float cameraX = 0;        ///< the screen's top left
    float cameraY = 0;
    int tick = 0;
    Buttons buttons = 0;

    [[nodiscard]] const Body& player() const { return bodies.front(); }
};

enum class Outcome : std::uint8_t { Playing, Won, Lost };

struct Firing {
    NodeId node = kNoNode;
    int rule = 0;
};

/// A game's rules set up on one level. Its step function serves play and search alike.
class Stage {
public:
    /// The game must have a player.
    Stage(const GameGraph& game, const GameLevel& level, std::uint64_t seed = 0);

    [[nodiscard]] const World& opening() const { return opening_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] float ticksPerSecond() const { return ticksPerSecond_; }
    [[nodiscard]] float goalX() const { return goalX_; }
    /// The buttons that any of the player's rules asks about.
    [[nodiscard]] Buttons buttonsUsed() const { return buttonsUsed_; }

    /// One tick. Only bodies on or near the screen act. `firings` may be null.
    void step(World& world, Buttons buttons, std::vector<Firing>* firings = nullptr) const;
    /// A player who is gone has lost; so has one that has fallen far out of the level, since it cannot come back.
    [[nodiscard]] Outcome outcome(const World& world) const;
    /// The opening with all but the player taken out.
    [[nodiscard]] World deserted() const;

private:
    void act(World& world, std::size_t index, Buttons buttons, std::vector<Firing>* firings) const;
    void frame(World& world) const;

    std::vector<Behaviour> behaviours_;
    std::vector<Body> prototypes_;
    Terrain terrain_;
    World opening_;
    float screenWidth_;
    float screenHeight_;
    float ticksPerSecond_;
    float goalX_;
    Buttons buttonsUsed_ = 0;
    std::uint64_t seed_;
    mutable Consequences scratch_; ///< saves allocating in every tick, and so makes a Stage one thread's
};

} // namespace triptych::games
