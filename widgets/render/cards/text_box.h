#pragma once

#include <QColor>
#include <QRectF>

#include <string>

class QPainter;

namespace triptych::cards {

struct TextBox {
    std::string rules;
    std::string flavor;
    /// Of the badges for loyalty costs and chapters.
    QColor accent;
    /// How much larger than usual the text may get.
    double zoom = 1;
};

/// Sets the text at the largest size that fits, with symbols drawn, and reminder and flavour text in italics.
void paintTextBox(QPainter& painter, const QRectF& area, const TextBox& box);

} // namespace triptych::cards
