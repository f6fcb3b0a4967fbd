#pragma once

#include "core/common/job.h"
#include "core/play/abilities.h"

#include <cstdint>
#include <map>
#include <vector>

namespace triptych::play {

/// The distance from every cell to the exit, for a walker on the tile grid who can rise one jump's height between
/// footholds. It knows nothing of speed or enemies, so it only advises: it is what leads a search out of dead ends
/// and round detours.
class RouteGuide {
public:
    explicit RouteGuide(const Arena& arena, const Job& job = {});
    /// To the nearest of some cells instead, through the doors that are open in `world`, and only within `window`.
    RouteGuide(const Simulation& world, std::span<const Cell> goals, Area window, const Job& job = {});

    /// All of an arena, with the sky that a guide knows above it.
    static Area wholeOf(const Arena& arena);

    /// About how many tiles the hero still has to go. Where the guide knows no way, this is `kLost` plus the
    /// distance as the crow flies.
    float tilesToGo(const Hero& hero) const;

    /// The same for someone in `cell` with a whole jump in hand.
    float tilesToGo(Cell cell) const;

    /// The cells of the way on from `cell`, at most `steps` of them. Empty where the guide knows no way.
    std::vector<Cell> wayFrom(Cell cell, int steps) const;

    const Abilities& abilities() const { return abilities_; }

    static constexpr float kLost = 1e5F;

private:
    /// A cell, and how many more tiles the walker can rise.
    struct Place {
        Cell cell;
        int lift = 0;
    };

    enum Trait : std::uint8_t {
        Open = 1,
        Foothold = 2,
        OneWay = 4,
        OverVoid = 8,
        Floored = 16,
        Launches = 32,
        Remote = 64
    };

    void survey(const Simulation& world);
    void surveyExtras();
    void markRemote();
    std::uint32_t costInto(Cell cell) const;
    void spread(std::span<const Cell> goals, const Job& job);
    int liftFrom(Cell cell) const;
    template <typename Visit>
    void forEachStepTo(Place place, const Visit& visit) const;
    bool has(Cell cell, Trait trait) const;
    Cell nearestInside(Cell cell) const;
    std::size_t indexOf(Place place) const;
    std::uint32_t cost(Place place) const;

    const Arena* arena_;
    Abilities abilities_;
    int fullLift_; // From a foothold.
    int mostLift_; // From the strongest launcher.
    Cell target_;  // For the crow.
    Cell corner_;  // Of the window.
    Grid<std::uint8_t> traits_;
    std::map<Cell, int> launches_;
    std::vector<std::uint32_t> costs_;
};

} // namespace triptych::play
