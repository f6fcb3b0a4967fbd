#pragma once

#include <QFont>
#include <QRectF>

#include <string_view>

class QPainter;

namespace triptych::cards {

/// The cards' type, with metrics that scale evenly, so that a card wraps alike on screen and on paper.
QFont cardFont(double size, QFont::Weight weight = QFont::Normal, bool isItalic = false);

/// Draws one symbol, given without its braces, in a square: mana of any kind, tap, energy, or a game's own.
void paintSymbol(QPainter& painter, const QRectF& box, std::string_view symbol);

} // namespace triptych::cards
