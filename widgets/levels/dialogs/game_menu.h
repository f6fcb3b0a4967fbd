#pragma once

#include "core/levels/definition.h"

#include <QMenu>

namespace triptych::levels {

/// Chooses the game by whose rules a level is solved, simulated and played.
class GameMenu : public QMenu {
    Q_OBJECT

public:
    GameMenu(std::function<SharedDefinition()> current, QWidget* parent);

Q_SIGNALS:
    void chosen(const triptych::levels::SharedDefinition& game);

private:
    void list();
    void choose(const std::string& nameOrFile);

    std::function<SharedDefinition()> current_;
    QActionGroup* choices_;
};

} // namespace triptych::levels
