#pragma once

#include "core/levels/definition.h"
#include "widgets/common/strings.h"
#include "widgets/levels/common/colours.h"

namespace triptych::levels {

inline QString nameOfRole(const Definition& game, Tile role) {
    return role == Tile::Air ? QCoreApplication::translate("levels", "Decoration") : toQt(game.kind(role).label);
}

/// One colour for all that plays alike. White text can be read on each.
inline QColor tintOf(const Definition& game, Tile role) {
    if (isMarker(role)) {
        return role == Tile::Start ? QColor(0x00, 0x86, 0x62) : QColor(0x5b, 0x4f, 0xd6);
    }
    constexpr auto kByTrait = std::to_array<std::pair<Traits, QColor>>({
        {Harmful, kRaises},
        {Unlocking | Locked | Springy, {0xb0, 0x4f, 0x8a}},
        {Solid, kLowers},
        {OneWay | Liquid, {0x0e, 0x8c, 0x9c}},
        {Climbable, {0x7a, 0x5c, 0x2e}},
        {Collectable, {0x9a, 0x7d, 0x00}},
    });
    const auto found = std::ranges::find_if(kByTrait, [&](const auto& row) { return game.kind(role).has(row.first); });
    return found == kByTrait.end() ? QColor(0x70, 0x74, 0x84) : found->second;
}

/// Of a guess that should be checked, with black text on it.
inline constexpr QColor kDoubtColour{0xff, 0xcf, 0x40};

} // namespace triptych::levels
