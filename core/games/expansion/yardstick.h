#pragma once

#include "core/games/graph/blend.h"
#include "core/games/level_model/needs.h"
#include "core/play/abilities.h"

namespace triptych::games {

/// Measures a blend's rules against its parents'. All are in standard units.
class Yardstick {
public:
    explicit Yardstick(std::span<const SharedGraph> parents);

    /// From 0 to 1, the product of: how much each parent's own mechanics are among those `inPlay`; whether the player
    /// handles within its parents' range; whether there is danger; and how few rules contradict each other.
    [[nodiscard]] float worthOf(const GameGraph& game, MechanicNames inPlay, bool hasDanger) const;
    /// The same, supposing that a level will bring all its mechanics and dangers into play.
    [[nodiscard]] float promiseOf(const GameGraph& game) const;

private:
    struct Handling {
        play::Abilities can;
        float walkSpeed = 0; ///< without Run
        float backSpeed = 0; ///< to the left
        float slide = 0;     ///< tiles from letting go at top speed to rest
        float hopHeight = 0; ///< with Jump only tapped
    };
    static Handling handlingOf(const GameGraph& game);
    [[nodiscard]] float fitOf(const Handling& handling) const;
    [[nodiscard]] float inheritanceIn(const MechanicNames& inPlay) const;

    std::vector<Handling> handlings_;
    std::vector<std::vector<std::pair<std::string_view, float>>>
        own_;                   ///< by parent: mechanics that no other has, weighed
    std::size_t conflicts_ = 0; ///< that the parents have themselves
    bool hasDanger_ = false;
};

} // namespace triptych::games
