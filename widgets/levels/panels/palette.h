#pragma once

#include "widgets/levels/tools/tool.h"
#include "widgets/render/levels/map_painter.h"

#include <QWidget>

class QComboBox;
class QStandardItemModel;
class QTableView;

namespace triptych::levels {

/// The tiles to paint with: each tileset as it is laid out in its image, and Triptych's own pieces.
/// Dragging over several makes a stamp of them.
class Palette : public QWidget {
    Q_OBJECT

public:
    Palette(Workbench& bench, MapPainter& painter, QWidget* parent = nullptr);

    /// Call when the map or the active layer may have changed.
    void refresh();

Q_SIGNALS:
    void chosen();

private:
    class Swatches;

    /// The active layer, if the map's tiles can go on it.
    const Layer* paintedLayer() const;
    void showSet();
    void makeStamp();
    void markStamp();

    Workbench* bench_;
    QComboBox* sets_;
    QTableView* table_;
    QStandardItemModel* cells_;
    Clip sheet_; // What the table shows.
    std::optional<std::string> layerName_;
    std::map<std::string, std::string> roles_;
    bool choosing_ = false;
};

} // namespace triptych::levels
