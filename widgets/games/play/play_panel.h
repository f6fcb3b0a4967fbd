#pragma once

#include "widgets/games/library/playtest.h"
#include "widgets/games/play/rule_scene.h"
#include "widgets/play/play_view.h"

#include <QPointer>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace triptych::games {

/// Shows a game's level, says whether it is playable, and plays it.
class PlayPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlayPanel(QWidget* parent = nullptr);

    void setPlaytest(Playtest& test);
    /// Plays now, or as soon as there is a level.
    void playWhenReady();
    /// Leaves out the verdict and some labels, for a narrow pane.
    void setCompact(bool isCompact);
    play::PlayView& view() { return *view_; }
    /// Empty while a level is being sampled.
    const std::optional<Trial>& trial() const { return test_->trial(); }

Q_SIGNALS:
    void sendRequested(const triptych::games::GameLevel& level);
    void glowChanged(const triptych::games::RuleGlow& glow);
    /// The player died or won by this rule.
    void endedBy(triptych::games::RuleRef rule);

protected:
    void changeEvent(QEvent* event) override;

private:
    class Still;

    bool canPlay() const;
    play::Show makeShow();
    void showStill();
    void showStage();
    void noteTick();
    void refresh();
    QString verdictText() const;

    QPointer<Playtest> test_;
    SharedGraph played_; ///< the game in the view, which lags behind an edit until there is a level for it
    bool wantsPlay_ = false;
    RuleGlow glow_;
    Still* still_;
    play::PlayView* view_;
    QStackedWidget* stage_;
    QPushButton* play_;
    QPushButton* watch_;
    QPushButton* resample_;
    QPushButton* send_;
    QLabel* seed_;
    QLabel* verdict_;
    QWidget* verdictFrame_;
};

} // namespace triptych::games
