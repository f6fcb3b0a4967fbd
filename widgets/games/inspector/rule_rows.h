#pragma once

#include "core/games/explain/evidence.h"

#include <QStyledItemDelegate>

namespace triptych::games {

/// A line of the rule list.
struct RuleRow {
    QString text;
    std::optional<RuleRef> rule; ///< none for a heading, or for a parent's rule that was lost
    QString history;             ///< what it was in its parents
    QString warning;             ///< that it is assumed, or contradicts another
    bool isHeading = false;
};

/// A node's rules under their topics, and then others' rules about it. With a difference, only those that differ, and
/// then those that were lost.
std::vector<RuleRow> ruleRowsOf(const Game& game, NodeId node, const Difference* difference);

class RuleRowDelegate : public QStyledItemDelegate {
public:
    enum ItemRole : std::uint16_t { Glow = Qt::UserRole, History, Warning, IsHeading };

    explicit RuleRowDelegate(QAbstractItemView* list);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    QAbstractItemView* list_;
};

} // namespace triptych::games
