#pragma once

#include "core/games/expansion/invention.h"
#include "core/games/graph/game_file.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QPushButton;
class QSlider;

namespace triptych::games {

/// The controls for blending: the goal, the Expand button, and the weights of the blend in view.
class BlendPanel : public QWidget {
    Q_OBJECT

public:
    struct Goal {
        SharedGraph game; ///< null to invent, or to match the open level
        Half given = Half::Levels;
        bool isOpenLevel = false;
    };

    explicit BlendPanel(QWidget* parent = nullptr);

    void setLibrary(const std::vector<Game>& games, int ticked);
    void setGame(const Game& game);
    void setSearching(bool isSearching);
    Goal goal() const;
    Taste taste() const;

Q_SIGNALS:
    void expandRequested();
    void searchAgainRequested();
    void stopRequested();
    void edited(const QString& text, const triptych::games::Game& game, const QString& gesture);

private:
    void refreshButtons();

    Game game_;
    std::vector<Goal> goals_;
    int ticked_ = 0;
    bool isSearching_ = false;
    bool isShowing_ = false; ///< the sliders are following the game, and not the user
    QComboBox* goal_;
    QWidget* tasteBox_;
    std::array<QSlider*, 3> tastes_{};
    QPushButton* expand_;
    QWidget* weightsBox_;
    QFormLayout* weights_;
    QPushButton* again_;
};

} // namespace triptych::games
