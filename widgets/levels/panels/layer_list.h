#pragma once

#include "widgets/levels/tools/tool.h"

#include <QListWidget>

namespace triptych::levels {

/// The map's layers, front one first: a click chooses the one to paint on, and its box hides it.
class LayerList : public QListWidget {
    Q_OBJECT

public:
    explicit LayerList(Workbench& bench, QWidget* parent = nullptr);

    void refresh();

private:
    std::size_t layerOf(int row) const { return count() - 1 - row; }

    Workbench* bench_;
    bool refreshing_ = false;
};

} // namespace triptych::levels
