#pragma once

#include "core/games/learning/vision/film.h"

namespace triptych::games {

/// A frame that shows something new.
struct Advance {
    int frame = 0;
    double time = 0;
    int stride = 0; ///< see Motion::stride()

    /// What moves this fast moves in every tick, so a picture that stands still beside it is the recorder's doing.
    [[nodiscard]] bool isBrisk() const { return stride >= 2; }
};
std::vector<Advance> advancesIn(const Film& film, const SpriteSet& sprites);

/// Clean footage seems to stall about this often, where something stops dead and starts again.
inline constexpr double kFewStalls = 0.03;

struct TickRate {
    double perSecond = 0;
    double stalls = 0;       ///< the share of brisk steps that took too long even for this rate
    bool losesTicks = false; ///< the game went on during those stalls
};
/// Measures a game's rate by how often the picture changes in brisk motion. With too little of that, it is `usual`.
TickRate measureTickRate(std::span<const Advance> advances, double usual);

/// A recorder that is slower than the game skips ticks in a pattern, such as 2, 3, 2, 3, which shows in the strides.
/// This gives the ticks that each frame of the pattern comes after; nothing if the frames are even.
std::vector<int> findCadence(std::span<const Advance> advances, double framesPerSecond);

bool isSameRate(double first, double second);

} // namespace triptych::games
