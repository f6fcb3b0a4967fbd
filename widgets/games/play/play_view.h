#pragma once

#include "core/games/graph/game_file.h"
#include "widgets/games/play/keyboard_pad.h"
#include "widgets/render/games/level_painter.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <optional>

namespace triptych::games {

/// How brightly each rule is lit, by node and then rule: 1 as it fires, fading to 0.
using RuleGlow = std::vector<std::vector<float>>;

/// Shows a whole level and, on request, runs it by its game's rules, from the keyboard or from a recorded route.
class PlayView : public QWidget {
    Q_OBJECT

public:
    explicit PlayView(QWidget* parent = nullptr);

    /// A game that is being played starts again.
    void setLevel(SharedGraph game, const GameLevel& level);
    /// Shows a line of text in place of a level.
    void clear(const QString& notice);

    /// With an empty route, the keyboard is in control.
    void play(std::vector<Buttons> route = {});
    void stop();
    bool isPlaying() const { return timer_.isActive(); }
    /// Runs one tick. The view's own clock calls this while playing.
    void advance();
    const World& world() const { return world_; }
    /// The keys of the buttons that the player's rules use.
    QString keyHelp() const;

Q_SIGNALS:
    void playingChanged(bool isPlaying);
    void glowChanged(const triptych::games::RuleGlow& glow);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void restart();
    void catchUp();
    void paintScreen(QPainter& painter, const QRectF& box) const;
    void paintFiring(QPainter& painter, QRectF box) const;

    SharedGraph game_;
    std::optional<Stage> stage_;
    std::optional<LevelPainter> painter_;
    QImage still_;
    QString notice_;
    World world_;
    std::vector<Buttons> route_;
    KeyboardPad pad_;
    int ticksSinceEnd_ = 0;
    RuleGlow glow_;
    QTimer timer_;
    QElapsedTimer clock_;
    double ticksOwed_ = 0;
};

} // namespace triptych::games
