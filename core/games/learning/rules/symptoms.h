#pragma once

#include "core/games/learning/rules/interactions.h"

namespace triptych::games {

/// A lasting change in the player's size or colours.
struct Transformation {
    int before = 0; ///< its commonest sprite
    int after = 0;
    float growth = 0; ///< in pixels
};
/// The one that a touch brought about, if any.
std::optional<Transformation> transformationAt(const Observer& observer, const Touch& touch);
/// Whether two of the player's sprites differ as forms do, and poses do not.
bool areOtherForms(const Footage& footage, int first, int second);

/// How being hurt showed in a player who lived on. Times are ticks.
struct Symptoms {
    int onset = 0; ///< the index of a moment
    int blinksFor = 0;
    int wincesFor = 0; ///< in a pose that is kept for such times
    bool losesForm = false;
    float recoil = 0; ///< the speed at which it was thrown back, whatever the buttons
    float toss = 0;
};

/// Reads the signs of harm off the player.
class Diagnosis {
public:
    Diagnosis(std::span<const Observer> observers, const Interactions& found);

    /// Whether a thing is of a kind that might hurt at all: not a floor, scenery, a puff or the player's own.
    [[nodiscard]] bool isSuspect(int entity) const { return !cleared_.contains(entity); }
    [[nodiscard]] std::optional<Symptoms> after(const Observer& observer, const Touch& touch) const;

private:
    void clearTheFamiliar(std::span<const Observer> observers);
    void findWinces(std::span<const Observer> observers);
    [[nodiscard]] bool couldHurt(const Observer& observer, const Touch& touch) const;
    void readWince(const Observer& observer, const Touch& touch, Symptoms& symptoms) const;
    void readRecoil(const Observer& observer, const Touch& touch, Symptoms& symptoms) const;

    const Interactions* found_;
    std::set<int> cleared_;
    std::set<int> winces_; ///< sprites
    float topSpeed_ = 0;
};

} // namespace triptych::games
