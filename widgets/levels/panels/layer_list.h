#pragma once

#include "widgets/levels/tools/tool.h"

#include <QListWidget>

namespace triptych::levels {

/// The map's layers, front one first: a click chooses the one to paint on, its box hides it, a double click renames it
/// and a drag moves it. Its actions do the rest.
class LayerList : public QListWidget {
    Q_OBJECT

public:
    explicit LayerList(Workbench& bench, QWidget* parent = nullptr);

    void refresh();

protected:
    void dropEvent(QDropEvent* event) override;

private:
    LevelDocument& document() const { return bench_->document(); }
    std::size_t layerOf(int row) const { return count() - 1 - row; }
    void createActions();
    void takeOver(const QListWidgetItem& item);
    void add(Layer::Kind kind, const QString& name);
    /// Moves the active layer until it is at this place, or past it.
    void moveTo(std::ptrdiff_t place);

    Workbench* bench_;
    bool refreshing_ = false;
};

} // namespace triptych::levels
