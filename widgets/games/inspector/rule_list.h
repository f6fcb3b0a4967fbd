#pragma once

#include "core/games/graph/game_file.h"

#include <QWidget>

class QListWidget;

namespace triptych::games {

/// One node's rules as sentences, to read, edit, and watch as they fire.
class RuleList : public QWidget {
    Q_OBJECT

public:
    explicit RuleList(QWidget* parent = nullptr);

    void showNode(const Game& game, NodeId node, bool isEditable);
    /// How brightly each rule is lit, from 0 to 1.
    void setGlow(std::span<const float> glow);

Q_SIGNALS:
    void edited(const QString& text, const triptych::games::Game& game);

private:
    void add();
    void change();
    void copy();
    void remove();
    void enableTools();

    Game game_;
    NodeId node_ = kNoNode;
    bool isEditable_ = false;
    QListWidget* list_;
    QList<QAction*> rowActions_;
    QAction* add_ = nullptr;
};

} // namespace triptych::games
