#pragma once

#include "widgets/render/scene.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace triptych::play {

/// A level ready for play, and how to draw it.
struct Show {
    std::shared_ptr<const Arena> arena;
    std::unique_ptr<Scene> scene;
    QString keys; ///< What the keys do; empty for their usual meanings.
};

/// Plays, watches and records any simulation.
class PlayView : public QWidget {
    Q_OBJECT

public:
    static constexpr int kCaptionHeight = 26;

    explicit PlayView(QWidget* parent = nullptr);

    void play(Show show);
    /// Replays one run after another.
    void watch(Show show, const QString& title, std::vector<Life> runs);
    /// Plays life after life without a break, from the first key on and while the view has the focus.
    void record(Show show);
    void stop();
    /// Runs one tick. The view's own clock calls this.
    void advance();

    /// Null while nothing is being played.
    const Simulation* world() const { return world_.get(); }
    bool isWatching() const { return world_ && mode_ == Mode::Watching; }
    /// What has been recorded.
    const std::vector<Life>& lives() const { return lives_; }
    /// Offers a button, with Again and Back, when a life that was played has ended.
    void offerAfterPlay(QPushButton* button);

Q_SIGNALS:
    void playingChanged(bool isPlaying);
    void advanced();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Mode : std::uint8_t { Playing, Watching, Recording };

    void begin(Show show, Mode mode, const QString& title, std::vector<Life> lives);
    void restart();
    void runClock();
    void catchUp();
    void finish();
    Buttons buttonFor(int key) const;

    Show show_;
    std::unique_ptr<Simulation> world_;
    Mode mode_ = Mode::Playing;
    QString title_;
    std::vector<Life> lives_; // The last is the one being recorded or replayed.
    Buttons held_ = 0;
    Buttons tapped_ = 0; // Pressed since the last tick, so that no tap is too short to count.
    QTimer timer_;
    QElapsedTimer clock_;
    double ticksOwed_ = 0;
    QWidget* ending_;
    QBoxLayout* endingRow_;
    QLabel* outcome_;
    QLabel* cause_;
    QPushButton* again_;
    QPushButton* offer_ = nullptr;
};

} // namespace triptych::play
