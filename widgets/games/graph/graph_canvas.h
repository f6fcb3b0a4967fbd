#pragma once

#include "widgets/render/games/graph_figure.h"

#include <QWidget>

namespace triptych::games {

/// A game graph to explore: drag to pan, scroll to zoom, click a node to select it, drag it to move it.
class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    explicit GraphCanvas(QWidget* parent = nullptr);

    /// Another game is laid out and fitted afresh; another version of the same one keeps the view.
    /// With a difference, only what differs is shown.
    void setGame(const Game& game, bool isAnother, const Difference* difference = nullptr);
    void setShownTypes(std::bitset<kEdgeTypeCount> types);
    void setFocused(bool isFocused);
    void setSearch(const QString& text);
    void setGlow(std::vector<float> glow);

    NodeId selected() const { return look_.selected; }
    void select(NodeId node);
    /// Selects and centres the next node that the search matches.
    void selectNextMatch();
    void fit();
    void zoomBy(double factor, QPointF about);

    double zoom() const { return look_.zoom; }
    QPoint positionOf(NodeId node) const;
    GraphPainter::Tally tally() const { return tally_; }
    bool shows(NodeId node) const { return graph_.isShown(node); }
    /// What is in view, for a white page.
    GraphFigure figure() const;

Q_SIGNALS:
    void selectionChanged(triptych::games::NodeId node);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, View, Node, Minimap };

    QTransform sceneToView() const;
    QPointF toScene(QPointF point) const { return sceneToView().inverted().map(point); }
    QRectF visibleScene() const;
    /// Empty while the whole graph is in view.
    QRectF minimapBox() const;
    void paintMinimap(QPainter& painter) const;
    void centreOn(QPointF point);
    void selectTowards(QPointF direction);

    GraphPainter graph_;
    GraphLook look_;
    GraphPainter::Tally tally_;
    Game game_;
    QString difference_; ///< in words; empty when all is shown
    QPointF centre_;
    bool followsSize_ = true; ///< until the user pans or zooms
    Drag drag_ = Drag::None;
    QPointF lastPoint_;
    double travelled_ = 0;
};

} // namespace triptych::games
