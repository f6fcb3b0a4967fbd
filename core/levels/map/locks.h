#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// Which keys open which doors.
struct Locks {
    /// A number above zero for those that belong together. A door that has none opens for any key.
    std::map<const MapObject*, int> numbers;
    /// Doors that leave blank the key that their like name, and so need none.
    std::set<const MapObject*> unlocked;
};

Locks locksOf(std::span<const MapObject* const> keys, std::span<const MapObject* const> doors);

} // namespace triptych::levels
