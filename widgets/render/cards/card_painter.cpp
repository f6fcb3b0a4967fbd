#include "widgets/render/cards/card_painter.h"

#include "core/cards/printed_text.h"
#include "core/cards/rules_text.h"
#include "core/common/random.h"
#include "core/io/text.h"
#include "widgets/render/cards/frame_colors.h"
#include "widgets/render/cards/scenery.h"
#include "widgets/render/cards/symbols.h"
#include "widgets/render/cards/text_box.h"

#include <QPainter>
#include <QPainterPath>

#include <ranges>

namespace triptych::cards {
namespace {

constexpr double kMargin = 30;
constexpr double kWidth = kCardSize.width() - 2 * kMargin;
constexpr double kArtTop = 96;
constexpr double kTypeHeight = 58;

/// Type is drawn at this size and scaled, since fonts come in whole pixel sizes.
constexpr double kEm = 100;

double naturalWidth(const QString& line, double size, QFont::Weight weight) {
    return QFontMetricsF(cardFont(kEm, weight)).horizontalAdvance(line) * size / kEm;
}

/// One line, narrowed and then shrunk to fit.
void paintLine(QPainter& painter, const QRectF& area, const std::string& text, double size, QFont::Weight weight,
               const QColor& color, Qt::Alignment alignment = Qt::AlignLeft) {
    const QString line = QString::fromStdString(text).simplified();
    const double natural = naturalWidth(line, size, weight);
    const double squeeze = std::min(1.0, area.width() / std::max(natural, 1.0));
    const double shrink = std::min(1.0, squeeze / 0.86);
    const double slack = area.width() - natural * squeeze;
    painter.save();
    painter.translate(area.left() + (alignment == Qt::AlignLeft ? 0 : slack / (alignment == Qt::AlignRight ? 1 : 2)),
                      area.center().y() + 0.35 * size * shrink);
    painter.scale(squeeze * size / kEm, shrink * size / kEm);
    painter.setFont(cardFont(kEm, weight));
    painter.setPen(color);
    painter.drawText(QPointF(), line);
    painter.restore();
}

/// A name that one line would make too small is broken at the space nearest its middle.
void paintName(QPainter& painter, const QRectF& area, const std::string& name, double size, const QColor& color) {
    constexpr double kSmaller = 0.68;
    const std::size_t middle = name.size() / 2;
    const std::size_t before = name.rfind(' ', middle);
    const std::size_t after = name.find(' ', middle);
    const std::size_t space = before != std::string::npos && middle - before < after - middle ? before : after;
    if (space == std::string::npos ||
        naturalWidth(QString::fromStdString(name), size * kSmaller * 0.86, QFont::Bold) <= area.width()) {
        paintLine(painter, area, name, size, QFont::Bold, color);
        return;
    }
    const QRectF upper(area.left(), area.center().y() - (size * 0.72), area.width(), size * 0.72);
    paintLine(painter, upper, name.substr(0, space), size * kSmaller, QFont::Bold, color);
    paintLine(painter, upper.translated(0, upper.height()), name.substr(space), size * kSmaller, QFont::Bold, color);
}

/// The arched window of a triptych's panel.
QPainterPath arch(const QRectF& area) {
    constexpr double kRise = 74;
    QPainterPath path(area.bottomLeft());
    path.lineTo(area.left(), area.top() + kRise);
    path.cubicTo(area.topLeft() + QPointF(0, 18), area.topLeft() + QPointF(120, 0), {area.center().x(), area.top()});
    path.cubicTo(area.topRight() + QPointF(-120, 0), area.topRight() + QPointF(0, 18),
                 {area.right(), area.top() + kRise});
    path.lineTo(area.bottomRight());
    path.closeSubpath();
    return path;
}

class SidePainter {
public:
    SidePainter(QPainter& painter, const CardStyle& style, const Card& card, std::size_t side)
        : painter_(painter), style_(style), card_(card), side_(side), face_(card.faces.at(side)),
          text_(printedTextOf(*style.schema, face_, style.keywords)), colors_(frameColorsOf(*style.schema, face_)) {
        if (style.isLowInk) {
            colors_.trim = colors_.left;
            colors_.paper = Qt::white;
        }
    }

    void paint() {
        const bool hasParts = card_.faces.size() > 1 && sideCount(card_) == 1;
        // Wordy cards give up some of their art.
        const std::size_t letters =
            text_.rules.size() + face_[key::kFlavor].size() + 40 * splitLines(text_.rules).size();
        const double artBottom =
            height() / kCardSize.height() * (style_.isThumbnail ? 230 : (hasParts ? 300 : (letters > 420 ? 380 : 470)));
        paintBody();
        paintHeading(QRectF(kMargin + 4, 26, kWidth - 8, 62), text_, 40 * zoom(), lettering());
        paintArt(QRectF(QPointF(kMargin, kArtTop), QPointF(kMargin + kWidth, artBottom)));
        paintTypeLine(QRectF(kMargin + 4, artBottom, kWidth - 8, kTypeHeight));

        const QRectF paper(QPointF(kMargin, artBottom + kTypeHeight), QPointF(kMargin + kWidth, paperBottom()));
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colors_.paper);
        painter_.drawRoundedRect(paper, 14, 14);
        QRectF own = paper.adjusted(22, 14, -22, text_.stats.empty() ? -14 : -32);
        if (hasParts) {
            paintOtherParts(own);
        }
        paintTextBox(
            painter_, own,
            {text_.rules, withNameInPlace(face_[key::kFlavor], face_), colors_.left, style_.isThumbnail ? 1.6 : 1});
        paintFooter(paintStats());
    }

private:
    double height() const { return kCardSize.width() * style_.size.height() / style_.size.width(); }
    double paperBottom() const { return height() - 62; }
    QColor lettering() const { return style_.isLowInk ? Qt::black : Qt::white; }
    double zoom() const { return style_.isThumbnail ? 1.25 : 1; }

    void paintBody() {
        QLinearGradient across(150, 0, 480, 0);
        across.setColorAt(0, colors_.left);
        across.setColorAt(1, colors_.right);
        const QRectF whole(0, 0, kCardSize.width(), height());
        const double bleed = style_.bleed * kCardSize.width() / style_.size.width();
        const double corner = style_.hasRoundCorners && bleed == 0 ? 30 : 0;
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(style_.isLowInk ? QBrush(Qt::white) : across);
        painter_.drawRoundedRect(whole.adjusted(-bleed, -bleed, bleed, bleed), corner, corner);
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(mixed(colors_.left, colors_.trim, 0.45), 2));
        painter_.drawRoundedRect(whole.adjusted(14, 14, -14, -14), 19, 19);
    }

    void paintHeading(QRectF area, const PrintedText& text, double size, const QColor& color) {
        const double symbolSize =
            std::min(size * 1.05, 280.0 / static_cast<double>(std::max<std::size_t>(text.cost.size(), 1)));
        for (const std::string& symbol : std::views::reverse(text.cost)) {
            paintSymbol(painter_,
                        {area.right() - symbolSize, area.center().y() - symbolSize / 2, symbolSize, symbolSize},
                        symbol);
            area.setRight(area.right() - symbolSize - 3);
        }
        paintName(painter_, area.adjusted(0, 0, -8, 0), text.name, size, color);
    }

    void paintArt(const QRectF& area) {
        const QPainterPath window = arch(area);
        painter_.save();
        painter_.setClipPath(window, Qt::IntersectClip);
        painter_.setOpacity(style_.isLowInk ? 0.3 : 1);
        if (const QImage art = QImage::fromData(QByteArrayView(face_.art)); !art.isNull()) {
            QRectF shown(QPointF(), area.size().scaled(art.size(), Qt::KeepAspectRatio));
            shown.moveCenter(QRectF(art.rect()).center());
            // The painter's own scaling is too coarse for a large photograph in a small preview.
            const QSize pixels =
                painter_.deviceTransform().mapRect(area).size().toSize().boundedTo(shown.size().toSize());
            painter_.drawImage(
                area, art.copy(shown.toRect()).scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        } else {
            paintScenery(painter_, area, colors_, stableHash(text_.name));
        }
        painter_.restore();
        painter_.strokePath(window, QPen(colors_.trim, 4, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    }

    void paintTypeLine(const QRectF& area) {
        paintLine(painter_, area.adjusted(0, 1, -46, 0), text_.typeLine, 29 * zoom(), QFont::DemiBold, lettering());
        if (const std::string& rarity = face_[key::kRarity]; !rarity.empty()) {
            const QRectF gem(area.right() - 32, area.center().y() - 15, 32, 32);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(rarityColor(rarity));
            painter_.drawRoundedRect(gem, 9, 9);
            paintLine(painter_, gem, toUpper(rarity.substr(0, 1)), 22, QFont::Bold, QColor(0x25202c), Qt::AlignHCenter);
        }
    }

    /// The other half of a split card, or an adventure, above the card's own text.
    void paintOtherParts(QRectF& area) {
        const double height = area.height() / static_cast<double>(card_.faces.size()) + 24;
        for (const Face& part : std::span(card_.faces).subspan(1)) {
            const PrintedText text = printedTextOf(*style_.schema, part, style_.keywords);
            const FrameColors colors = frameColorsOf(*style_.schema, part);
            const QRectF plate(area.left() - 10, area.top(), area.width() + 20, height);
            painter_.setPen(QPen(colors.left, 2));
            painter_.setBrush(mixed(colors.paper, colors.sky, 0.3));
            painter_.drawRoundedRect(plate, 10, 10);
            paintHeading({area.left(), plate.top() + 6, area.width(), 38}, text, 28, colors.left.darker(130));
            paintLine(painter_, {area.left(), plate.top() + 42, area.width(), 26},
                      text.typeLine + "  " + join(text.stats, "  "), 21, QFont::DemiBold, colors.left);
            paintTextBox(painter_, plate.adjusted(10, 72, -10, -6), {text.rules, "", colors.left});
            area.setTop(plate.bottom() + 8);
        }
    }

    /// Returns the left edge of the plates.
    double paintStats() {
        double right = kMargin + kWidth + 4;
        for (const std::string& stat : std::views::reverse(text_.stats)) {
            const bool isLabelled = stat.size() > 7;
            const double width = isLabelled ? std::min(170.0, 440.0 / static_cast<double>(text_.stats.size()))
                                            : (stat.size() > 2 ? 128 : 84);
            const QRectF plate(right - width, paperBottom() - 28, width, 64);
            painter_.setPen(QPen(colors_.trim, 4));
            painter_.setBrush(style_.isLowInk ? Qt::white : colors_.right.darker(135));
            painter_.drawRoundedRect(plate, 20, 20);
            paintLine(painter_, plate.adjusted(12, 0, -12, 0), stat, isLabelled ? 27 : 41, QFont::Bold, lettering(),
                      Qt::AlignHCenter);
            right -= width + 10;
        }
        return right;
    }

    void paintFooter(double right) {
        std::vector<std::string> parts{style_.setCode, face_[key::kNumber],
                                       face_[key::kArtist].empty() ? "" : "Art: " + face_[key::kArtist]};
        if (sideCount(card_) > 1) {
            const std::string& other = card_.faces[side_ == 0 ? 1 : 0][key::kName];
            parts.push_back((side_ == 0 ? "Back" : "Front") + (other.empty() ? "" : ": " + other));
        }
        std::erase(parts, "");
        paintLine(painter_, QRectF(QPointF(kMargin + 6, paperBottom() + 6), QPointF(right - 6, paperBottom() + 42)),
                  join(parts, " · "), 19, QFont::Medium, colors_.trim);
    }

    QPainter& painter_;
    const CardStyle& style_;
    const Card& card_;
    std::size_t side_;
    const Face& face_;
    PrintedText text_;
    FrameColors colors_;
};

} // namespace

std::size_t sideCount(const Card& card) {
    return sharesOneSide(card) ? 1 : card.faces.size();
}

void paintCard(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(target.topLeft());
    painter.scale(target.width() / kCardSize.width(),
                  target.height() / kCardSize.width() * style.size.width() / style.size.height());
    SidePainter(painter, style, card, side).paint();
    painter.restore();
}

QImage renderCard(const CardStyle& style, const Card& card, std::size_t side, int width) {
    const double scale = width / style.size.width();
    const int bleed = qRound(style.bleed * scale);
    const QRect cut(QPoint(bleed, bleed), (style.size * scale).toSize());
    QImage image(cut.size() + 2 * QSize(bleed, bleed), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paintCard(painter, cut, style, card, side);
    return image;
}

} // namespace triptych::cards
