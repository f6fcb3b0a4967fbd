#pragma once

#include "core/games/graph/game_file.h"

#include <QTreeWidget>

namespace triptych::games {

/// Which things of the parents went into each thing of a blend, and with what share.
class PairingView : public QTreeWidget {
    Q_OBJECT

public:
    explicit PairingView(QWidget* parent = nullptr);

    /// The game must be a blend.
    void showGame(const Game& game);

Q_SIGNALS:
    void nodeChosen(triptych::games::NodeId node);
};

} // namespace triptych::games
