#pragma once

#include "widgets/levels/tools/tool.h"

#include <QTableWidget>

namespace triptych::levels {

/// The class, name, place, size and properties of the chosen objects. A change goes to all of them.
/// Its actions add and remove properties.
class ObjectInspector : public QTableWidget {
    Q_OBJECT

public:
    explicit ObjectInspector(Workbench& bench);

    /// Call when the map or the choice of objects may have changed.
    void refresh();

private:
    class Editors;

    enum class Field : std::uint8_t { Class, Name, X, Y, Width, Height, Rotation, Property, Offer };
    struct Row {
        Field field = Field::Property;
        Property property; ///< An object's own fields are described as if they were properties.
        QStringList choices;
        bool isFixed = false;
    };

    std::vector<Row> rowsOf(ObjectRef ref) const;
    void showRow(int index, bool isShared);
    void takeOver(const QTableWidgetItem& item);
    void change(const QString& name, const std::function<void(MapObject&)>& edit);
    void addProperty();
    void removeProperty();

    Workbench* bench_;
    std::vector<Row> rows_;
    bool refreshing_ = false;
};

} // namespace triptych::levels
