#pragma once

#include "widgets/levels/tools/tool.h"
#include "widgets/render/levels/map_painter.h"

#include <QTableView>

class QStandardItemModel;

namespace triptych::levels {

/// Tiles to paint with, which grow or flow to fill its width. Dragging over several makes a stamp of them.
class TileSheet : public QTableView {
    Q_OBJECT

public:
    TileSheet(Workbench& bench, MapPainter& painter);

    /// A set of the map's tiles, as it is laid out in its image; or with no set, Triptych's own pieces.
    void showSet(std::optional<std::string> set);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Swatches;

    int looseColumns() const;
    void fill();
    void fitCells();
    void makeStamp();
    void markStamp();

    Workbench* bench_;
    QStandardItemModel* cells_;
    std::optional<std::string> set_;
    Clip sheet_;
    bool isLoose_ = true; ///< Whether its tiles have no places of their own.
    bool choosing_ = false;
};

} // namespace triptych::levels
