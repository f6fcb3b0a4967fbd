#pragma once

#include "core/games/level_model/imagined_world.h"
#include "core/play/search.h"

namespace triptych::games {

/// The patience with which a whole level is searched.
inline constexpr int kLevelPatience = 3000;

/// Searches a game's levels by its own rules.
class RouteFinder {
public:
    /// The game must have a player.
    explicit RouteFinder(const GameGraph& game);

    /// With only the `allowed` buttons, until `patience` states bring it no nearer. A search that waits takes longer.
    [[nodiscard]] play::SearchResult from(const World& start, int patience, Buttons allowed = play::kAllButtons,
                                          const ImaginedWorld::Manner& manner = {},
                                          float boredom = play::SearchGrain{}.boredom) const;
    [[nodiscard]] bool wins(const World& start, int patience, const ImaginedWorld::Manner& manner = {}) const;
    /// Searches a whole level. Where that gets stuck, it looks afresh from its furthest foothold, and further afield.
    [[nodiscard]] play::SearchResult through(const Stage& stage) const;

private:
    bool isOfFormat1_;
    int beatsPerMove_;
};

/// The opening of a level, with nothing in it but the player.
World deserted(const Stage& stage);

} // namespace triptych::games
