#include "widgets/cards/set/set_grid.h"

#include "core/cards/frame/frame.h"
#include "core/cards/numbering.h"
#include "widgets/cards/set/set_model.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/card_painter.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>

namespace triptych::cards {
namespace {

constexpr int kLeastWidth = 190;
constexpr int kPadding = 6;

} // namespace

SetGrid::SetGrid(const SetDocument& document, SetTable& table, QWidget* parent)
    : QAbstractScrollArea(parent), document_(&document), table_(&table) {
    setObjectName("setGrid");
    setAccessibleName(tr("The set as drawn cards"));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(30);

    const auto redrawAll = [this] {
        drawing_.cancel();
        for (const std::size_t place : pictures_.keys()) {
            pictures_[place]->card.reset();
        }
        viewport()->update();
    };
    const auto forgetAll = [this] {
        drawing_.cancel();
        pictures_.clear();
    };
    connect(&document, &SetDocument::detailsChanged, this, redrawAll);
    connect(&document, &SetDocument::detailsChanged, this, &SetGrid::layOut);
    connect(&document, &SetDocument::cardsMoved, this, forgetAll);
    connect(&document, &SetDocument::wasReset, this, forgetAll);
    connect(&document, &SetDocument::cardsChanged, this, &SetGrid::drawNext);
    connect(&table.cards(), &QAbstractItemModel::modelReset, this, &SetGrid::layOut);
    connect(table.selectionModel(), &QItemSelectionModel::selectionChanged, this, &SetGrid::showCurrent);
}

int SetGrid::across() const {
    return std::max(1, viewport()->width() / kLeastWidth);
}

QSize SetGrid::cell() const {
    const int width = std::max(viewport()->width() / across(), 4 * kPadding);
    const auto frame = frameOf(document_->set());
    return {width, qRound((width - (2 * kPadding)) * frame->height / frame->width) + (2 * kPadding)};
}

QRect SetGrid::boxOf(int row) const {
    const QPoint corner(row % across() * cell().width(),
                        (row / across() * cell().height()) - verticalScrollBar()->value());
    return QRect(corner, cell()).adjusted(kPadding, kPadding, -kPadding, -kPadding);
}

std::ranges::iota_view<int, int> SetGrid::rowsInView() const {
    const int top = verticalScrollBar()->value();
    const int end =
        std::min(((top + viewport()->height()) / cell().height() + 1) * across(), table_->cards().rowCount());
    return std::views::iota(std::min(top / cell().height() * across(), end), end);
}

void SetGrid::layOut() {
    const int lines = (table_->cards().rowCount() + across() - 1) / across();
    verticalScrollBar()->setRange(0, std::max(0, (lines * cell().height()) - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void SetGrid::showCurrent() {
    if (const int row = table_->currentIndex().row(); row >= 0 && isVisible()) {
        const QRect box = boxOf(row).adjusted(0, -kPadding, 0, kPadding);
        const int beyond = box.top() < 0 ? box.top() : std::max(0, box.bottom() - viewport()->height());
        verticalScrollBar()->setValue(verticalScrollBar()->value() + beyond);
    }
    viewport()->update();
}

void SetGrid::drawNext() {
    if (drawing_.isBusy() || !isVisible()) {
        return;
    }
    const int width = qRound(boxOf(0).width() * devicePixelRatioF());
    for (const int row : rowsInView()) {
        const std::size_t place = table_->cards().rows()[row];
        const FrozenCard& card = document_->frozenCards().at(place);
        const Picture* known = pictures_[place];
        if (known == nullptr || known->card != card || known->image.width() != width) {
            drawing_.run([style = CardStyle::of(document_->set()), card, place,
                          width](const Job&) { return renderCard(style, numbered(*card, place), 0, width); },
                         [this, row, place, card](QImage image) {
                             pictures_.insert(place, new Picture{card, std::move(image)});
                             const auto& rows = table_->cards().rows();
                             const bool isInPlace = row < std::ssize(rows) && rows[row] == place;
                             viewport()->update(isInPlace ? boxOf(row) : viewport()->rect());
                             drawNext();
                         });
            return;
        }
    }
}

void SetGrid::paintEvent(QPaintEvent* event) {
    const Theme theme = currentTheme();
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme.canvas);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    for (const int row : rowsInView()) {
        const QRect box = boxOf(row);
        const double radius = box.width() * 0.05;
        if (const Picture* picture = pictures_[table_->cards().rows()[row]]) {
            painter.drawImage(
                QRectF(box.topLeft(),
                       QSizeF(picture->image.size()).scaled(box.size() + QSize(0, 1), Qt::KeepAspectRatio)),
                picture->image);
        } else {
            painter.setPen(theme.border);
            painter.drawRoundedRect(box, radius, radius);
        }
        if (table_->selectionModel()->isSelected(table_->cards().index(row, 0))) {
            painter.setPen(QPen(theme.accent, 2.5));
            painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), radius + 3, radius + 3);
        }
    }
    drawNext();
}

void SetGrid::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void SetGrid::showEvent(QShowEvent* /*event*/) {
    QTimer::singleShot(0, this, &SetGrid::showCurrent); // Once it has its width.
}

void SetGrid::choose(int row, Qt::KeyboardModifiers modifiers) {
    const SetModel& cards = table_->cards();
    if (row < 0 || row >= cards.rowCount()) {
        return;
    }
    anchor_ = modifiers.testFlag(Qt::ShiftModifier) ? std::min(anchor_, cards.rowCount() - 1) : row;
    const auto how =
        modifiers.testFlag(Qt::ControlModifier) ? QItemSelectionModel::Toggle : QItemSelectionModel::ClearAndSelect;
    table_->selectionModel()->setCurrentIndex(cards.index(row, 0), QItemSelectionModel::NoUpdate);
    table_->selectionModel()->select({cards.index(std::min(anchor_, row), 0), cards.index(std::max(anchor_, row), 0)},
                                     how | QItemSelectionModel::Rows);
}

void SetGrid::mousePressEvent(QMouseEvent* event) {
    for (const int row : rowsInView()) {
        const bool opensMenuOnSelection =
            event->button() == Qt::RightButton && table_->selectionModel()->isSelected(table_->cards().index(row, 0));
        if (boxOf(row).contains(event->pos()) && !opensMenuOnSelection) {
            choose(row, event->modifiers());
            return;
        }
    }
}

void SetGrid::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    Q_EMIT activated();
}

void SetGrid::keyPressEvent(QKeyEvent* event) {
    const std::map<int, int> steps{
        {Qt::Key_Left, -1}, {Qt::Key_Right, 1}, {Qt::Key_Up, -across()}, {Qt::Key_Down, across()}};
    if (const auto step = steps.find(event->key()); step != steps.end()) {
        choose(table_->currentIndex().row() + step->second, event->modifiers() & Qt::ShiftModifier);
    } else if (event->matches(QKeySequence::SelectAll)) {
        table_->selectAll();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        Q_EMIT activated();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace triptych::cards
