#pragma once

#include "widgets/games/graph/graph_canvas.h"

class QToolButton;

namespace triptych::games {

/// The canvas with its tools: a legend that filters the edges, search, focus, differences, and a second canvas to
/// compare with.
class GraphBrowser : public QWidget {
    Q_OBJECT

public:
    explicit GraphBrowser(QWidget* parent = nullptr);

    GraphCanvas& canvas() { return *canvas_; }
    /// Another game is shown whole; another version of the same one keeps the view.
    void setGame(const Game& game, bool isAnother);
    /// Null while the whole graph is shown.
    const Difference* difference() const { return difference_ ? &*difference_ : nullptr; }
    /// One for each canvas on show.
    std::vector<GraphFigure> figures() const;
    void focusSearch();
    /// Shortens the legend, for a narrow pane.
    void setCompact(bool isCompact);
    /// The games on offer for comparison.
    void setLibrary(std::vector<Game> games);

Q_SIGNALS:
    void differenceChosen();
    /// A node of the second canvas was selected, or kNoNode.
    void comparedNodeSelected(const triptych::games::Game& game, triptych::games::NodeId node);

private:
    QToolButton* makeFilter(EdgeType type);
    void compareWith(int index);
    void offerParents();

    GraphCanvas* canvas_;
    GraphCanvas* other_;
    QToolButton* compare_;
    QToolButton* differ_;
    Game game_;
    int parent_ = -1; ///< from which differences are shown
    std::optional<Difference> difference_;
    QList<QToolButton*> filters_;
    std::vector<Game> library_;
    Game compared_;
    std::bitset<kEdgeTypeCount> shownTypes_ = 0b11111;
};

} // namespace triptych::games
