#pragma once

#include "core/levels/suggest/suggestions.h"
#include "widgets/levels/state/analyst.h"

#include <QWidget>

namespace triptych::levels {

class LevelCanvas;

/// The three scores and the tension along the level. A click moves the canvas there, and a drag with Shift draws
/// the difficulty that the designer wants.
class CurveView : public QWidget {
    Q_OBJECT

public:
    CurveView(const Analyst& analyst, LevelCanvas& canvas, QWidget* parent = nullptr);

    /// Makes the next drag draw a target, as if Shift were held.
    void awaitTarget();
    bool isAwaitingTarget() const { return awaitingTarget_; }
    void clearTarget();

Q_SIGNALS:
    void targetDrawn(const FollowCurve& target);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void takeAnalysis();
    QRectF plot() const;
    QPointF pointOf(int column, float score) const;
    int columnAt(double x) const;
    void drawTargetTo(QPointF point);
    void paintLegend(QPainter& painter) const;

    const Analyst* analyst_;
    LevelCanvas* canvas_;
    int columns_ = 1;
    PerAspect<std::vector<float>> scores_;
    std::vector<float> tension_;
    FollowCurve target_;
    bool awaitingTarget_ = false;
    std::optional<QPointF> pen_; // Where the target has been drawn to, while it is being drawn.
};

} // namespace triptych::levels
