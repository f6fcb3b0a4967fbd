#pragma once

#include "core/games/level_model/sampling.h"
#include "widgets/common/worker.h"
#include "widgets/games/play/rule_scene.h"
#include "widgets/play/play_view.h"

class QLabel;
class QPushButton;
class QStackedWidget;

namespace triptych::games {

/// Samples a level of the current game, says whether it is playable, and plays it.
class PlayPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlayPanel(QWidget* parent = nullptr);

    /// Another version of the same game keeps its level while the level model is unchanged, so that a change of rule
    /// can be felt in the same place.
    void setGame(const SharedGraph& game, bool isAnother);
    /// Leaves out the verdict and some labels, for a narrow pane.
    void setCompact(bool isCompact);
    play::PlayView& view() { return *view_; }
    /// Empty while a level is being sampled.
    const std::optional<Trial>& trial() const { return trial_; }

Q_SIGNALS:
    void sendRequested(const triptych::games::GameLevel& level);
    void glowChanged(const triptych::games::RuleGlow& glow);

private:
    class Still;

    play::Show showOf(const GameLevel& level);
    void showLevel(const GameLevel& level);
    void showNotice(const QString& notice);
    void sample(std::optional<GameLevel> kept = {});
    void refresh();

    SharedGraph game_;
    std::uint64_t seed_ = 0;
    std::optional<Trial> trial_;
    RuleGlow glow_;
    Still* still_;
    play::PlayView* view_;
    QStackedWidget* stage_;
    QPushButton* play_;
    QPushButton* watch_;
    QPushButton* resample_;
    QPushButton* send_;
    QLabel* verdict_;
    Worker worker_;
};

} // namespace triptych::games
