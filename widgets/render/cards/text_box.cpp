#include "widgets/render/cards/text_box.h"

#include "core/io/text.h"
#include "widgets/render/cards/symbols.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QRegularExpression>

#include <numeric>

namespace triptych::cards {
namespace {

/// Text is measured once at this size, and scaled.
constexpr double kEm = 100;
constexpr double kLineHeight = 1.24 * kEm;
constexpr double kParagraphGap = 0.36 * kEm;
constexpr double kSymbolSize = 0.94 * kEm;
constexpr double kSpace = 0.26 * kEm;
constexpr double kLargest = 31;
constexpr double kSmallest = 7;

struct Piece {
    QString text;
    bool isSymbol = false;
    bool isItalic = false;
    bool startsWord = false;
    double width = 0;
    QPointF at;
};

struct Paragraph {
    /// A loyalty cost, chapter numbers or a bullet, which hangs to the left.
    QString badge;
    bool isFlavor = false;
    std::vector<Piece> pieces;
    double top = 0;

    bool isMode() const { return badge == "•"; }
    double indent() const {
        return badge.isEmpty() ? 0
                               : kEm * (isMode() ? 0.8 : std::max(2.3, 0.34 * static_cast<double>(badge.size()) + 0.9));
    }
};

Paragraph parseParagraph(QString line, bool isFlavor) {
    static const QRegularExpression badge(R"(^(?:\[?([+−–-][0-9X]+|0)\]?: |([IV]+(?:, [IV]+)*) ?(?:—|–|--?) |(•) ?))");
    static const QRegularExpression piece(R"((\s*)(\{[^{}\s]+\}|[()]|[^\s{()]+|\{))");
    Paragraph paragraph{.isFlavor = isFlavor};
    if (const auto match = badge.match(line); match.hasMatch() && !isFlavor) {
        paragraph.badge = match.captured(match.lastCapturedIndex()).replace('-', u'−').replace(u'–', u'−');
        line = line.mid(match.capturedLength());
    }
    const QFontMetricsF upright(cardFont(kEm));
    const QFontMetricsF italic(cardFont(kEm, QFont::Normal, true));
    int depth = 0;
    for (const auto& match : piece.globalMatch(line)) {
        const QString text = match.captured(2);
        depth += text == "(" ? 1 : 0;
        Piece made{.text = text,
                   .isSymbol = text.size() > 2 && text.startsWith('{'),
                   .isItalic = isFlavor || depth > 0,
                   .startsWord = match.capturedLength(1) > 0};
        made.width =
            made.isSymbol ? kSymbolSize + 0.04 * kEm : (made.isItalic ? italic : upright).horizontalAdvance(text);
        paragraph.pieces.push_back(std::move(made));
        depth = std::max(0, depth - (text == ")" ? 1 : 0));
    }
    return paragraph;
}

/// Places every piece, breaking lines only at spaces, and returns the size used.
QSizeF layOut(std::vector<Paragraph>& paragraphs, double width) {
    double top = 0;
    double widest = 0;
    bool wasFlavor = paragraphs.front().isFlavor;
    for (Paragraph& paragraph : paragraphs) {
        const bool opensFlavor = paragraph.isFlavor && !std::exchange(wasFlavor, true);
        const bool isClose = top == 0 || paragraph.isMode() || paragraph.isFlavor;
        paragraph.top = top += opensFlavor ? 2 * kParagraphGap : (isClose ? 0 : kParagraphGap);
        double x = paragraph.indent();
        for (auto word = paragraph.pieces.begin(); word != paragraph.pieces.end();) {
            const auto end = std::find_if(std::next(word), paragraph.pieces.end(),
                                          [](const Piece& piece) { return piece.startsWord; });
            const double wordWidth =
                std::accumulate(word, end, 0.0, [](double sum, const Piece& piece) { return sum + piece.width; });
            if (x > paragraph.indent() && x + wordWidth > width) {
                x = paragraph.indent();
                top += kLineHeight;
            }
            for (; word != end; x += word++->width) {
                word->at = {x, top};
            }
            widest = std::max(widest, x);
            x += kSpace;
        }
        top += kLineHeight;
    }
    return {widest, top};
}

void paintParagraph(QPainter& painter, const Paragraph& paragraph, const QColor& accent) {
    const QColor ink(0x1f1b24);
    constexpr double kBaseline = 0.97 * kEm;
    if (paragraph.isMode()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(accent);
        painter.drawEllipse(QPointF(0.3 * kEm, paragraph.top + 0.66 * kEm), 0.14 * kEm, 0.14 * kEm);
    } else if (!paragraph.badge.isEmpty()) {
        const QRectF plate(0, paragraph.top + 0.06 * kEm, paragraph.indent() - 0.4 * kEm, 1.14 * kEm);
        painter.setPen(Qt::NoPen);
        painter.setBrush(accent);
        painter.drawRoundedRect(plate, 0.3 * kEm, 0.3 * kEm);
        painter.setPen(Qt::white);
        painter.setFont(cardFont(0.8 * kEm, QFont::Bold));
        painter.drawText(plate, Qt::AlignCenter | Qt::TextDontClip, paragraph.badge);
    }
    for (const Piece& piece : paragraph.pieces) {
        if (piece.isSymbol) {
            const QRectF box(piece.at + QPointF(0.02 * kEm, 0.17 * kEm), QSizeF(kSymbolSize, kSymbolSize));
            paintSymbol(painter, box, piece.text.mid(1, piece.text.size() - 2).toStdString());
        } else {
            painter.setPen(piece.isItalic ? QColor(0x4a4452) : ink);
            painter.setFont(cardFont(kEm, QFont::Normal, piece.isItalic));
            painter.drawText(piece.at + QPointF(0, kBaseline), piece.text);
        }
    }
}

} // namespace

void paintTextBox(QPainter& painter, const QRectF& area, const TextBox& box) {
    std::vector<Paragraph> paragraphs;
    for (const std::string* text : {&box.rules, &box.flavor}) {
        for (const std::string_view line : splitLines(*text)) {
            if (!trim(line).empty()) {
                paragraphs.push_back(parseParagraph(QString::fromUtf8(trim(line)), text == &box.flavor));
            }
        }
    }
    if (paragraphs.empty()) {
        return;
    }
    double scale = box.zoom * kLargest / kEm;
    QSizeF used = layOut(paragraphs, area.width() / scale);
    while ((used.height() * scale > area.height() || used.width() * scale > area.width()) && scale > kSmallest / kEm) {
        scale *= 0.97;
        used = layOut(paragraphs, area.width() / scale);
    }

    painter.save();
    painter.setClipRect(area.adjusted(-8, -8, 8, 8), Qt::IntersectClip);
    painter.translate(area.left(), area.top() + std::max(0.0, area.height() - used.height() * scale) * 0.42);
    painter.scale(scale, scale);
    for (const Paragraph& paragraph : paragraphs) {
        paintParagraph(painter, paragraph, box.accent);
    }
    if (const auto flavor = std::ranges::find_if(paragraphs, &Paragraph::isFlavor);
        flavor != paragraphs.end() && flavor != paragraphs.begin()) {
        painter.fillRect(QRectF(0, flavor->top - kParagraphGap, 3 * kEm, 0.05 * kEm), box.accent);
    }
    painter.restore();
}

} // namespace triptych::cards
