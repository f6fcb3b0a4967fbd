#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

class QPainter;

namespace triptych::levels {

/// How a line of text looks.
struct Lettering {
    QColor colour;
    int pixels = 13;
    QFont::Weight weight = QFont::Normal;
    Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignVCenter;
};

/// Draws one line, shortened to fit.
void drawLine(QPainter& painter, const QRectF& box, const QString& text, const Lettering& lettering);

/// A pill is a word or two on a rounded patch.
QSizeF sizeOfPill(QFont font, const QString& text);
QRectF drawPill(QPainter& painter, QPointF corner, const QString& text, const QColor& ink, const QColor& patch);

} // namespace triptych::levels
