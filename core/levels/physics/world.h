#pragma once

#include "core/levels/physics/body.h"

#include <cstdint>
#include <span>
#include <vector>

namespace triptych::levels {

/// The buttons held during one tick.
struct Buttons {
    bool left : 1 = false;
    bool right : 1 = false;
    bool run : 1 = false;
    bool jump : 1 = false;
    bool up : 1 = false;
    bool down : 1 = false;

    bool operator==(const Buttons&) const = default;
};

enum class Outcome : std::uint8_t { Running, Won, Fell, Killed };
enum class Power : std::uint8_t { Small, Big, Fire };

struct Player : Body {
    Power power = Power::Small;
    std::int8_t jumpTicks = 0; ///< How much longer holding jump keeps pushing upward.
    std::int8_t invulnerableTicks = 0;
    bool wasOnGround = false;
    bool mayJump = false;
    bool mayShoot = false;
    bool ducking = false;
    bool climbing = false;
};

enum class ActorKind : std::uint8_t {
    Walker,
    ShellEnemy,
    ShellGuard,
    Spiky,
    Flower,
    Bullet,
    Shell,
    Fireball,
    GrowthPickup,
    FirePickup,
    LifePickup,
};

/// Anything that moves, other than the player.
struct Actor : Body {
    ActorKind kind = ActorKind::Walker;
    bool winged = false;
    bool alive = true;
    std::uint8_t timer = 0;
    Cell origin{-1, -1}; ///< The cell it appeared from, which stays quiet while it lives.

    /// Whether touching it from the side hurts.
    bool dangerous() const { return kind <= ActorKind::Bullet || (kind == ActorKind::Shell && facing != 0); }
    bool stompable() const { return kind <= ActorKind::Shell && kind != ActorKind::Spiky && kind != ActorKind::Flower; }
};

/// One moment of play. Stepping is deterministic and a copy is cheap, so the solver, the simulated player and a
/// person at the keyboard all use this class. The course must outlive it.
class World {
public:
    /// Ticks between a cannon's shots.
    static constexpr int kCannonPeriod = 100;

    explicit World(const Course& course);

    /// Advances one tick. Does nothing once the outcome is decided.
    void step(Buttons buttons);

    Outcome outcome() const { return outcome_; }
    bool running() const { return outcome_ == Outcome::Running; }
    const Player& player() const { return player_; }
    std::span<const Actor> actors() const { return actors_; }
    const Terrain& terrain() const { return terrain_; }
    const Course& course() const { return terrain_.course(); }
    /// The cells in which enemies appear and cannons fire.
    Area activeArea() const { return active_; }
    int tick() const { return tick_; }
    int kills() const { return kills_; }
    int coins() const { return coins_; }

private:
    // world.cpp: what enters and leaves play.
    void followPlayer();
    void spawnEnemies(Area previous);
    void fireCannons();
    void release(Actor actor);
    void bump(Cell cell, bool breaksBricks);
    void knockFromBelow(Cell cell);
    void kill(Actor& actor);
    int directionToPlayer(Cell from) const;

    // player_motion.cpp
    void movePlayer(Buttons buttons);
    void pressJump(bool held);
    void steer(Buttons buttons);
    void shoot(bool held);
    bool climb(Buttons buttons);
    void moveUpOrDown(float distance);
    void touchTiles(float previousX);
    void bounceOff(const Actor& actor);
    void hurtPlayer();

    // actor_motion.cpp
    void moveActor(Actor& actor);
    void moveFlower(Actor& flower) const;
    void meetPlayer(Actor& actor);
    void meetEnemy(Actor& enemy);
    void meetShell(Actor& shell);
    void strikeOthers(Actor& missile);
    bool stomps(const Actor& actor) const;

    Terrain terrain_;
    Player player_;
    std::vector<Actor> actors_;
    std::vector<Actor> released_; // Joins `actors_` at the end of the tick.
    Area active_;
    int tick_ = 0;
    int kills_ = 0;
    int coins_ = 0;
    Outcome outcome_ = Outcome::Running;
};

} // namespace triptych::levels
