#include "widgets/cards/plan/plan_table.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace triptych::cards {

PlanTable::PlanTable(const Planner& planner, QWidget* parent) : QTableWidget(parent), planner_(&planner) {
    QStringList groups;
    for (const PlanGroup& group : planner.groups()) {
        groups << toQt(group.label);
    }
    groups << tr("All");
    setColumnCount(static_cast<int>(groups.size()));
    setHorizontalHeaderLabels(groups);
    setRowCount(static_cast<int>(planner.measures().all().size()));
    for (int row = 0; row < rowCount(); ++row) {
        setVerticalHeaderItem(row, new QTableWidgetItem(toQt(measureAt(row).label)));
        for (int column = 0; column < columnCount(); ++column) {
            auto* cell = new QTableWidgetItem;
            cell->setTextAlignment(Qt::AlignCenter);
            if (static_cast<int>(measureAt(row).kind) % 2 == 0) { // Bands tell the kinds apart.
                cell->setBackground(withAlpha(currentTheme().text, 0.05));
            }
            setItem(row, column, cell);
        }
    }
    setObjectName("planTable");
    setAccessibleName(tr("The plan"));
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setStyleSheet("QTableCornerButton::section { background: transparent; border: none; }");
    setSelectionMode(SingleSelection);
    setVerticalScrollMode(ScrollPerPixel);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setDefaultSectionSize(26);
}

std::string PlanTable::groupAt(int column) const {
    return column < std::ssize(planner_->groups()) ? planner_->groups()[column].key : "";
}

void PlanTable::forEachCell(const std::function<void(QTableWidgetItem&, const std::string&, const Measure&)>& visit) {
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            visit(*item(row, column), groupAt(column), measureAt(row));
        }
    }
}

} // namespace triptych::cards
