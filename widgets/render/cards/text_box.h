#pragma once

#include "core/cards/frame/frame.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace triptych::cards {

/// Text that is measured once, fitted to a box, and painted. Symbols in braces are drawn.
class TextBox {
public:
    struct Inks {
        QColor text;
        /// Of badges, bullets and bands.
        QColor accent;
        bool isLowInk = false;
    };

    /// The part gives the font, and says whether this is one line or paragraphs. Those may have marks of emphasis,
    /// badges for loyalty costs and chapters, and reminders, which are in italics as `flavor` is.
    TextBox(const FramePart& part, const std::string& text, const std::string& flavor = {});

    /// Of the longest paragraph on one line, at this size.
    double naturalWidth(double size) const;
    /// Finds the largest size up to `largest` at which all of the text is within the room.
    double fit(const QSizeF& room, double largest);
    /// `area` has the size that was fitted to. Bands run across all of `plate`.
    void paint(QPainter& painter, const QRectF& area, const QRectF& plate, const Inks& inks,
               const FrameTemplate& frame) const;

private:
    struct Piece {
        QString text;
        std::uint8_t style = 0;
        bool isSymbol = false;
        bool followsSpace = false;
        bool startsWord = false;
        double width = 0;
        QPointF at;
    };
    struct Paragraph {
        /// A loyalty cost or chapter numbers, which hang to the left.
        QStringList badges;
        bool isMode = false;
        bool isFlavor = false;
        std::vector<Piece> pieces;
        double top = 0;
        double height = 0;
    };

    const QFont& fontOf(std::uint8_t style) const;
    void addParagraph(std::string_view line, bool isFlavor);
    QSizeF layOut(double width);
    double wrap(Paragraph& paragraph, double width) const;
    double fitWrapped(const QSizeF& room, double largest);
    void paintBadges(QPainter& painter, const Paragraph& paragraph, const Inks& inks) const;
    void paintWords(QPainter& painter, const Paragraph& paragraph, const Inks& inks, const FrameTemplate& frame) const;

    const FramePart* part_;
    bool isLine_;
    std::vector<Paragraph> paragraphs_;
    double space_ = 0;
    double badgeWidth_ = 0;
    double scale_ = 1;
    /// Below 1 for a line that is narrowed.
    double squeeze_ = 1;
    double height_ = 0;
};

} // namespace triptych::cards
