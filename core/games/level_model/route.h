#pragma once

#include "core/games/runtime/world.h"
#include "core/play/search.h"

namespace triptych::games {

/// The patience with which a whole level is searched.
inline constexpr int kLevelPatience = 3000;

/// Searches a game's levels by its own rules.
class RouteFinder {
public:
    /// The game must have a player.
    explicit RouteFinder(const GameGraph& game);

    /// With only the `allowed` buttons, until `patience` states bring it no nearer.
    [[nodiscard]] play::SearchResult from(const World& start, int patience, Buttons allowed = play::kAllButtons) const;
    [[nodiscard]] bool wins(const World& start, int patience) const;
    /// Also tells moments apart by where things are, so that it can wait for one to pass. This takes longer.
    [[nodiscard]] bool winsByWaiting(const World& start, int patience) const;

private:
    [[nodiscard]] play::SearchGrain grainFor(int patience, Buttons allowed) const;
    [[nodiscard]] play::SearchResult searchFrom(const World& start, const play::SearchGrain& grain) const;

    bool isOfFormat1_;
    int beatsPerMove_;
};

/// The opening of a level, with nothing in it but the player.
World deserted(const Stage& stage);

} // namespace triptych::games
