#pragma once

#include "core/levels/physics/body.h"

namespace triptych::levels {

struct Player : play::Hero {
    bool wasOnGround = false;
    bool mayShoot = false;
    bool heldJump = false;
    bool heldDash = false;
    bool hasAirJump = false;
    bool hasDash = false;
    std::int8_t graceTicks = 0; ///< In which it can still jump as if from the ground.
    std::int8_t lockTicks = 0;  ///< In which it cannot steer.
    std::int8_t dashTicks = 0;
};

/// A kind with the trait Moving, in play.
struct Actor : Body {
    Tile kind = Tile::Air;
    bool alive = true;
    std::uint8_t timer = 0;
    Cell origin{-1, -1}; ///< The cell it appeared from, which stays quiet while it lives.
};

/// One moment of play in the tunable platformer.
class World final : public play::Simulation {
public:
    /// Ticks between a cannon's shots.
    static constexpr int kCannonPeriod = 100;
    /// The width and height of the view, within which things come into play.
    static constexpr int kViewColumns = 16;

    explicit World(const Course& course);

    std::unique_ptr<Simulation> clone() const override { return std::make_unique<World>(*this); }
    void assign(const Simulation& other) override { *this = static_cast<const World&>(other); }
    void step(Buttons buttons) override;
    play::Hero hero() const override;
    void listThings(std::vector<play::Thing>& things) const override;
    std::vector<play::Thing> sleepersIn(Area view) const override;
    std::span<const play::Change> changes() const override { return terrain_.changes(); }
    play::Surface surfaceAt(Cell cell) const override;
    Buttons usefulButtons() const override;
    int hiddenState(bool clocks) const override;
    bool rewardsWaiting() const override;
    play::Errands errands() const override;
    std::uint32_t errandsDone() const override { return errandsDone_; }

    const Terrain& terrain() const { return terrain_; }
    const Course& course() const { return terrain_.course(); }

    // aids.cpp: what these do from here, on a runway.
    play::Flight traceBounce(Tile underfoot);
    play::Flight traceLaunch(float pixels);
    play::Flight traceRoaming(Tile kind, bool knocked);
    /// Whether a creature that appears at the side of the view drops off the screen before the hero can get to it.
    bool fallsOutUnmet(Cell home);

private:
    static constexpr float kKnockSpeed = 10; ///< With which a bump from below throws something kickable up.
    static constexpr std::int8_t kJumpTicks = 7;

    static float axis(Buttons buttons, Button negative, Button positive) {
        return static_cast<float>(holds(buttons, positive)) - static_cast<float>(holds(buttons, negative));
    }

    const Kind& kindOf(Tile tile) const { return course().game().kind(tile); }
    bool is(const Actor& actor, Traits traits) const { return course().is(actor.kind, traits); }
    /// Whether touching it from the side hurts.
    bool isDangerous(const Actor& actor) const { return is(actor, Harmful) && actor.facing != 0; }
    play::Thing thingOf(const Actor& actor) const;

    // world.cpp: what enters and leaves play.
    Actor actorAt(Tile kind, Cell cell, float offsetX, float offsetY) const;
    Actor spawnAt(Cell cell) const;
    void followPlayer();
    void fireCannons();
    void bump(Cell cell, bool breaksBricks);
    void collect(Cell cell);
    void unlockDoors(Cell key);
    void knockFromBelow(Cell cell);
    void kill(Actor& actor);
    int directionToPlayer(Cell from) const;

    // player_motion.cpp
    void movePlayer(Buttons buttons);
    void runAndJump(Buttons buttons);
    void pressJump(bool held);
    void leap(std::int8_t pushes);
    void steer(Buttons buttons);
    void shoot(bool held);
    bool climb(Buttons buttons);
    void moveUpOrDown(float distance);
    void touchTiles(Position before);
    void bounceOff(const Actor& actor);
    void hurtPlayer();

    // player_moves.cpp: what a plain course lacks. Those that return true have moved the player for this tick.
    void moveWithMechanics(Buttons buttons);
    bool swim(Buttons buttons);
    bool dash(Buttons buttons);
    void jumpInTheAir();
    void slideDownWall(Buttons buttons);
    void launch(float pixels);
    void regainMoves();
    int sideOfWall() const;
    bool isInWater(float aboveFeet) const;

    // platforms.cpp: what moves and carries.
    template <typename Visit>
    void forEachDeck(const Visit& visit) const;
    bool isNear(const Track& track, int tiles) const;
    void rideDeck();
    void landOnDeck(float feetBefore);
    void crumbleUnderfoot();
    void crumble(Actor& actor) const;
    void touchMovers();

    // actor_motion.cpp
    void moveActor(Actor& actor);
    void peek(Actor& actor) const;
    void meetPlayer(Actor& actor);
    void stomp(Actor& actor);
    void strikeOthers(Actor& missile);

    Terrain terrain_;
    Player player_;
    std::vector<Actor> actors_;
    std::vector<Actor> released_; // Joins `actors_` at the end of the tick.
    Area active_;                 // The cells in which things appear and cannons fire.
    std::uint32_t errandsDone_ = 0;
    int mustsLeft_;
};

} // namespace triptych::levels
