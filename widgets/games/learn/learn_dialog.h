#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/learning/lesson.h"
#include "core/levels/level.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace triptych::games {

class FootagePage;
class ReportPage;
class ReviewPage;

/// "Learn from video", in three steps: choose the footage, check what was found in it, and read what was learned.
class LearnDialog : public QDialog {
    Q_OBJECT

public:
    /// `openLevel` gives the level on which the user records their own play. It may throw Error.
    explicit LearnDialog(std::function<levels::Level()> openLevel, QWidget* parent = nullptr);

    /// Begins to watch a video at once.
    void start(const std::filesystem::path& video);
    /// Takes up a game's lesson again, for more footage. `file` is where it is saved, if it is. Throws Error.
    void addTo(const Game& game, const std::filesystem::path& file);

    /// Its graph is null until the last step.
    const Game& game() const { return game_; }
    bool isBusy() const { return worker_.isBusy(); }

private:
    enum Step : std::uint8_t { Choose, Review, Report };

    QLayout* makeButtonRow();
    void goTo(Step step);
    void goOn();
    void record();
    void look();
    void learn();
    void refresh();

    std::function<levels::Level()> openLevel_;
    std::shared_ptr<const Viewing> viewing_;
    std::shared_ptr<const Footage> footage_; ///< null unless it agrees with the lesson as it now is
    Lesson viewed_;                          ///< the one that `viewing_` is of
    Game before_;                            ///< to which a clip is being added
    Game game_;

    QLabel* title_;
    QLabel* hint_;
    QStackedWidget* pages_;
    FootagePage* footagePage_;
    ReviewPage* reviewPage_;
    ReportPage* reportPage_;
    QLabel* status_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QPushButton* back_;
    QPushButton* next_;
    Worker worker_;
};

} // namespace triptych::games
