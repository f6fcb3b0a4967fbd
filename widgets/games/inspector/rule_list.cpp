#include "widgets/games/inspector/rule_list.h"

#include "core/games/expansion/edits.h"
#include "core/games/graph/sentences.h"
#include "core/games/runtime/behaviour.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/inspector/rule_dialog.h"

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolBar>

namespace triptych::games {
namespace {

constexpr int kGlowRole = Qt::UserRole;

/// A rule that makes sense for the node, to start from.
Rule firstDraftFor(const GameGraph& game, NodeId node) {
    if (node == game.player()) {
        return {{when(Fact::Airborne), pressed(Button::Jump)}, {{Change::SetY, -3}}};
    }
    if (isMapPiece(game.nodes[node].role)) {
        return {{when(Fact::LandedOn)}, {{Change::Carry}}};
    }
    return {{when(Fact::FacingLedge)}, {{Change::Turn}}};
}

class SentenceDelegate : public QStyledItemDelegate {
public:
    explicit SentenceDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme theme = currentTheme();
        const double glow = index.data(kGlowRole).toDouble();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, withAlpha(theme.accent, 0.16));
        }
        painter->fillRect(option.rect, withAlpha(theme.good, 0.22 * glow));
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), withAlpha(theme.good, glow));
        painter->fillRect(QRect(option.rect.bottomLeft(), QSize(option.rect.width(), 1)), withAlpha(theme.border, 0.6));
        painter->setPen(theme.text);
        painter->drawText(option.rect - kMargins, Qt::TextWordWrap, index.data().toString());
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect room = QRect(0, 0, list_->viewport()->width(), 1000) - kMargins;
        return {room.width(),
                (option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()) + kMargins).height()};
    }

private:
    static constexpr QMargins kMargins{9, 5, 6, 6};
    QListWidget* list_;
};

} // namespace

RuleList::RuleList(QWidget* parent) : QWidget(parent), list_(new QListWidget) {
    list_->setObjectName("rules");
    list_->setAccessibleName(tr("Rules"));
    list_->setItemDelegate(new SentenceDelegate(list_));
    list_->setResizeMode(QListView::Adjust);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    list_->setStyleSheet("font-size: 12px;");

    auto* tools = new QToolBar;
    tools->setIconSize({14, 14});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->setStyleSheet("QToolButton { font-size: 12px; padding: 2px 0; }");
    const auto addTool = [&](std::string_view iconName, const QString& text, const char* name,
                             void (RuleList::*slot)()) {
        QAction* action = tools->addAction(icon(iconName), text, this, slot);
        action->setObjectName(name);
        return action;
    };
    add_ = addTool("plus", tr("Add"), "addRule", &RuleList::add);
    rowActions_ = {addTool("edit-rule", tr("Edit"), "changeRule", &RuleList::change),
                   addTool("duplicate", tr("Copy"), "copyRule", &RuleList::copy),
                   addTool("trash", tr("Delete"), "deleteRule", &RuleList::remove)};
    rowActions_.last()->setShortcut(QKeySequence::Delete);
    rowActions_.last()->setShortcutContext(Qt::WidgetShortcut);
    list_->addActions(rowActions_);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);

    setLayout(stacked({list_, tools}, {.margins = QMargins(0, 6, 0, 0), .between = 2}));
    connect(list_, &QListWidget::currentRowChanged, this, &RuleList::enableTools);
    connect(list_, &QListWidget::itemActivated, rowActions_.first(), &QAction::trigger);
}

void RuleList::showNode(const Game& game, NodeId node, bool isEditable) {
    const int row = node == node_ ? list_->currentRow() : -1;
    game_ = game;
    node_ = node;
    isEditable_ = isEditable;
    // Rows are reused, so that the list keeps its place through an edit.
    const std::vector<Rule>& rules = game.graph->nodes[node].rules;
    while (list_->count() > std::ssize(rules)) {
        delete list_->takeItem(list_->count() - 1);
    }
    for (int index = 0; index < std::ssize(rules); ++index) {
        QListWidgetItem* item = index < list_->count() ? list_->item(index) : new QListWidgetItem(list_);
        item->setText(toQt(sentence(*game.graph, node, rules[index])));
        item->setData(kGlowRole, 0.0);
    }
    list_->doItemsLayout();
    list_->setCurrentRow(std::min(row, list_->count() - 1));
    enableTools();
}

void RuleList::setGlow(std::span<const float> glow) {
    for (int row = 0; row < list_->count(); ++row) {
        list_->item(row)->setData(kGlowRole, row < std::ssize(glow) ? glow[row] : 0.0F);
    }
}

void RuleList::enableTools() {
    const bool hasRoom = list_->count() < kMostRules;
    add_->setEnabled(isEditable_ && hasRoom);
    for (QAction* action : std::as_const(rowActions_)) {
        action->setEnabled(isEditable_ && list_->currentRow() >= 0 && (hasRoom || action->objectName() != "copyRule"));
    }
}

// The dialogs work on a snapshot, since a search may finish and replace the game while they are open.

void RuleList::add() {
    const Game game = game_;
    const NodeId node = node_;
    RuleDialog dialog(*game.graph, node, firstDraftFor(*game.graph, node), this);
    if (dialog.exec() == QDialog::Accepted && game.graph == game_.graph) {
        Q_EMIT edited(tr("Add Rule"), withRuleAdded(game, node, dialog.rule()));
        list_->setCurrentRow(list_->count() - 1);
    }
}

void RuleList::change() {
    const Game game = game_;
    const NodeId node = node_;
    const int row = list_->currentRow();
    const Rule& rule = game.graph->nodes[node].rules[row];
    RuleDialog dialog(*game.graph, node, rule, this);
    if (dialog.exec() != QDialog::Accepted || dialog.rule() == rule || game.graph != game_.graph) {
        return;
    }
    Q_EMIT edited(tr("Change Rule"), withRuleReplaced(game, node, row, dialog.rule()));
    const std::vector<Rule>& rules = game_.graph->nodes[node].rules;
    list_->setCurrentRow(static_cast<int>(std::ranges::find(rules, dialog.rule()) - rules.begin()));
}

void RuleList::copy() {
    Q_EMIT edited(tr("Copy Rule"), withRuleAdded(game_, node_, game_.graph->nodes[node_].rules[list_->currentRow()]));
    list_->setCurrentRow(list_->count() - 1);
}

void RuleList::remove() {
    Q_EMIT edited(tr("Delete Rule"), withRuleRemoved(game_, node_, list_->currentRow()));
}

} // namespace triptych::games
