#pragma once

#include "core/levels/map/map.h"

#include <QSize>

namespace triptych::levels {

/// The most pixels that a thumbnail has. It is meant to be shown at half this size.
inline constexpr QSize kThumbnailSize{560, 160};

/// A small PNG of a map or, if that would be a blur, of the part round `focus`. Any thread may call this.
std::string renderThumbnail(const Map& map, Cell focus);

} // namespace triptych::levels
