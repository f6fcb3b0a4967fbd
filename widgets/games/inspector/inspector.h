#pragma once

#include "core/games/graph/game_file.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QScrollArea;
class QTabWidget;

namespace triptych::games {

class LevelEdgesView;
class RuleList;
class SourcesView;

/// Explains the selected node or, with none, the whole game.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);

    void showNode(const Game& game, NodeId node, bool isEditable = true);
    /// Lights the rules of the node on show; `glow` is by node, then rule.
    void setGlow(const std::vector<std::vector<float>>& glow);
    void showRules();

Q_SIGNALS:
    void edited(const QString& text, const triptych::games::Game& game, const QString& gesture = {});

private:
    void rename();

    Game game_;
    NodeId node_ = kNoNode;
    QLabel* picture_;
    QLineEdit* name_;
    QLabel* subtitle_;
    QLabel* overview_;
    QScrollArea* overviewFrame_;
    QTabWidget* tabs_;
    RuleList* rules_;
    LevelEdgesView* levelEdges_;
    SourcesView* sources_;
};

} // namespace triptych::games
