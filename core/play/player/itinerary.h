#pragma once

#include "core/play/search.h"

namespace triptych::play {

/// A route through a level, cut into short legs that a player can plan one at a time, from wherever it finds itself.
class Itinerary {
public:
    /// `route` need not win.
    Itinerary(const Arena& arena, std::span<const Buttons> route, const Job& job);

    int legCount() const { return static_cast<int>(legs_.size()); }
    const RouteGuide& guideOf(int leg) const { return legs_[leg].guide; }
    bool isAtEndOf(int leg, const Simulation& world) const;
    /// The buttons that finish a leg. Without `thinksHard` it soon gives up.
    std::optional<std::vector<Buttons>> plan(int leg, const Simulation& world, bool thinksHard) const;

private:
    enum class End : std::uint8_t { Footing, Errand, Exit };

    struct Leg {
        End end;
        Cell cell;
        RouteGuide guide;
    };

    std::vector<Leg> legs_;
};

/// The buttons that bring the hero to rest.
Buttons brakesOf(const Simulation& world);
/// Whether the hero could come to rest where it is, and live.
bool canStop(const Simulation& world);

} // namespace triptych::play
