#pragma once

#include "widgets/render/levels/map_painter.h"

#include <QDialog>

class QComboBox;
class QTreeWidget;
class QTreeWidgetItem;

namespace triptych::levels {

/// Lists what each layer, tile and kind of object in a map is taken to be, and lets the designer correct that.
class RolesDialog : public QDialog {
    Q_OBJECT

public:
    RolesDialog(Map map, MapPainter& painter, QWidget* parent);

    const std::map<std::string, std::string>& roles() const { return map_.roles; }

private:
    /// One row: something that has a role, and how to work that role out.
    struct Subject {
        std::string key;
        QTreeWidgetItem* item = nullptr;
        std::function<Tile()> role;
    };

    void listLayer(const Layer& layer);
    void assign(int choice);
    void showRoles();
    QIcon swatch(TileId id, Tile role) const;

    Map map_;
    MapPainter* painter_;
    QTreeWidget* tree_;
    QComboBox* choice_;
    std::vector<Subject> subjects_;
};

} // namespace triptych::levels
