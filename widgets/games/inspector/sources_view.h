#pragma once

#include "core/games/graph/game_file.h"

#include <QWidget>

class QCheckBox;
class QVBoxLayout;

namespace triptych::games {

/// Where an expanded node came from: each source node, its weight, and what became of its edges.
class SourcesView : public QWidget {
    Q_OBJECT

public:
    explicit SourcesView(QWidget* parent = nullptr);

    /// The game must be a blend.
    void showNode(const Game& game, NodeId node);

Q_SIGNALS:
    void edited(const QString& text, const triptych::games::Game& game, const QString& gesture = {});

private:
    class TermRow;
    void addRow();
    /// Offers the source nodes of the same kin for a term, which may be one past the last.
    void chooseSource(int term, QWidget* button);

    Game game_;
    NodeId node_ = kNoNode;
    QCheckBox* pin_;
    QVBoxLayout* list_;
    std::vector<TermRow*> rows_;
};

} // namespace triptych::games
