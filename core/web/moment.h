#pragma once

#include "core/play/simulation.h"

#include <string>

namespace triptych::web {

/// What a page draws and sounds of one moment, with the things in `view`. It is JSON, of the type `Moment` in
/// resources/web/types.d.ts. Two numbers read the same only if they have the same bits.
std::string describeMoment(const play::Simulation& world, play::Area view);

} // namespace triptych::web
