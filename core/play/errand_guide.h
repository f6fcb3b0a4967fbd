#pragma once

#include "core/play/route_guide.h"

#include <unordered_map>

namespace triptych::play {

/// The cells from which a hero's body reaches one cell.
Area feetThatTouch(Cell cell, const Body& hero);

/// Leads to what must be picked up first, and only then to the exit.
class ErrandGuide {
public:
    struct Bearing {
        const RouteGuide* guide;
        float beyond; ///< Tiles that stand for all that is left after its goal.
    };

    /// Unless `keysFirst`, it leaves keys lying where it sees a way without them. `toExit` must outlive it.
    ErrandGuide(const RouteGuide& toExit, bool keysFirst) : toExit_(&toExit), keysFirst_(keysFirst) {}

    /// Adds the cost of any new guide to `work`, which is that of Simulation::work().
    Bearing from(const Simulation& world, std::int64_t& work);

private:
    const RouteGuide* toExit_;
    bool keysFirst_;
    std::unordered_map<std::uint32_t, Bearing> bearings_;
    std::vector<std::unique_ptr<RouteGuide>> guides_;
};

} // namespace triptych::play
