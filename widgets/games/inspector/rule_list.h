#pragma once

#include "widgets/games/inspector/rule_rows.h"

#include <QWidget>

class QListWidget;

namespace triptych::games {

/// The rules of one node, and those about it, as sentences, to read, edit, and watch as they fire.
class RuleList : public QWidget {
    Q_OBJECT

public:
    explicit RuleList(QWidget* parent = nullptr);

    void showNode(const Game& game, NodeId node, bool isEditable, const Difference* difference);
    int ruleCount() const;
    void select(RuleRef rule);
    /// How brightly each rule is lit, from 0 to 1, by node and then rule.
    void setGlow(std::span<const std::vector<float>> glow);

Q_SIGNALS:
    void edited(const QString& text, const triptych::games::Game& game);

private:
    std::optional<RuleRef> selected() const;
    /// Selects the last of a node's rules that equals this one.
    void selectLike(NodeId node, const Rule& rule);
    void add();
    void change();
    void copy();
    void remove();
    void enableTools();

    Game game_;
    NodeId node_ = kNoNode;
    bool isEditable_ = false;
    std::vector<RuleRow> rows_;
    QListWidget* list_;
    QList<QAction*> rowActions_;
    QAction* add_ = nullptr;
};

} // namespace triptych::games
