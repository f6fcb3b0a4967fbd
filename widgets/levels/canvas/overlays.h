#pragma once

#include "widgets/levels/state/analyst.h"

#include <QSizeF>

#include <set>

class QPainter;

namespace triptych::levels {

/// Which findings to draw over the map.
struct Overlays {
    bool grid = false;
    bool path = true;
    bool deaths = false;
    bool roles = false;
    std::optional<Aspect> contributions;
};

/// These draw in the coordinates of MapPainter.
void paintGrid(QPainter& painter, Area visible, QSizeF cell);
void paintLocks(QPainter& painter, const std::set<int>& columns, Area visible, QSizeF cell);
void paintAnalysis(QPainter& painter, const Analysis& analysis, const Overlays& overlays, Area visible, QSizeF cell);
/// Marks cells as the model's work.
void paintProposed(QPainter& painter, const std::vector<Cell>& cells, QSizeF cell);

} // namespace triptych::levels
