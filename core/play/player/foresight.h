#pragma once

#include "core/play/route_guide.h"

#include <array>

namespace triptych::play {

inline constexpr std::size_t kPlanCount = 12;
inline constexpr std::size_t kSensesPerPlan = 4;

/// A player's feel for the next half second: how each of a few simple plans, such as "hop now" or "jump in a
/// moment", would turn out with perfect timing. For each: whether it kills, how soon, how close it passes to an
/// enemy, and how far it gets. What to make of that with imperfect timing is for the policy to learn.
std::array<float, kPlanCount * kSensesPerPlan> foresee(const Simulation& world, const RouteGuide& guide, int heading);

} // namespace triptych::play
