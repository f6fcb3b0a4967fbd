#pragma once

#include "core/play/search.h"

namespace triptych::play {

/// A route through a level, cut into short legs that a player can plan one at a time, from wherever it finds itself.
class Itinerary {
public:
    /// Some legs in a row that take only running and jumping, with a guide to the end of the last.
    struct Stretch {
        int first;
        int last;
        RouteGuide guide;
    };

    /// `route` need not win.
    Itinerary(const Arena& arena, std::span<const Buttons> route, const Job& job);

    int legCount() const { return static_cast<int>(legs_.size()); }
    const RouteGuide& guideOf(int leg) const { return legs_[leg].guide; }
    Cell endOf(int leg) const { return legs_[leg].cell; }
    bool endsAtExit(int leg) const { return legs_[leg].end == End::Exit; }
    /// The first stretch that is not yet over at this leg, or null.
    const Stretch* stretchFrom(int leg) const;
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

    class Surveyor;

    std::vector<Leg> legs_;
    std::vector<Stretch> stretches_;
};

/// The buttons that bring the hero to rest.
Buttons brakesOf(const Simulation& world);
/// Whether the hero could come to rest where it is, and live.
bool canStop(const Simulation& world);

} // namespace triptych::play
