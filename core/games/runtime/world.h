#pragma once

#include "core/games/runtime/behaviour.h"
#include "core/games/runtime/game_level.h"
#include "core/play/abilities.h"

namespace triptych::games {

/// A game's rules set up on one level.
class Stage final : public play::Arena {
public:
    /// The game must have a player. With `ends`, reaching their exit wins, in place of the level's goal.
    Stage(const GameGraph& game, const GameLevel& level, std::optional<play::Ends> ends = {});

    std::unique_ptr<play::Simulation> begin() const override;
    std::unique_ptr<Arena> runway() const override;
    std::optional<play::Aids> aids() const override;

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

private:
    friend class World;

    /// One node, ready to act.
    struct Part {
        Behaviour behaviour;
        Body prototype;
        std::vector<NodeId> offspring;
        bool hurts = false;
        bool hurtsFromAbove = false;
        bool movesPlayer = false;
        bool isTarget = false; ///< of the player's shots
        bool isPlayersShot = false;
    };

    void study(const Rule& ofPlayer);
    void studyThreats(const GameGraph& game);
    void survey();
    void surveyAids();

    std::vector<Part> parts_;
    Terrain terrain_;
    std::vector<Body> opening_; ///< the player first
    float screenWidth_;
    float screenHeight_;
    float zoom_; ///< core/play's pixels in one of the game's
    bool winsStanding_;
    bool winsClimbing_ = false;
    bool hasLifts_ = false;
    bool hasOddMoves_ = false;     ///< that no jump on a runway shows
    mutable Consequences scratch_; ///< saves allocating in every tick, and so makes a Stage one thread's
};

using Firing = RuleRef;

/// All that changes while a game is played by its rules.
class World final : public play::Simulation {
public:
    explicit World(const Stage& stage);
    /// Goes on from where a world of a shorter level with the same beginning ended.
    World(const Stage& stage, const World& earlier);

    std::unique_ptr<Simulation> clone() const override { return std::make_unique<World>(*this); }
    void assign(const Simulation& other) override { *this = static_cast<const World&>(other); }
    void step(Buttons buttons) override { step(buttons, nullptr); }
    play::Hero hero() const override;
    void listThings(std::vector<play::Thing>& things) const override;
    play::Surface surfaceAt(play::Cell cell) const override;
    Buttons usefulButtons() const override;
    int hiddenState(bool clocks) const override;
    bool rewardsWaiting() const override { return liftNearby() != nullptr; }

    /// Only bodies on or near the screen act. `firings` may be null.
    void step(Buttons buttons, std::vector<Firing>* firings);
    /// Takes out all but the player.
    void desert() { bodies_.resize(1); }

    [[nodiscard]] const Body& player() const { return bodies_.front(); }
    [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
    /// The screen's top left, in the game's pixels.
    [[nodiscard]] play::Position camera() const { return camera_; }

    /// The player's.
    [[nodiscard]] int hitPoints() const { return player().gone ? 0 : mostHitPoints() - player().wounds; }
    [[nodiscard]] int mostHitPoints() const { return stage().parts_[player().node].behaviour.hitPoints(); }
    [[nodiscard]] bool isInvulnerable() const { return player().shield > 0; }
    [[nodiscard]] int form() const { return player().form; }
    [[nodiscard]] int score() const { return score_; }
    /// The rule by which the player died or won. None while it plays, nor if it reached the level's goal or fell far
    /// out of a game that has no rule about that.
    [[nodiscard]] std::optional<RuleRef> ending() const { return ending_; }

private:
    [[nodiscard]] const Stage& stage() const { return static_cast<const Stage&>(arena()); }
    [[nodiscard]] play::Body standardised(const Body& body) const;
    void act(std::size_t index, Buttons buttons, std::vector<Firing>* firings);
    void land(const Consequences::Hit& hit, const Body& striker, std::vector<Firing>* firings);
    Body* spawn(NodeId node, const Body& parent);
    [[nodiscard]] const Body* liftNearby() const;
    void frame();
    void judge(float previousX);

    std::vector<Body> bodies_;
    play::Position camera_;
    Buttons buttons_ = 0;
    int score_ = 0;
    int shotsLanded_ = 0; ///< the player's
    std::optional<RuleRef> ending_;
};

/// What a game's rules let its player do on flat ground. Nothing, if it has no player.
play::Abilities measureAbilities(const GameGraph& game);
using play::Abilities;

} // namespace triptych::games
