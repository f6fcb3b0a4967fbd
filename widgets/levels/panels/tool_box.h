#pragma once

#include "widgets/levels/tools/tool.h"

#include <QWidget>

#include <memory>

class QActionGroup;

namespace triptych::levels {

class LevelCanvas;

/// The tools and their buttons. The keys are Tiled's, where Tiled has the tool.
class ToolBox : public QWidget {
    Q_OBJECT

public:
    /// The tools' keys work within `scope`.
    ToolBox(Workbench& bench, LevelCanvas& canvas, QWidget& scope);

    Tool& current() const { return *current_; }
    QList<QAction*> choices() const;
    /// Takes up the brush, unless the tool in hand paints with the stamp too.
    void bePainting();

private:
    QActionGroup* group_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* current_ = nullptr;
};

} // namespace triptych::levels
