#pragma once

#include "core/games/graph/game_graph.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace triptych::games {

/// Builds or changes one rule from menus, and reads it back as a sentence. The game must outlive it.
class RuleDialog : public QDialog {
    Q_OBJECT

public:
    RuleDialog(const GameGraph& game, NodeId owner, const Rule& rule, QWidget* parent = nullptr);

    Rule rule() const;

private:
    class Row;
    void addRow(QVBoxLayout* list, int word, Button button, NodeId other, float value);
    void refresh();

    const GameGraph* game_;
    NodeId owner_;
    QVBoxLayout* conditions_;
    QVBoxLayout* effects_;
    QLabel* sentence_;
    QCheckBox* assumed_;
    QPushButton* accept_ = nullptr;
};

} // namespace triptych::games
