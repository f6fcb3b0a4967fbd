#pragma once

#include "widgets/cards/frame/frame_draft.h"
#include "widgets/common/worker.h"

#include <QWidget>

namespace triptych::cards {

/// The sample card in the draft's layout. Parts are picked, moved and resized on it, and snap to one another.
class FrameCanvas : public QWidget {
    Q_OBJECT

public:
    explicit FrameCanvas(FrameDraft& draft, QWidget* parent = nullptr);

    /// From millimetres on the layout to the widget.
    QTransform toWidget() const;

    QSize minimumSizeHint() const override { return {300, 360}; }

Q_SIGNALS:
    /// Something from the shelf, or a picture file. `at` is in millimetres.
    void dropped(const QMimeData& data, QPointF at);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Drag {
        QPointF start;
        QRectF box;
        /// All four for a move.
        Qt::Edges edges;
        bool hasMoved = false;
    };

    QSizeF cardSize() const;
    int partAt(QPointF point) const;
    Qt::Edges handleAt(QPointF point) const;
    double snapped(double shift, Qt::Orientation along);
    void redraw();

    FrameDraft* draft_;
    std::optional<Drag> drag_;
    int drags_ = 0;
    std::vector<QLineF> guides_;
    QImage picture_;
    Worker drawing_;
};

} // namespace triptych::cards
