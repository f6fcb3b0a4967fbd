#pragma once

#include "core/levels/project/listing.h"

#include <QObject>

class QAction;

namespace triptych {
class Pane;
} // namespace triptych

namespace triptych::levels {

class Analyst;
class LevelCanvas;
class MapPainter;
class ProjectView;
class RoleReview;
class Workbench;

/// What concerns a designer's whole game: the list of its levels, how it plays, and the roles of its tiles.
class GameCommands : public QObject {
    Q_OBJECT

public:
    GameCommands(Workbench& bench, const Analyst& analyst, LevelCanvas& canvas, MapPainter& painter, Pane& pane);

    /// For the pane to place.
    ProjectView* list() const { return list_; }
    RoleReview* review() const { return review_; }

    QAction* openFolder() const { return openFolder_; }
    /// Is checked while the list is to be shown in place of a level.
    QAction* allLevels() const { return allLevels_; }
    QAction* myGame() const { return myGame_; }
    QList<QAction*> menuActions() const { return menuActions_; }

    /// Shows the list for anything that listLevels() takes.
    void showGame(const std::filesystem::path& path);
    void reviewRoles();
    /// Call when another level has come to the front.
    void followLevel();
    /// Shows the guesses about the level in front, if they are news to the designer.
    void introduceLevel();

private:
    std::filesystem::path projectFolder() const;
    bool open(const ListedLevel& level);
    void showList(bool isShown);
    void editGame();
    void chooseGame(const SharedDefinition& game);

    Workbench* bench_;
    MapPainter* painter_;
    Pane* pane_;
    ProjectView* list_;
    RoleReview* review_;
    QAction* openFolder_;
    QAction* allLevels_;
    QAction* myGame_;
    QAction* roles_;
    QList<QAction*> menuActions_;
};

} // namespace triptych::levels
