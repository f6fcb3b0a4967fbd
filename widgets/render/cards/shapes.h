#pragma once

#include "core/cards/frame/frame.h"

#include <QPainterPath>

namespace triptych::cards {

/// `radius` rounds a box and trims the corners of a cut one.
QPainterPath outlineOf(FramePart::Shape shape, const QRectF& box, double radius);

} // namespace triptych::cards
