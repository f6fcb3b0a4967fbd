#pragma once

#include "core/games/runtime/world.h"

namespace triptych::games {

/// A world for searches, whose clock stands still while the player climbs or waits for a lift. By the true clock, a
/// search would try every quicker way before it took one of those.
class Unhurried final : public play::Simulation {
public:
    /// With an `allowance`, it and all its copies end once they have together taken that many ticks.
    explicit Unhurried(World world, int* allowance = nullptr)
        : Simulation(world), world_(std::move(world)), allowance_(allowance) {}

    std::unique_ptr<Simulation> clone() const override { return std::make_unique<Unhurried>(*this); }
    void assign(const Simulation& other) override { *this = static_cast<const Unhurried&>(other); }
    void step(Buttons buttons) override {
        world_.step(buttons);
        const bool isFree = (buttons == play::kUp && world_.player().climbing) ||
                            (buttons == 0 && world_.player().standing && world_.rewardsWaiting());
        const int clock = tick_ + (isFree ? 0 : 1);
        Simulation::operator=(world_);
        tick_ = clock;
        if (allowance_ != nullptr && --*allowance_ < 0) {
            outcome_ = play::Outcome::Killed;
        }
    }
    play::Hero hero() const override { return world_.hero(); }
    void listThings(std::vector<play::Thing>& things) const override { world_.listThings(things); }
    play::Surface surfaceAt(play::Cell cell) const override { return world_.surfaceAt(cell); }
    Buttons usefulButtons() const override { return world_.usefulButtons(); }
    /// A slow climber gains less in a move than a search tells places apart by.
    int hiddenState(bool clocks) const override {
        const Body& player = world_.player();
        return world_.hiddenState(clocks) ^ (player.climbing ? (static_cast<int>(player.y / 2) & 7) << 24 : 0);
    }
    bool rewardsWaiting() const override { return world_.rewardsWaiting(); }

private:
    World world_;
    int* allowance_;
};

} // namespace triptych::games
