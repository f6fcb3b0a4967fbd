#pragma once

#include "core/cards/plan/health.h"
#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QLabel;

namespace triptych::cards {

class PlanTable;
class RangeChart;

/// The set against its plan, with each hole a button that adds the missing slots, and its boosters against real ones.
class HealthDialog : public QDialog {
    Q_OBJECT

public:
    explicit HealthDialog(SetDocument& document, QWidget* parent = nullptr);

    bool isBusy() const { return counting_.isBusy(); }

private:
    QWidget* createPlanSide();
    QWidget* createBoosterSide();
    void recount();
    void showPlan();
    void showBoosters();
    void fillHole(const std::string& group, const Measure& measure);
    void editPlan();

    SetDocument* document_;
    /// Null, as is the table, if the game has no plans.
    std::shared_ptr<const Planner> planner_;
    Health health_;
    PlanTable* table_ = nullptr;
    QLabel* planNote_;
    QPushButton* addAll_;
    QPushButton* addTokens_;
    QLabel* boosterNote_;
    RangeChart* measures_;
    QLabel* mechanicsHeading_;
    RangeChart* mechanics_;
    Worker counting_;
};

} // namespace triptych::cards
