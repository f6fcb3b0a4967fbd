#pragma once

#include "core/levels/roles/guesses.h"

#include <QWidget>

namespace triptych::levels {

class LevelCanvas;

/// Lies over the canvas, and shows what each thing is taken to be: a tint in its true shape, and a label. It takes the
/// clicks that would paint, and lets the canvas pan and zoom.
class GuessOverlay : public QWidget {
    Q_OBJECT

public:
    explicit GuessOverlay(LevelCanvas& canvas);

    void setGuesses(const Map& map, std::vector<RoleGuess> guesses);
    const std::vector<RoleGuess>& guesses() const { return guesses_; }
    /// Outlines a guess, by its place in the list; none if that is negative.
    void setCurrent(int guess);

Q_SIGNALS:
    /// `point` is in tiles. `label` is the guess whose label was hit, or negative.
    void clicked(QPointF point, int label, QPoint onScreen);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Label {
        QRectF box;
        int guess = 0;
        Cell cell;
    };

    QPointF origin() const;
    void paintTints(QPainter& painter, Area visible, QSizeF cell) const;
    void paintMovers(QPainter& painter, QSizeF cell) const;
    void paintLabels(QPainter& painter, Area visible, QSizeF cell);

    LevelCanvas* canvas_;
    Level level_;
    std::vector<RoleGuess> guesses_;
    std::vector<Label> labels_; // As last drawn.
    int current_ = -1;
};

} // namespace triptych::levels
