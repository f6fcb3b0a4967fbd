#include "core/levels/map/level_builder.h"

namespace triptych::levels {
namespace {

/// A shape that misses no more of its cell than this was meant to fill it.
constexpr int kNearlyWhole = 232;

} // namespace

bool LevelBuilder::canBePartial(const Kind& kind) {
    return kind.has(Solid | OneWay | Harmful) && !kind.fires && !kind.grows &&
           !kind.has(Moving | Breakable | Bumpable | Locked | Crumbling | Shuttling | Climbable);
}

void LevelBuilder::cover(Cell cell, Tile kind) {
    const Tile behind = level_->tiles.at(cell);
    const bool yields = kind == Tile::Backdrop ? behind != Tile::Air
                                               : has(kind, Liquid) && behind != Tile::Air && behind != Tile::Backdrop;
    if (kind == Tile::Air || yields) {
        return;
    }
    level_->tiles.set(cell, kind);
    auto& fragments = level_->fixtures.fragments;
    if (const auto found = fragments.find(cell);
        found != fragments.end() && (has(kind, Solid) || found->second.kind == kind)) {
        fragments.erase(found);
    }
}

void LevelBuilder::addFragment(Cell cell, Tile kind, const Mask& mask, bool shows) {
    const bool hasWholeTop = std::ranges::all_of(mask.columns, [](std::uint16_t column) { return (column & 1U) != 0; });
    if (shows && hasWholeTop && !has(kind, Sloped) && (has(kind, OneWay) || mask.pixelCount() >= kNearlyWhole)) {
        cover(cell, kind);
        return;
    }
    auto& fragments = level_->fixtures.fragments;
    const Tile behind = level_->tiles.at(cell, Tile::Ground);
    const bool standsIn = fragments.contains(cell) && fragments[cell].kind == behind;
    if (mask == Mask{} || (!standsIn && (has(behind, Solid) || behind == kind))) {
        return;
    }
    Fragment& fragment = fragments.try_emplace(cell, Mask{}, kind).first->second;
    if (fragment.kind == kind || (has(fragment.kind, Solid) && has(kind, Solid))) {
        fragment.mask |= mask;
    } else if (has(kind, Solid)) {
        fragment = {mask, kind};
    }
    if (standsIn || (shows && (behind == Tile::Air || behind == Tile::Backdrop))) {
        level_->tiles[cell] = fragment.kind;
    }
}

void LevelBuilder::finish() {
    std::erase_if(level_->fixtures.fragments, [&](auto& entry) {
        auto& [cell, fragment] = entry;
        if (!fragment.mask.isWhole() || !has(fragment.kind, Solid)) {
            return false;
        }
        level_->tiles[cell] = has(fragment.kind, Sloped) ? Tile::Ground : fragment.kind;
        return true;
    });
    for (auto& [cell, fragment] : level_->fixtures.fragments) {
        fragment.under = level_->tiles[cell];
    }
}

} // namespace triptych::levels
