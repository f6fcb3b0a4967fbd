#pragma once

#include <QWidget>

namespace triptych::levels {

class ProjectSurvey;

/// Difficulty from level to level, with its spikes, over bars for the clear rate.
class DifficultyChart : public QWidget {
    Q_OBJECT

public:
    explicit DifficultyChart(const ProjectSurvey& survey, QWidget* parent = nullptr);

    /// The stretch that stands for a level.
    QRectF slotOf(int row) const;

Q_SIGNALS:
    void pointed(int row);
    void chosen(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF plot() const;
    QPointF pointOf(int row, float score) const;
    int rowAt(QPointF point) const;
    void paintFrame(QPainter& painter) const;
    void paintCurve(QPainter& painter) const;

    const ProjectSurvey* survey_;
    int pointed_ = -1;
};

} // namespace triptych::levels
