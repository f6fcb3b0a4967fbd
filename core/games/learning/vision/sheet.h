#pragma once

#include "core/games/graph/picture.h"

namespace triptych::games {

inline constexpr int kUsualTile = 16;
/// A picture with fewer opaque pixels is a speck, and no sprite.
inline constexpr int kFewestSpritePixels = 4;

int opaqueCount(const Picture& picture);

/// Cuts a sheet at its gaps and ruled lines, and gapless blocks at every 16 pixels. A sheet without transparency is
/// taken to have a background colour. Pieces are named `stem_X_Y`.
std::vector<Sprite> cutSheet(Picture sheet, const std::string& stem);

/// Cuts a box from a frame, making the colour around it transparent unless the box is filled to its edges.
Picture cutFromFrame(const Picture& frame, const Box& box);

} // namespace triptych::games
