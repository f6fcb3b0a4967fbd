#pragma once

#include "widgets/render/cards/card_painter.h"

namespace triptych::cards {

/// The back that all cards of a set share: a triptych under a starburst, and the set's title. It is placed and sized as
/// a front is.
void paintCardBack(QPainter& painter, const QRectF& target, const CardStyle& style, const std::string& title);
QImage renderCardBack(const CardStyle& style, const std::string& title, int width);

} // namespace triptych::cards
