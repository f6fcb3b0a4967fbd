#pragma once

#include "widgets/levels/tools/tool.h"

#include <QWidget>

class QLabel;

namespace triptych::levels {

class LayerList;
class LevelCanvas;
class MapPainter;
class ObjectInspector;
class Palette;
class ToolBox;

/// The column beside the canvas: the tools, what they paint with or the chosen objects' properties, the layers, and
/// where the mouse is.
class ToolColumn : public QWidget {
    Q_OBJECT

public:
    ToolColumn(Workbench& bench, ToolBox& tools, LevelCanvas& canvas, MapPainter& painter);

    /// Call when the map, the active layer or the selection may have changed.
    void refresh();
    void setCompact(bool isCompact);
    QSize sizeHint() const override;

private:
    void showChosen();
    void showPointer();

    Workbench* bench_;
    const LevelCanvas* canvas_;
    Palette* palette_;
    ObjectInspector* inspector_;
    QLabel* inspectorTitle_;
    QWidget* inspecting_; ///< It takes the palette's place while objects are chosen.
    LayerList* layers_;
    QLabel* pointer_;
    QList<QWidget*> extras_; ///< What a compact column does without.
};

} // namespace triptych::levels
