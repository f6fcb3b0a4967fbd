#pragma once

#include "core/games/runtime/world.h"

namespace triptych::games {

/// A world as a search imagines it. Its clock is the cost of a way: it stands still while the player climbs, waits or
/// hops onto a spring, or a search would try every quicker way first. A hit that is taken sets it on, and one that is
/// dealt sets it back.
class ImaginedWorld final : public play::Simulation {
public:
    struct Manner {
        bool waits = false;       ///< it is worth waiting for anything, and not only for a lift
        bool isFragile = false;   ///< any hit ends it
        int* allowance = nullptr; ///< it and all its copies end once they have together taken so many ticks
    };

    ImaginedWorld(World world, const Manner& manner);

    std::unique_ptr<Simulation> clone() const override { return std::make_unique<ImaginedWorld>(*this); }
    void assign(const Simulation& other) override { *this = static_cast<const ImaginedWorld&>(other); }
    void step(Buttons buttons) override;
    play::Hero hero() const override;
    void listThings(std::vector<play::Thing>& things) const override { world_.listThings(things); }
    play::Surface surfaceAt(play::Cell cell) const override { return world_.surfaceAt(cell); }
    Buttons usefulButtons() const override { return world_.usefulButtons(); }
    int hiddenState(bool clocks) const override;
    bool rewardsWaiting() const override { return awaits() || world_.rewardsWaiting(); }

private:
    [[nodiscard]] bool isFree(Buttons buttons) const;
    [[nodiscard]] bool awaits() const;
    [[nodiscard]] bool isWaiting() const;

    World world_;
    Manner manner_;
    float ticksToTop_ = 0; ///< of its rise, if it goes on slowing as in the last tick
};

} // namespace triptych::games
