#pragma once

#include "widgets/render/levels/world_painter.h"

#include <QTimer>
#include <QWidget>

#include <set>

class QLabel;
class QPushButton;

namespace triptych::levels {

/// Plays a map on the simulator, from the keyboard or from recorded buttons.
class PlayView : public QWidget {
    Q_OBJECT

public:
    explicit PlayView(MapPainter& painter, QWidget* parent = nullptr);

    /// From the level's start, or from a cell. Throws Error if the level has no start or exit.
    void play(const Map& map, std::optional<Cell> from = {});
    /// Replays one run after another.
    void watch(const Map& map, const QString& title, std::vector<std::vector<Buttons>> runs);
    void stop();
    /// Null while nothing is being played.
    const World* world() const { return world_ ? &*world_ : nullptr; }

Q_SIGNALS:
    void stopped();
    void ratingWanted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void load(const Map& map, std::optional<Cell> from);
    void restart();
    void tick();
    void finish();
    Buttons heldButtons();
    bool watching() const { return !runs_.empty(); }

    MapPainter* painter_;
    Map map_;
    std::optional<Course> course_;
    std::optional<World> world_;
    std::optional<WorldPainter> scene_;
    QString title_;
    std::vector<std::vector<Buttons>> runs_; // The first is the one being replayed.
    std::set<int> held_;
    std::set<int> tapped_; // Pressed since the last tick, so that no tap is too short to count.
    double cameraRow_ = 0;
    QTimer clock_;
    QWidget* ending_;
    QLabel* outcome_;
    QPushButton* again_;
    QPushButton* rate_;
};

} // namespace triptych::levels
