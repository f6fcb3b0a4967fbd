#pragma once

#include <QRectF>

#include <string>

class QPainter;

namespace triptych::cards {

/// The back that all cards of a set share: a triptych under a starburst, and the set's title.
void paintCardBack(QPainter& painter, const QRectF& target, const std::string& title);

} // namespace triptych::cards
