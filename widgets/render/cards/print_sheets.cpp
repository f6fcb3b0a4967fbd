#include "widgets/render/cards/print_sheets.h"

#include "core/cards/numbering.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include "widgets/render/cards/card_back.h"
#include "widgets/render/cards/symbols.h"

#include <QBuffer>
#include <QPainter>
#include <QPainterStateGuard>
#include <QPdfWriter>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

constexpr int kUnitsPerInch = 254;
constexpr double kUnitsPerMillimetre = 10;
/// Printers leave about this much of a page blank. The outer bleed may run into it, but no card.
constexpr double kMargin = 40;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

QSizeF parseCardSize(std::string_view typed) {
    std::string text = replaceAll(replaceAll(replaceAll(toLower(typed), " ", ""), "×", "x"), "mm", "");
    if (const auto* named = std::ranges::find(kCardSizes, text, &NamedCardSize::name); named != kCardSizes.end()) {
        return named->size;
    }
    const double unit = text.ends_with("in") ? 25.4 : 1;
    text = replaceAll(text, "in", "");
    const auto sides = mapped(split(text, 'x'), [&](auto side) { return unit * parseNumber(side).value_or(0); });
    if (sides.size() != 2 || std::ranges::min(sides) < kLeastCardSide || std::ranges::max(sides) > kMostCardSide) {
        const auto names = mapped(kCardSizes, [](const NamedCardSize& named) { return std::string(named.name); });
        throw Error(
            fmt::format("\"{}\" is no size of card: give a width and a height from {} to {} mm, such as 70x120, "
                        "or one of {}",
                        typed, kLeastCardSide, kMostCardSide, join(names, ", ")));
    }
    return {sides[0], sides[1]};
}

CardStyle SheetSettings::styleOf(const CardSet& set) const {
    CardStyle style = CardStyle::of(set);
    style.size = cardSize ? *cardSize * kUnitsPerMillimetre : style.size;
    style.bleed = bleed * kUnitsPerMillimetre;
    style.isLowInk = isLowInk;
    return style;
}

Sheets::Sheets(const CardSet& set, const PrintRun& run, const SheetSettings& settings)
    : set_(&set), settings_(settings), style_(settings.styleOf(set)), cards_(run.cards.size()),
      // A PDF gives its page in whole points, and the backs are mirrored about the middle of that.
      page_(QSizeF(paper().sizePoints()) * (kUnitsPerInch / 72.0)) {
    style_.hasRoundCorners = false;
    for (std::size_t place = 0; place < run.cards.size(); ++place) {
        const std::size_t card = run.cards[place];
        for (std::size_t side = 0; side < sideCount(set.cards.at(card)); side += settings.hasBacks ? 2 : 1) {
            pieces_.push_back({card, side, run.boosterSize == 0 ? 0 : (place / run.boosterSize) + 1});
        }
    }
    chooseGrid();
}

QPageSize Sheets::paper() const {
    return {settings_.usesLetterPaper ? QPageSize::Letter : QPageSize::A4};
}

void Sheets::chooseGrid() {
    const auto fitting = [&](double room, double side) {
        return static_cast<int>((room - (2 * kMargin) + (2 * style_.bleed)) / (side + (2 * style_.bleed)));
    };
    for (const bool isTurned : {false, true}) {
        const QSizeF room = isTurned ? page_.transposed() : page_;
        const int columns = fitting(room.width(), style_.size.width());
        const int rows = fitting(room.height(), style_.size.height());
        if (columns * rows > columns_ * rows_) {
            std::tie(columns_, rows_, isTurned_) = std::tuple(columns, rows, isTurned);
        }
    }
    if (perSheet() == 0) {
        throw Error(fmt::format("a card of {:g} × {:g} mm does not fit on {}",
                                style_.size.width() / kUnitsPerMillimetre, style_.size.height() / kUnitsPerMillimetre,
                                settings_.usesLetterPaper ? "US Letter" : "A4"));
    }
}

std::size_t Sheets::pageCount() const {
    return sheetCount() * (settings_.hasBacks ? 2 : 1);
}

std::string Sheets::describe() const {
    const std::size_t boosters = pieces_.empty() ? 0 : pieces_.back().booster;
    return fmt::format("{} on {}. Print at 100%, not \"fit to page\"{}.",
                       boosters == 0 ? counted(cards_, "card")
                                     : counted(boosters, "booster") + " of " + counted(cards_ / boosters, "card"),
                       counted(sheetCount(), "sheet"),
                       settings_.hasBacks ? ", on both sides, turned over the long edge" : "");
}

/// With the origin in the middle of the page, and the cards upright.
QRectF Sheets::placeOf(std::size_t cell) const {
    const QSizeF pitch = style_.size + (2 * QSizeF(style_.bleed, style_.bleed));
    const auto [row, column] = std::div(static_cast<int>(cell), columns_);
    QRectF place(QPointF(), style_.size);
    place.moveCenter({(column - ((columns_ - 1) / 2.0)) * pitch.width(), (row - ((rows_ - 1) / 2.0)) * pitch.height()});
    return place;
}

/// Each cut is marked in the margins. Where there is bleed, which may leave no margin, it is marked in that too.
void Sheets::paintCutMarks(QPainter& painter, std::size_t cells) const {
    const QRectF grid = placeOf(0) | placeOf(perSheet() - 1);
    const double bleed = style_.bleed;
    QList<QLineF> inMargins;
    QList<QLineF> inBleed;
    const auto mark = [](QList<QLineF>& lines, const QRectF& card, const QRectF& around, double from, double to) {
        for (const double x : {card.left(), card.right()}) {
            lines << QLineF(x, around.top() - from, x, around.top() - to)
                  << QLineF(x, around.bottom() + from, x, around.bottom() + to);
        }
        for (const double y : {card.top(), card.bottom()}) {
            lines << QLineF(around.left() - from, y, around.left() - to, y)
                  << QLineF(around.right() + from, y, around.right() + to, y);
        }
    };
    for (std::size_t cell = 0; cell < cells; ++cell) {
        mark(inMargins, placeOf(cell), grid, bleed + 10, bleed + 55);
        if (bleed >= 15) {
            mark(inBleed, placeOf(cell), placeOf(cell), 10, bleed);
        }
    }
    painter.setPen(QPen(Qt::white, 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(inBleed);
    painter.setPen(QPen(Qt::black, 1.2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(inMargins + inBleed);
}

/// Says where each booster ends, for sorting what is cut out.
void Sheets::paintBoosterLabel(QPainter& painter, std::span<const Piece> pieces) const {
    std::map<std::size_t, std::size_t> counts;
    for (const Piece& piece : pieces) {
        ++counts[piece.booster];
    }
    const auto parts =
        mapped(counts, [](const auto& count) { return fmt::format("{} of booster {}", count.second, count.first); });
    const QRectF first = placeOf(0);
    painter.setFont(cardFont(22));
    painter.setPen(Qt::darkGray);
    painter.drawText(QPointF(first.left() + 15, first.top() - style_.bleed - 12),
                     QString::fromStdString(join(parts, ", then ")));
}

void Sheets::paintPage(QPainter& painter, std::size_t page, const Job& job) const {
    const bool isBehind = isBack(page);
    const std::size_t first = (settings_.hasBacks ? page / 2 : page) * perSheet();
    const auto pieces = std::span(pieces_).subspan(first, std::min(perSheet(), pieces_.size() - first));
    const QPainterStateGuard guard(&painter);
    painter.translate(QRectF(QPointF(), page_).center() +
                      (isBehind ? settings_.backShift * kUnitsPerMillimetre : QPointF()));
    painter.rotate(isTurned_ ? (isBehind ? -90 : 90) : 0);
    for (std::size_t cell = 0; cell < pieces.size(); ++cell) {
        job.throwIfCancelled();
        const Card card = numbered(set_->cards[pieces[cell].card], pieces[cell].card);
        const std::size_t side = pieces[cell].side + (isBehind ? 1 : 0);
        QRectF place = placeOf(cell);
        place.moveLeft(isBehind ? -place.right() : place.left());
        side < sideCount(card) ? paintCard(painter, place, style_, card, side)
                               : paintCardBack(painter, place, style_, set_->title);
    }
    if (!isBehind) {
        paintCutMarks(painter, pieces.size());
        if (pieces.front().booster > 0) {
            paintBoosterLabel(painter, pieces);
        }
    }
}

QByteArray Sheets::formatPdf(const Job& job) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(QString::fromStdString(set_->title));
    writer.setCreator("Triptych");
    writer.setResolution(kUnitsPerInch);
    writer.setPageLayout({paper(), QPageLayout::Portrait, {}});
    QPainter painter(&writer);
    for (std::size_t page = 0; page < pageCount(); ++page) {
        job.progress(static_cast<double>(page) / static_cast<double>(pageCount()), "drawing cards");
        if (page > 0) {
            writer.newPage();
        }
        paintPage(painter, page, job);
    }
    painter.end();
    return buffer.data();
}

} // namespace triptych::cards
