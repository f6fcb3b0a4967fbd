#pragma once

#include "core/levels/evaluation/rating_tables.h"
#include "core/levels/solver/solver.h"

namespace triptych::levels {

/// Flat ground with one gap, which begins at `kProbeColumn`.
Level gapProbe(int width);
inline constexpr int kProbeColumn = 24;

/// Figure 6 of the level-analysis paper: a road full of enemies, under a safe bridge.
Level forkProbe();
/// Whether these buttons take the player over the bridge.
bool takesUpperRoute(std::span<const Buttons> inputs);

/// Plays the rated levels that the player did not train on, then `others`, then the probes.
void scorePlayer(const Benchmark& benchmark, const PlayerPolicy& player, std::span<const Level> others,
                 const Report& report, const Job& job = {});

/// Scores ridge regression on counted features with and without the player's death rate and tension.
void scorePlayerFeatures(const Benchmark& benchmark, const PlayerPolicy& player, const Report& report,
                         const Job& job = {});

} // namespace triptych::levels
