#pragma once

#include "core/games/explain/territory.h"
#include "widgets/common/worker.h"

#include <QWidget>

namespace triptych::games {

/// The space between a blend's parents, with a handle to drag: a line for two of them, over bars that show where each
/// one's mechanics survive, and for more a polygon, shaded by how many do.
class BlendMap : public QWidget {
    Q_OBJECT

public:
    /// A weight for each parent. They add up to 1.
    using Point = std::vector<float>;

    explicit BlendMap(QWidget* parent = nullptr);

    /// `home` is the blend that moves set out from, and `point` where it has been moved to.
    void setBlend(std::shared_ptr<const Blend> home, Point point);
    QPointF positionOf(const Point& point) const;
    const std::vector<Territory>& territories() const { return territories_; }

Q_SIGNALS:
    /// The moves of one drag have the same `gesture`.
    void moved(const std::vector<float>& point, const QString& gesture);
    void playRequested();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int parentCount() const { return static_cast<int>(point_.size()); }
    bool isLine() const { return parentCount() <= 2; }
    QPolygonF corners() const;
    Point pointAt(QPointF position) const;
    void moveTo(const Point& point);
    void survey();
    std::vector<const Territory*> lanes() const;
    QString tipAt(QPointF position) const;

    void paintLanes(QPainter& painter) const;
    void paintShading(QPainter& painter) const;
    void paintParent(QPainter& painter, int parent) const;

    std::shared_ptr<const Blend> home_;
    Point point_;
    bool isDragging_ = false;
    int gesture_ = 0;
    std::vector<Point> samples_;
    std::vector<Territory> territories_; ///< over samples_
    Worker worker_;
};

} // namespace triptych::games
