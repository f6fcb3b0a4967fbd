#include "widgets/cards/controls/card_grid.h"

#include "core/cards/formats/plain_text_format.h"
#include "core/common/views.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace triptych::cards {
namespace {

constexpr int kPadding = 5;

} // namespace

class CardGrid::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(CardGrid* grid) : QStyledItemDelegate(grid), grid_(grid), tick_(icon("check", Qt::white)) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return grid_->gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme theme = currentTheme();
        const QRectF area = option.rect.adjusted(kPadding, kPadding, -kPadding, -kPadding);
        const QVariant check = index.data(Qt::CheckStateRole);
        const bool isLeftOut = check.isValid() && check == Qt::Unchecked;
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        if (option.state.testFlag(QStyle::State_Selected)) {
            const double radius = area.width() * 0.05 + 3;
            painter->setPen(QPen(theme.accent, 2.5));
            painter->drawRoundedRect(area.adjusted(-3, -3, 3, 3), radius, radius);
        }
        painter->setOpacity(isLeftOut || grid_->isFaded() ? 0.35 : 1);
        const QImage& picture = grid_->picture(index.row());
        painter->drawImage(QRectF(area.topLeft(), QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio)),
                           picture);
        if (check.isValid() && !isLeftOut) {
            const QRect badge(area.topRight().toPoint() + QPoint(-42, area.height() * 0.14), QSize(24, 24));
            painter->setPen(QPen(Qt::white, 1.5));
            painter->setBrush(theme.accent.darker(theme.isDark ? 150 : 100));
            painter->drawEllipse(badge);
            tick_.paint(painter, badge.adjusted(4, 4, -4, -4));
        }
        painter->restore();
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& /*option*/,
                     const QModelIndex& index) override {
        const QVariant check = index.data(Qt::CheckStateRole);
        const bool isSpace =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        return check.isValid() && (isSpace || event->type() == QEvent::MouseButtonRelease) &&
               model->setData(index, check == Qt::Checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }

private:
    const CardGrid* grid_;
    QIcon tick_;
};

CardGrid::CardGrid(int leastWidth, QWidget* parent) : QListWidget(parent), leastWidth_(leastWidth) {
    setItemDelegate(new Delegate(this));
    setProperty("role", "bare");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionRectVisible(false);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setGridSize(QSize(leastWidth, leastWidth * kCardSize.height() / kCardSize.width()));
}

void CardGrid::setCards(CardStyle style, std::vector<Card> cards, std::size_t side,
                        const std::vector<QImage>& pictures) {
    clear();
    style_ = std::move(style);
    cards_ = std::move(cards);
    side_ = side;
    isFaded_ = false;
    pictures_.clear();
    for (const auto& [row, picture] : enumerated(pictures)) {
        pictures_.insert(row, new QImage(picture));
    }
    for (const Card& card : cards_) {
        addItem(toQt(formatPlainText(*style_.schema, card)).trimmed());
        item(count() - 1)->setToolTip(plainToolTip(item(count() - 1)->text()));
    }
}

int CardGrid::pictureWidth() const {
    return static_cast<int>((gridSize().width() - 2 * kPadding) * devicePixelRatioF());
}

void CardGrid::fade() {
    isFaded_ = true;
    viewport()->update();
}

void CardGrid::setHint(const QString& hint) {
    hint_ = hint;
    setAccessibleDescription(hint);
    viewport()->update();
}

void CardGrid::resizeEvent(QResizeEvent* event) {
    const int room = std::max(width() - verticalScrollBar()->sizeHint().width() - 4, leastWidth_);
    const int cell = room / (room / leastWidth_);
    setGridSize(QSize(cell, (cell - 2 * kPadding) * kCardSize.height() / kCardSize.width() + 2 * kPadding));
    QListWidget::resizeEvent(event);
    verticalScrollBar()->setSingleStep(24);
}

void CardGrid::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().muted);
        painter.drawText(viewport()->rect().adjusted(14, 40, -8, 0), Qt::AlignHCenter | Qt::TextWordWrap, hint_);
    }
}

const QImage& CardGrid::picture(int row) const {
    if (!pictures_.contains(row) || pictures_[row]->width() != pictureWidth()) {
        const Card& card = cards_.at(row);
        pictures_.insert(row,
                         new QImage(renderCard(style_, card, side_ < sideCount(card) ? side_ : 0, pictureWidth())));
    }
    return *pictures_[row];
}

} // namespace triptych::cards
