#pragma once

#include "core/cards/plan/planner.h"

#include <QTableWidget>

namespace triptych::cards {

/// A row for each measure, and a column for each group and for all together. Every cell has an item.
class PlanTable : public QTableWidget {
public:
    explicit PlanTable(const Planner& planner, QWidget* parent = nullptr);

    const Measure& measureAt(int row) const { return planner_->measures().all().at(row); }
    /// "" for the last column.
    std::string groupAt(int column) const;

    void forEachCell(const std::function<void(QTableWidgetItem&, const std::string& group, const Measure&)>& visit);

private:
    const Planner* planner_;
};

} // namespace triptych::cards
