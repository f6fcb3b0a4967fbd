#include "widgets/render/cards/text_box.h"

#include "core/cards/emphasis.h"
#include "core/io/text.h"
#include "widgets/render/cards/pictures.h"
#include "widgets/render/cards/symbols.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QPainter>
#include <QRegularExpression>

namespace triptych::cards {
namespace {

/// Text is measured once at this size, and scaled, since fonts come in whole pixel sizes.
constexpr double kEm = 100;
constexpr double kLeading = 1.2 * kEm;
constexpr double kTightLeading = 1.04 * kEm;
constexpr double kParagraphGap = 0.36 * kEm;
constexpr double kSymbolSize = 0.94 * kEm;
constexpr double kSymbolWidth = kEm;
constexpr double kBadgeStep = 1.26 * kEm;
constexpr double kNarrowest = 0.86;

/// Quotation marks curl away from the word that they touch.
QString withCurledQuotes(QString text) {
    for (qsizetype at = 0; at < text.size(); ++at) {
        const bool opens = at == 0 || text[at - 1].isSpace() || QStringView(u"([“‘").contains(text[at - 1]) ||
                           (text[at - 1] == u'—' && at + 1 < text.size() && text[at + 1].isLetter());
        if (text[at] == '"' || text[at] == '\'') {
            text[at] = text[at] == '"' ? (opens ? u'“' : u'”') : (opens ? u'‘' : u'’');
        }
    }
    return text;
}

/// A style for each UTF-16 unit.
std::vector<std::uint8_t> stylesOfUnits(const StyledText& text) {
    std::vector<std::uint8_t> styles;
    for (std::size_t at = 0; at < text.plain.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text.plain[at]);
        styles.insert(styles.end(), byte >= 0xf0 ? 2 : ((byte & 0xc0U) == 0x80 ? 0 : 1), text.styles[at]);
    }
    return styles;
}

} // namespace

TextBox::TextBox(const FramePart& part, const std::string& text, const std::string& flavor)
    : part_(&part), isLine_(part.kind != FramePart::Kind::Paragraphs) {
    space_ = QFontMetricsF(fontOf(part.isBold ? StyledText::Bold : 0)).horizontalAdvance(' ');
    const std::string own = isLine_ ? replaceAll(text, "\n", " ") : text;
    for (const std::string* words : {&own, &flavor}) {
        for (const std::string_view line : splitLines(*words)) {
            if (!trim(line).empty()) {
                addParagraph(trim(line), words == &flavor);
            }
        }
    }
}

const QFont& TextBox::fontOf(std::uint8_t style) const {
    thread_local std::map<std::pair<std::string, std::uint8_t>, QFont> fonts;
    const auto [found, isNew] = fonts.try_emplace({part_->font, style});
    if (isNew) {
        found->second = cardFont(kEm, (style & StyledText::Bold) != 0 ? QFont::Bold : QFont::Normal,
                                 (style & StyledText::Italic) != 0);
        if (const QString family = QString::fromStdString(part_->font);
            !family.isEmpty() && QFontDatabase::hasFamily(family)) {
            found->second.setFamily(family);
        }
    }
    return found->second;
}

void TextBox::addParagraph(std::string_view line, bool isFlavor) {
    static const QRegularExpression badge(
        R"(^(?:\[?([+−–-][0-9X]{1,3}|0)\]?: |([IVX]{1,4}(?:, [IVX]{1,4})*) ?(?:—|–|--?) |(•) ?))");
    // Chinese and Japanese break between any two characters.
    static const QRegularExpression piece(
        R"((\s*)(?:(\{[^{}\s]+\})|([\x{3040}-\x{9fff}])|[()]|[^\s{()\x{3040}-\x{9fff}]+|\{))");
    const StyledText styled =
        isLine_ ? StyledText{std::string(line), std::vector<std::uint8_t>(line.size())} : parseMarks(line);
    const QString text = withCurledQuotes(QString::fromStdString(styled.plain));
    std::vector<std::uint8_t> styles = stylesOfUnits(styled);
    styles.resize(text.size());

    Paragraph& paragraph = paragraphs_.emplace_back(Paragraph{.isFlavor = isFlavor});
    const auto opening = isLine_ || isFlavor ? QRegularExpressionMatch() : badge.match(text);
    paragraph.isMode = opening.hasCaptured(3);
    if (opening.hasMatch() && !paragraph.isMode) {
        paragraph.badges =
            opening.captured(opening.lastCapturedIndex()).replace('-', u'−').replace(u'–', u'−').split(", ");
        badgeWidth_ = 2.3 * kEm;
    }
    int depth = 0;
    for (const auto& match : piece.globalMatch(text, opening.capturedLength())) {
        const qsizetype first = match.capturedEnd(1);
        // "(2)" is a cost, and no reminder.
        depth += text[first] == '(' && !isLine_ && (depth > 0 || text.indexOf(')', first) - first > 4) ? 1 : 0;
        for (qsizetype start = first, end = first; start < match.capturedEnd(); start = end) {
            while (end < match.capturedEnd() && (styles[end] == styles[start] || match.hasCaptured(2))) {
                ++end;
            }
            Piece made{.text = text.mid(start, end - start), .style = styles[start], .isSymbol = match.hasCaptured(2)};
            // Within italics, emphasis is upright.
            made.style ^= isFlavor || part_->isItalic ? StyledText::Italic : 0;
            made.style |= (depth > 0 ? StyledText::Italic : 0) | (part_->isBold ? StyledText::Bold : 0);
            made.followsSpace = start == first && match.capturedLength(1) > 0;
            made.startsWord = made.followsSpace || match.hasCaptured(3);
            made.width = made.isSymbol ? kSymbolWidth : QFontMetricsF(fontOf(made.style)).horizontalAdvance(made.text);
            paragraph.pieces.push_back(std::move(made));
        }
        depth = std::max(0, depth - (text[first] == ')' ? 1 : 0));
    }
}

double TextBox::naturalWidth(double size) const {
    double widest = 0;
    for (const Paragraph& paragraph : paragraphs_) {
        double width = 0;
        for (const Piece& piece : paragraph.pieces) {
            width += piece.width + (piece.followsSpace ? space_ : 0);
        }
        widest = std::max(widest, width);
    }
    return widest * size / kEm;
}

/// Places the pieces from the paragraph's own top, and returns the width that it needs.
double TextBox::wrap(Paragraph& paragraph, double width) const {
    const double leading = isLine_ ? kTightLeading : kLeading;
    const double indent = paragraph.isMode ? 0.8 * kEm : (paragraph.badges.isEmpty() ? 0 : badgeWidth_);
    const double share = indent > 0 ? 0 : static_cast<int>(part_->align) / 2.0;
    double widest = 0;
    double top = 0;
    const auto last = paragraph.pieces.end();
    for (auto start = paragraph.pieces.begin(); start != last; top += leading) {
        double x = indent;
        auto end = start;
        while (end != last) {
            const auto next = std::find_if(std::next(end), last, [](const Piece& piece) { return piece.startsWord; });
            double reach = x + (end != start && end->followsSpace ? space_ : 0);
            for (auto piece = end; piece != next; reach += piece++->width) {
                piece->at = {reach, top};
            }
            if (end != start && reach > width + 0.01) {
                break;
            }
            x = reach;
            end = next;
        }
        widest = std::max(widest, x);
        for (; start != end; ++start) {
            start->at.rx() += share * (width - x);
        }
    }
    paragraph.height = std::max(top, kBadgeStep * static_cast<double>(paragraph.badges.size()));
    for (Piece& piece : paragraph.pieces) {
        piece.at.ry() += (paragraph.height - top) / 2;
    }
    return widest;
}

QSizeF TextBox::layOut(double width) {
    const double gap = part_->rows == FramePart::Rows::Plain ? kParagraphGap : 1.6 * kParagraphGap;
    double widest = 0;
    height_ = 0;
    bool wasFlavor = false;
    for (Paragraph& paragraph : paragraphs_) {
        if (height_ > 0 && !paragraph.isMode && !wasFlavor) {
            height_ += paragraph.isFlavor ? 2 * kParagraphGap : gap;
        }
        wasFlavor = paragraph.isFlavor;
        paragraph.top = height_;
        widest = std::max(widest, wrap(paragraph, width));
        height_ += paragraph.height;
    }
    return {widest, height_};
}

double TextBox::fitWrapped(const QSizeF& room, double largest) {
    const auto fits = [&](double size) {
        scale_ = size / kEm;
        const QSizeF used = layOut(room.width() / scale_) * scale_;
        return used.height() <= room.height() && used.width() <= room.width() + 0.01;
    };
    if (fits(largest)) {
        return largest;
    }
    double small = largest / 64;
    for (int step = 0; step < 9; ++step) {
        const double middle = std::sqrt(small * largest);
        (fits(middle) ? small : largest) = middle;
    }
    fits(small);
    return small;
}

double TextBox::fit(const QSizeF& room, double largest) {
    squeeze_ = 1;
    if (!isLine_) {
        return fitWrapped(room, largest);
    }
    largest = std::min(largest, room.height() * kEm / kTightLeading);
    const double share = room.width() / std::max(naturalWidth(largest), 0.01);
    const bool hasLetters = !paragraphs_.empty() && !std::ranges::all_of(paragraphs_[0].pieces, &Piece::isSymbol);
    const double squeeze = std::clamp(share, hasLetters ? kNarrowest : 1, 1.0);
    const double size = largest * std::min(1.0, share / squeeze);
    if (size < 0.75 * largest) { // Two lines may be larger than one.
        if (const double wrapped = fitWrapped({room.width(), 0.9 * room.height()}, largest); wrapped > size) {
            return wrapped;
        }
    }
    squeeze_ = squeeze;
    scale_ = size / kEm;
    layOut(room.width() / (scale_ * squeeze_));
    return size;
}

void TextBox::paintBadges(QPainter& painter, const Paragraph& paragraph, const Inks& inks) const {
    if (paragraph.isMode) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(inks.accent);
        painter.drawEllipse(QPointF(0.3 * kEm, 0.62 * kEm), 0.14 * kEm, 0.14 * kEm);
    }
    const double radius = (part_->rows == FramePart::Rows::Timeline ? 0.56 : 0.28) * kEm;
    QRectF plate(0, (paragraph.height - kBadgeStep * static_cast<double>(paragraph.badges.size())) / 2 + 0.07 * kEm,
                 badgeWidth_ - 0.45 * kEm, 1.12 * kEm);
    for (const QString& badge : paragraph.badges) {
        painter.setPen(QPen(inks.accent, 0.06 * kEm));
        painter.setBrush(inks.isLowInk ? Qt::white : inks.accent);
        painter.drawRoundedRect(plate, radius, radius);
        painter.setPen(inks.isLowInk ? inks.text : Qt::white);
        painter.setFont(cardFont((badge.size() > 3 ? 0.62 : 0.82) * kEm, QFont::Bold));
        painter.drawText(plate, Qt::AlignCenter | Qt::TextDontClip, badge);
        plate.translate(0, kBadgeStep);
    }
}

void TextBox::paintWords(QPainter& painter, const Paragraph& paragraph, const Inks& inks,
                         const FrameTemplate& frame) const {
    const double middle = (isLine_ ? kTightLeading : kLeading) / 2;
    painter.setPen(inks.text);
    for (auto piece = paragraph.pieces.begin(); piece != paragraph.pieces.end();) {
        const Piece& first = *piece++;
        if (first.isSymbol) {
            const QRectF box(first.at + QPointF(kSymbolWidth - kSymbolSize, 2 * middle - kSymbolSize) / 2,
                             QSizeF(kSymbolSize, kSymbolSize));
            const std::string name = first.text.mid(1, first.text.size() - 2).toStdString();
            const std::string* picture = pictureNamed(frame, name);
            picture = picture != nullptr ? picture : stockSymbol(toLower(name));
            picture != nullptr ? paintPicture(painter, box, *picture, inks.text) : paintSymbol(painter, box, name);
            continue;
        }
        QString run = first.text;
        for (; piece != paragraph.pieces.end() && !piece->isSymbol && piece->style == first.style &&
               piece->at.y() == first.at.y();
             ++piece) {
            run += (piece->followsSpace ? " " : "") + piece->text;
        }
        painter.setFont(fontOf(first.style));
        painter.drawText(first.at + QPointF(0, middle + 0.35 * kEm), run);
    }
}

void TextBox::paint(QPainter& painter, const QRectF& area, const QRectF& plate, const Inks& inks,
                    const FrameTemplate& frame) const {
    const QTransform toCard(scale_ * squeeze_, 0, 0, scale_, area.left(), area.top());
    const QRectF whole = toCard.inverted().mapRect(plate);
    const double spare = std::max(0.0, area.height() / scale_ - height_);
    // Rows share the spare room out. Plain text stands together, a little above the middle.
    const bool hasRows = part_->rows != FramePart::Rows::Plain;
    const auto startsRow = [&](const Paragraph& paragraph) {
        const bool goesOn = paragraph.isMode ||
                            (paragraph.isFlavor && &paragraph != paragraphs_.data() && std::prev(&paragraph)->isFlavor);
        return &paragraph == paragraphs_.data() || !goesOn;
    };
    const double share = hasRows ? spare / std::max<double>(1, std::ranges::count_if(paragraphs_, startsRow)) : 0;
    std::vector<double> tops;
    std::vector<double> borders;
    std::vector<double> badges;
    double shift = hasRows ? -share / 2 : spare * (isLine_ ? 0.5 : 0.42);
    for (const Paragraph& paragraph : paragraphs_) {
        shift += startsRow(paragraph) ? share : 0;
        tops.push_back(paragraph.top + shift);
        if (startsRow(paragraph)) {
            borders.push_back(tops.back() - share / 2 - 0.8 * kParagraphGap);
        }
        if (!paragraph.badges.isEmpty()) {
            badges.push_back(tops.back() + paragraph.height / 2);
        }
    }
    borders.push_back(whole.bottom());

    painter.save();
    painter.setTransform(toCard, true);
    QColor tint = inks.accent;
    tint.setAlphaF(0.12F);
    for (std::size_t row = 1; part_->rows == FramePart::Rows::Bands && row + 1 < borders.size(); ++row) {
        const double height = inks.isLowInk ? 0.04 * kEm : (row % 2 == 1 ? borders[row + 1] - borders[row] : 0);
        painter.fillRect(QRectF(whole.left(), borders[row], whole.width(), height), inks.isLowInk ? inks.accent : tint);
    }
    if (part_->rows == FramePart::Rows::Timeline && !badges.empty()) {
        painter.fillRect(
            QRectF(badgeWidth_ / 2 - 0.28 * kEm, badges.front(), 0.11 * kEm, badges.back() - badges.front()),
            inks.accent);
    }
    for (std::size_t index = 0; index < paragraphs_.size(); ++index) {
        const Paragraph& paragraph = paragraphs_[index];
        painter.translate(0, tops[index]);
        if (paragraph.isFlavor && index > 0 && startsRow(paragraph) && !hasRows) {
            const double left = static_cast<int>(part_->align) / 2.0 * (area.width() / scale_ - 3 * kEm);
            painter.fillRect(QRectF(left, -kParagraphGap, 3 * kEm, 0.05 * kEm), inks.accent);
        }
        paintBadges(painter, paragraph, inks);
        paintWords(painter, paragraph, inks, frame);
        painter.translate(0, -tops[index]);
    }
    painter.restore();
}

} // namespace triptych::cards
