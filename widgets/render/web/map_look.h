#pragma once

#include "core/levels/map/map.h"
#include "widgets/render/web/gallery.h"

namespace triptych::web {

/// How a map looks in play, in its own art or in Triptych's. `level` is the map flattened, and `opening` its first
/// moment. Its things are listed by their kind in the level's definition.
Look lookOf(const levels::Map& map, const levels::Level& level, const play::Simulation& opening, bool usesOwnArt,
            Gallery& gallery, const Job& job);

} // namespace triptych::web
