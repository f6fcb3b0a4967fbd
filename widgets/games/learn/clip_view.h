#pragma once

#include "core/games/graph/picture.h"

#include <QWidget>

#include <optional>

namespace triptych::games {

/// One frame of a video, with boxes around what was found in it. Click to pick a point; drag to draw a box.
class ClipView : public QWidget {
    Q_OBJECT

public:
    struct Mark {
        enum class Kind : std::uint8_t { Tile, Figure, Player, Selected, Ignored };
        Box box;
        Kind kind = Kind::Tile;
    };

    explicit ClipView(QWidget* parent = nullptr);

    void setFrame(const Picture& frame);
    bool hasFrame() const { return !frame_.isNull(); }
    void setMarks(std::vector<Mark> marks);
    const std::vector<Mark>& marks() const { return marks_; }
    /// Where the middle of one of the frame's pixels is shown.
    QPoint positionOf(QPoint pixel) const;

Q_SIGNALS:
    /// In the frame's pixels.
    void clicked(QPoint pixel);
    void boxed(const triptych::games::Box& box);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QTransform frameToView() const;
    QPoint pixelAt(QPointF point) const;

    QImage frame_;
    std::vector<Mark> marks_;
    std::optional<QPoint> anchor_;
    QRect band_;
};

} // namespace triptych::games
