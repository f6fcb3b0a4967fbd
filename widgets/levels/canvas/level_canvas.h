#pragma once

#include "core/levels/suggest/suggestions.h"
#include "widgets/levels/canvas/overlays.h"
#include "widgets/levels/tools/paint_tools.h"
#include "widgets/render/levels/map_painter.h"

#include <QAbstractScrollArea>
#include <QElapsedTimer>
#include <QTimer>

namespace triptych::levels {

/// The view in which a level is edited. It scrolls, zooms and draws, and hands the mouse to the chosen tool.
/// Its actions are for the View menu.
class LevelCanvas : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// Where the canvas is looking. Each tab keeps its own.
    struct View {
        std::optional<double> cellWidth; ///< Empty while it fits the level to the canvas by itself.
        QPoint scroll;
    };

    LevelCanvas(Workbench& bench, const Analyst& analyst, MapPainter& painter, QWidget* parent = nullptr);

    void setTool(Tool& tool);
    const Overlays& overlays() const { return overlays_; }
    void setOverlays(const Overlays& overlays);
    /// Shows a suggestion in place of the map, or with null the map again.
    void preview(const Suggestion* suggestion);
    const std::optional<Suggestion>& previewed() const { return previewed_; }
    /// Call when the map has changed, or another has come to the front.
    void refresh();

    View view() const;
    void setView(const View& view);
    /// Zooms in by so many steps, keeping the point under `anchor` where it is.
    void zoomBy(int steps, std::optional<QPointF> anchor = {});
    /// Fits the level's height or, if that is fitted already, its width.
    void fit();
    void centreOn(QPointF cells);

    QSizeF cellSize() const;
    /// The part of the map in view, in cells.
    QRectF visibleCells() const;
    /// The middle of a cell, in the viewport.
    QPoint centreOf(Cell cell) const;
    std::optional<Cell> hoveredCell() const;

Q_SIGNALS:
    void viewChanged();
    void hovered();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    /// All that the sky behind the map depends on.
    struct Outlook {
        QSize pixels;
        QRectF box;
        QSizeF cell;
        std::string background;
        bool hasOwnArt = false;
        bool isDark = false;
        bool operator==(const Outlook&) const = default;
    };

    const Map& map() const { return bench_->document().map(); }
    QPointF origin() const;
    Pointer pointerAt(const QMouseEvent& event) const;
    /// The one that is previewed, or else the level.
    const Map& shownMap() const;
    void updateScrollRanges();
    void finishDrag();
    QAction* addSwitch(const char* name, const QString& text);
    void setPanReady(bool isReady);
    const QPixmap& backdrop(const Map& shown);
    void paintCursor(QPainter& painter, QSizeF cell);
    void paintSelection(QPainter& painter, QSizeF cell) const;

    Workbench* bench_;
    const Analyst* analyst_;
    MapPainter* painter_;
    PickTool picker_;
    Tool* tool_;
    Tool* dragging_ = nullptr;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    Overlays overlays_;
    std::optional<Suggestion> previewed_;
    std::optional<TileGrid> roles_; // For the roles overlay, made when first needed.
    Outlook outlook_;
    QPixmap backdrop_; // Of that outlook. Its smooth hills take longer to draw than all the tiles.
    std::optional<double> cellWidth_;
    std::optional<Pointer> pointer_;
    std::optional<QPoint> panningFrom_;
    bool panReady_ = false;
    int wheelRemainder_ = 0;
    QAction* labels_;
    QAction* animation_;
    QElapsedTimer clock_;
    QTimer nextFrame_;
};

} // namespace triptych::levels
