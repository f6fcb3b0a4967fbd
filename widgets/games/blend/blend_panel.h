#pragma once

#include "core/games/expansion/invention.h"
#include "core/games/graph/game_file.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QSlider;

namespace triptych::games {

class BlendMap;
class GameDocument;

/// The controls for blending: the goal, the Expand button, and the map of the blend in view.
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
    void setDocument(const GameDocument& document);
    BlendMap& map() { return *map_; }
    void setSearching(bool isSearching);
    Goal goal() const;
    Taste taste() const;

Q_SIGNALS:
    void expandRequested();
    void searchAgainRequested();
    void stopRequested();

private:
    void refreshButtons();

    std::vector<Goal> goals_;
    int ticked_ = 0;
    bool isSearching_ = false;
    QComboBox* goal_;
    QWidget* tasteBox_;
    std::array<QSlider*, 3> tastes_{};
    QPushButton* expand_;
    QWidget* mapBox_;
    BlendMap* map_;
    QPushButton* again_;
};

} // namespace triptych::games
