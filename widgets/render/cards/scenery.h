#pragma once

#include "widgets/render/cards/frame_colors.h"

#include <QRectF>

class QPainter;

namespace triptych::cards {

/// A landscape in the frame's colours, for a card that has no art yet. One seed always gives the same one.
void paintScenery(QPainter& painter, const QRectF& area, const FrameColors& colors, std::uint64_t seed);

} // namespace triptych::cards
