#include "widgets/levels/roles/guess_row.h"

#include "widgets/common/theme.h"
#include "widgets/levels/common/drawing.h"
#include "widgets/levels/roles/role_look.h"

#include <QAbstractItemView>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

constexpr int kMargin = 6;
constexpr int kIndent = 42;
constexpr int kButtonsTop = 25;
constexpr int kReasonTop = 47;

QString roleText(const QModelIndex& index) {
    return index.data(GuessRow::RoleName).toString() + (index.data(GuessRow::IsDoubtful).toBool() ? "? ▾" : " ▾");
}

QFont reasonFont(QFont font) {
    font.setPixelSize(11);
    return font;
}

} // namespace

QRectF GuessRow::roleButton(const QRect& row, const QFont& font, const QModelIndex& index) {
    return {row.topLeft() + QPoint(kIndent, kButtonsTop), sizeOfPill(font, roleText(index))};
}

QRectF GuessRow::confirmButton(const QRect& row, const QFont& font) {
    const QSizeF size = sizeOfPill(font, tr("Confirm"));
    return {row.topRight() + QPointF(-kMargin - size.width(), kButtonsTop), size};
}

QSize GuessRow::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int width = static_cast<const QAbstractItemView*>(option.widget)->viewport()->width();
    const QString reason = index.data(Reason).toString();
    const QRect text = QFontMetrics(reasonFont(option.font))
                           .boundingRect(QRect(0, 0, width - kIndent - kMargin, 0), Qt::TextWordWrap, reason);
    return {width, kReasonTop + (reason.isEmpty() ? 0 : text.height()) + kMargin};
}

void GuessRow::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme theme = currentTheme();
    const QRect& row = option.rect;
    const bool isDoubtful = index.data(IsDoubtful).toBool();
    const QPainterStateGuard guard(painter);
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(row, withAlpha(theme.accent, 0.14));
    }
    painter->fillRect(row.adjusted(0, row.height() - 1, 0, 0), withAlpha(theme.border, 0.6));
    index.data(Qt::DecorationRole).value<QIcon>().paint(painter, {row.topLeft() + QPoint(kMargin, 9), QSize(28, 28)});
    drawLine(*painter, QRectF(row.left() + kIndent, row.top() + 4, row.width() - kIndent - kMargin, 19),
             index.data().toString(), {theme.text, 13, QFont::DemiBold});
    drawPill(*painter, roleButton(row, option.font, index).topLeft(), roleText(index),
             isDoubtful ? Qt::black : Qt::white, isDoubtful ? kDoubtColour : index.data(RoleColour).value<QColor>());
    if (isDoubtful) {
        drawPill(*painter, confirmButton(row, option.font).topLeft(), tr("Confirm"), theme.accent,
                 withAlpha(theme.accent, 0.16));
    }
    painter->setFont(reasonFont(option.font));
    painter->setPen(theme.muted);
    painter->drawText(row.adjusted(kIndent, kReasonTop, -kMargin, 0), Qt::TextWordWrap, index.data(Reason).toString());
}

bool GuessRow::editorEvent(QEvent* event, QAbstractItemModel* /*model*/, const QStyleOptionViewItem& option,
                           const QModelIndex& index) {
    if (event->type() != QEvent::MouseButtonRelease) {
        return false;
    }
    const auto* mouse = static_cast<QMouseEvent*>(event);
    if (index.data(IsDoubtful).toBool() && confirmButton(option.rect, option.font).contains(mouse->position())) {
        Q_EMIT confirmClicked(index.row());
    } else if (roleButton(option.rect, option.font, index).contains(mouse->position())) {
        Q_EMIT roleClicked(index.row(), mouse->globalPosition().toPoint());
    }
    return false;
}

} // namespace triptych::levels
