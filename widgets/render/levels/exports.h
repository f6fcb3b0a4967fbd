#pragma once

#include "core/levels/rating/explanation.h"
#include "widgets/render/levels/map_painter.h"

#include <filesystem>

namespace triptych::levels {

/// Saves atomically, in the format that the suffix names. Throws Error.
void saveImage(const QImage& image, const std::filesystem::path& file);

/// Draws a whole map with tiles `tilePixels` wide, or at its own size if that is zero. Throws Error if the picture
/// would be too large.
QImage renderWholeMap(MapPainter& painter, const Map& map, int tilePixels = 0);

/// The patches that excite each filter, side by side, with the filter's number over them.
QImage renderPatches(MapPainter& painter, const std::vector<std::vector<Patch>>& patches, int tilePixels);

} // namespace triptych::levels
