#include "widgets/levels/panels/object_inspector.h"

#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/panels/property_text.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace triptych::levels {
namespace {

constexpr int kValueColumn = 1;
constexpr double kLargestNumber = 1e8;

std::string spelled(double number) {
    return QString::number(std::round(number * 1e3) / 1e3, 'g', 12).toStdString();
}

std::optional<Property> askProperty(QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(ObjectInspector::tr("Add Property"));
    auto* name = new QLineEdit;
    name->setObjectName("name");
    auto* type = new QComboBox;
    type->setObjectName("type");
    type->addItem(ObjectInspector::tr("Text"), QStringList{"", ""});
    type->addItem(ObjectInspector::tr("Whole number"), QStringList{"int", "0"});
    type->addItem(ObjectInspector::tr("Number"), QStringList{"float", "0"});
    type->addItem(ObjectInspector::tr("Yes or no"), QStringList{"bool", "true"});
    type->addItem(ObjectInspector::tr("Colour"), QStringList{"color", "#ffffffff"});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(&dialog);
    form->addRow(ObjectInspector::tr("&Name"), name);
    form->addRow(ObjectInspector::tr("&Type"), type);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted || name->text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    const QStringList chosen = type->currentData().toStringList();
    return Property{name->text().trimmed().toStdString(), chosen.first().toStdString(), chosen.last().toStdString()};
}

} // namespace

class ObjectInspector::Editors : public QStyledItemDelegate {
public:
    explicit Editors(ObjectInspector& table) : QStyledItemDelegate(&table), table_(&table) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const Row& row = table_->rows_[index.row()];
        if (row.property.type == "Multilines" || row.property.value.contains('\n')) {
            auto* lines = new QPlainTextEdit(parent);
            lines->setMinimumHeight(4 * option.rect.height());
            return lines;
        }
        if (row.choices.isEmpty() || row.property.type.starts_with("Array")) {
            return QStyledItemDelegate::createEditor(parent, option, index);
        }
        auto* box = new QComboBox(parent);
        box->setEditable(row.field == Field::Class);
        box->addItems(row.choices);
        box->setCurrentIndex(-1); // Or leaving it would give the first choice to objects that differ.
        connect(box, &QComboBox::activated, table_, [table = table_, box] { table->commitData(box); });
        return box;
    }

private:
    ObjectInspector* table_;
};

ObjectInspector::ObjectInspector(Workbench& bench) : QTableWidget(0, 2), bench_(&bench) {
    setObjectName("inspector");
    setAccessibleName(tr("Properties of the chosen objects"));
    setItemDelegate(new Editors(*this));
    setEditTriggers(CurrentChanged | SelectedClicked | DoubleClicked | EditKeyPressed);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    addCommand(*this, {"addProperty", tr("Add Property…"), {}, "plus"}, [this] { addProperty(); });
    addCommand(*this, {"removeProperty", tr("Remove Property"), {}, "trash"}, [this] { removeProperty(); });
    connect(this, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        if (!refreshing_) {
            takeOver(*item);
        }
    });
}

std::vector<ObjectInspector::Row> ObjectInspector::rowsOf(ObjectRef ref) const {
    const Map& map = bench_->document().map();
    const Layer& layer = map.layers[ref.layer];
    const MapObject& object = objectIn(map, ref);
    const ObjectClass* known = classOf(map, object);
    const MapBox box = MapBox::around(object.outline());
    const bool isTiled = !map.classes;
    std::vector<Row> rows;
    const auto add = [&](Field field, const QString& name, const char* type, const std::string& value, bool isFree) {
        rows.push_back({field, {name.toStdString(), type, value}, {}, !isFree});
    };
    add(Field::Class, tr("Class"), "", object.type, isTiled);
    if (isTiled) {
        add(Field::Name, tr("Name"), "", object.name, true);
    }
    for (const Property& property : object.properties) {
        rows.push_back({Field::Property, property, {}, !canBeTyped(property)});
        if (known != nullptr && known->choices.contains(property.name)) {
            std::ranges::transform(known->choices.at(property.name), std::back_inserter(rows.back().choices), toQt);
        }
    }
    for (const Property& property : offeredProperties(map, layer, object)) {
        if (canBeTyped(property)) {
            rows.push_back({Field::Offer, property});
        }
    }
    // As the file has them, where an infinite map may begin anywhere.
    add(Field::X, tr("X"), "float", spelled(object.position.x + (1.0 * map.origin.x * map.tileWidth)), true);
    add(Field::Y, tr("Y"), "float", spelled(object.position.y + (1.0 * map.origin.y * map.tileHeight)), true);
    add(Field::Width, tr("Width"), "float", spelled(box.width()),
        box.width() > 0 && (known == nullptr || known->resizesAcross));
    add(Field::Height, tr("Height"), "float", spelled(box.height()),
        box.height() > 0 && (known == nullptr || known->resizesDown));
    if (isTiled) {
        add(Field::Rotation, tr("Rotation"), "float", spelled(object.rotation), true);
    }
    return rows;
}

void ObjectInspector::refresh() {
    const QScopedValueRollback refreshing(refreshing_, true);
    const Map& map = bench_->document().map();
    const std::vector<ObjectRef> chosen = bench_->selection().objects();
    rows_ = chosen.empty() ? std::vector<Row>() : rowsOf(chosen.front());
    setRowCount(static_cast<int>(rows_.size()));
    std::set<std::string> classes;
    for (const Layer& layer : chosen.empty() || map.classes ? std::span<const Layer>() : std::span(map.layers)) {
        std::ranges::transform(layer.objects, std::inserter(classes, classes.end()), &MapObject::type);
    }
    std::vector<std::vector<Row>> others;
    constexpr std::size_t kMostCompared = 30;
    for (std::size_t index = 1; index < std::min(chosen.size(), kMostCompared); ++index) {
        others.push_back(rowsOf(chosen[index]));
    }
    for (int index = 0; index < rowCount(); ++index) {
        if (rows_[index].field == Field::Class) {
            std::ranges::transform(classes, std::back_inserter(rows_[index].choices), toQt);
        }
        showRow(index, std::ranges::all_of(others, [&](const std::vector<Row>& rows) {
                    return std::ranges::contains(rows, rows_[index].property, &Row::property);
                }));
    }
    for (QAction* action : actions()) {
        action->setEnabled(!map.classes);
    }
}

void ObjectInspector::showRow(int index, bool isShared) {
    const Row& row = rows_[index];
    for (const int column : {0, kValueColumn}) {
        if (item(index, column) == nullptr) {
            setItem(index, column, new QTableWidgetItem);
        }
        QFont shown = font();
        shown.setItalic(row.field == Field::Offer);
        item(index, column)->setFont(shown);
        const bool isMuted = row.field == Field::Offer || (column == 0 ? row.field != Field::Property : row.isFixed);
        item(index, column)->setData(Qt::ForegroundRole, isMuted ? QVariant(currentTheme().muted) : QVariant());
        item(index, column)
            ->setToolTip(
                plainToolTip(toQt(row.property.name) + ": " +
                             (row.field == Field::Offer ? tr("not set. Its like have this, or it changes how it plays.")
                                                        : shownValue(row.property))));
    }
    item(index, 0)->setText(toQt(row.property.name));
    item(index, 0)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    QTableWidgetItem& value = *item(index, kValueColumn);
    const bool ticks = isSwitch(row.property);
    const bool isSet = isShared && row.field != Field::Offer;
    value.setText(ticks || !isSet ? QString() : shownValue(row.property));
    value.setData(Qt::CheckStateRole,
                  ticks ? QVariant(isSet && row.property.value == "true" ? Qt::Checked : Qt::Unchecked) : QVariant());
    value.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                   (row.isFixed ? Qt::NoItemFlags : (ticks ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable)));
}

void ObjectInspector::takeOver(const QTableWidgetItem& item) {
    Row row = rows_[item.row()];
    const QString text = isSwitch(row.property) ? QVariant(item.checkState() == Qt::Checked).toString() : item.text();
    const auto value = typedValue(row.property, text, row.field == Field::Class ? QStringList() : row.choices);
    if (!value) {
        Q_EMIT bench_->hinted(value.error());
        refresh();
        return;
    }
    row.property.value = *value;
    const Map& map = bench_->document().map();
    double number = std::clamp(toQt(*value).toDouble(), -kLargestNumber, kLargestNumber);
    number = map.classes ? std::round(number) : number;
    change(tr("Change %1").arg(toQt(row.property.name)), [&](MapObject& object) {
        const ObjectClass* known = classOf(map, object);
        const MapBox box = MapBox::around(object.outline());
        const MapPoint scale{row.field == Field::Width && (known == nullptr || known->resizesAcross)
                                 ? std::max(1.0, number) / box.width()
                                 : 1,
                             row.field == Field::Height && (known == nullptr || known->resizesDown)
                                 ? std::max(1.0, number) / box.height()
                                 : 1};
        switch (row.field) {
        case Field::Class:
        case Field::Name:
            (row.field == Field::Class ? object.type : object.name) = *value;
            break;
        case Field::X:
            object.position.x = number - (1.0 * map.origin.x * map.tileWidth);
            break;
        case Field::Y:
            object.position.y = number - (1.0 * map.origin.y * map.tileHeight);
            break;
        case Field::Width:
        case Field::Height:
            if (std::isfinite(scale.x * scale.y)) {
                stretch(object, {box.left * scale.x, box.top * scale.y, box.right * scale.x, box.bottom * scale.y});
            }
            break;
        case Field::Rotation:
            object.rotation = number;
            break;
        default: // An entity has only the fields of its class.
            if (known == nullptr || std::ranges::any_of(object.properties, [&](const Property& field) {
                    return field.name == row.property.name && field.type == row.property.type;
                })) {
                levels::setProperty(object, row.property);
            }
        }
    });
}

void ObjectInspector::change(const QString& name, const std::function<void(MapObject&)>& edit) {
    bench_->document().edit(name, [&, chosen = bench_->selection().objects()](Map& map) {
        for (const ObjectRef ref : chosen) {
            MapObject& object = objectIn(map, ref);
            const MapObject before = object;
            edit(object);
            if (!map.classes && std::tie(before.type, before.name, before.properties) !=
                                    std::tie(object.type, object.name, object.properties)) {
                guessRoleAgain(map, object);
            }
        }
    });
    refresh();
}

void ObjectInspector::addProperty() {
    const std::optional<Property> property = askProperty(window());
    if (!property) {
        return;
    }
    change(tr("Add Property"), [&](MapObject& object) {
        if (!std::ranges::contains(object.properties, property->name, &Property::name)) {
            levels::setProperty(object, *property);
        }
    });
    const auto added = std::ranges::find_if(
        rows_, [&](const Row& row) { return row.field == Field::Property && row.property.name == property->name; });
    setCurrentCell(static_cast<int>(added - rows_.begin()), kValueColumn);
}

void ObjectInspector::removeProperty() {
    if (currentRow() < 0 || rows_[currentRow()].field != Field::Property) {
        Q_EMIT bench_->hinted(tr("First click the property to remove."));
        return;
    }
    const std::string name = rows_[currentRow()].property.name;
    setCurrentItem(nullptr);
    change(tr("Remove Property"), [&](MapObject& object) {
        std::erase_if(object.properties, [&](const Property& property) { return property.name == name; });
    });
}

} // namespace triptych::levels
