#pragma once

#include <QStyledItemDelegate>

namespace triptych::levels {

/// Draws a guess in a list: its picture, name, role and reason. The role can be clicked, and so can Confirm while it
/// is in doubt.
class GuessRow : public QStyledItemDelegate {
    Q_OBJECT

public:
    enum Data : std::uint16_t { RoleName = Qt::UserRole, RoleColour, Reason, IsDoubtful };

    using QStyledItemDelegate::QStyledItemDelegate;

    /// Where these are in a row.
    static QRectF roleButton(const QRect& row, const QFont& font, const QModelIndex& index);
    static QRectF confirmButton(const QRect& row, const QFont& font);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

Q_SIGNALS:
    void roleClicked(int row, QPoint onScreen);
    void confirmClicked(int row);

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;
};

} // namespace triptych::levels
