#include "widgets/games/inspector/rule_list.h"

#include "core/games/expansion/edits.h"
#include "core/games/runtime/behaviour.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/games/inspector/rule_dialog.h"

#include <QListWidget>
#include <QToolBar>

namespace triptych::games {
namespace {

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

} // namespace

RuleList::RuleList(QWidget* parent) : QWidget(parent), list_(new QListWidget) {
    list_->setObjectName("rules");
    list_->setAccessibleName(tr("Rules"));
    list_->setItemDelegate(new RuleRowDelegate(list_));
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

void RuleList::showNode(const Game& game, NodeId node, bool isEditable, const Difference* difference) {
    const bool isSameNode = node == node_;
    const std::optional<RuleRef> before = isSameNode ? selected() : std::nullopt;
    game_ = game;
    node_ = node;
    isEditable_ = isEditable;
    const QSignalBlocker quietly(list_);
    rows_ = ruleRowsOf(game, node, difference);
    // Items are reused, so that the list keeps its place through an edit.
    while (list_->count() > std::ssize(rows_)) {
        delete list_->takeItem(list_->count() - 1);
    }
    for (int index = 0; const RuleRow& row : rows_) {
        QListWidgetItem* item = index++ < list_->count() ? list_->item(index - 1) : new QListWidgetItem(list_);
        item->setText(row.text);
        item->setFlags(row.rule ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags);
        item->setData(Qt::AccessibleDescriptionRole, row.history + ' ' + row.warning);
        item->setData(RuleRowDelegate::History, row.history);
        item->setData(RuleRowDelegate::Warning, row.warning);
        item->setData(RuleRowDelegate::IsHeading, row.isHeading);
        item->setData(RuleRowDelegate::Glow, 0.0);
    }
    list_->doItemsLayout();
    list_->setCurrentRow(-1);
    list_->clearSelection();
    if (before) {
        select(*before);
    } else if (!isSameNode) {
        list_->scrollToTop();
    }
    enableTools();
}

int RuleList::ruleCount() const {
    return static_cast<int>(std::ranges::count(rows_, false, &RuleRow::isHeading));
}

std::optional<RuleRef> RuleList::selected() const {
    return list_->currentRow() < 0 ? std::nullopt : rows_[list_->currentRow()].rule;
}

void RuleList::select(RuleRef rule) {
    if (const auto row = std::ranges::find(rows_, std::optional(rule), &RuleRow::rule); row != rows_.end()) {
        list_->setCurrentRow(static_cast<int>(row - rows_.begin()));
        list_->scrollToItem(list_->currentItem());
    }
}

void RuleList::selectLike(NodeId node, const Rule& rule) {
    const std::vector<Rule>& rules = game_.graph->nodes[node].rules;
    select({node, static_cast<int>(std::ranges::find_last(rules, rule).begin() - rules.begin())});
}

void RuleList::setGlow(std::span<const std::vector<float>> glow) {
    for (int index = 0; index < list_->count(); ++index) {
        const std::optional<RuleRef>& rule = rows_[index].rule;
        const bool isKnown = rule && rule->node < std::ssize(glow) && rule->rule < std::ssize(glow[rule->node]);
        list_->item(index)->setData(RuleRowDelegate::Glow, isKnown ? glow[rule->node][rule->rule] : 0.0F);
    }
}

void RuleList::enableTools() {
    const auto hasRoom = [this](NodeId node) { return std::ssize(game_.graph->nodes[node].rules) < kMostRules; };
    add_->setEnabled(isEditable_ && hasRoom(node_));
    for (QAction* action : std::as_const(rowActions_)) {
        action->setEnabled(isEditable_ && selected() &&
                           (action->objectName() != "copyRule" || hasRoom(selected()->node)));
    }
}

// The dialogs work on a snapshot, since a search may finish and replace the game while they are open.

void RuleList::add() {
    const Game game = game_;
    const NodeId node = node_;
    RuleDialog dialog(*game.graph, node, firstDraftFor(*game.graph, node), this);
    if (dialog.exec() == QDialog::Accepted && game.graph == game_.graph) {
        Q_EMIT edited(tr("Add Rule"), withRuleAdded(game, node, dialog.rule()));
        selectLike(node, dialog.rule());
    }
}

void RuleList::change() {
    const Game game = game_;
    const RuleRef which = *selected();
    const Rule& rule = game.graph->rule(which);
    RuleDialog dialog(*game.graph, which.node, rule, this);
    if (dialog.exec() == QDialog::Accepted && dialog.rule() != rule && game.graph == game_.graph) {
        Q_EMIT edited(tr("Change Rule"), withRuleReplaced(game, which.node, which.rule, dialog.rule()));
        selectLike(which.node, dialog.rule());
    }
}

void RuleList::copy() {
    const RuleRef which = *selected();
    const Rule rule = game_.graph->rule(which);
    Q_EMIT edited(tr("Copy Rule"), withRuleAdded(game_, which.node, rule));
    selectLike(which.node, rule);
}

void RuleList::remove() {
    const RuleRef which = *selected();
    list_->setCurrentRow(-1); // The rule that takes its number may be anywhere in the list.
    Q_EMIT edited(tr("Delete Rule"), withRuleRemoved(game_, which.node, which.rule));
}

} // namespace triptych::games
