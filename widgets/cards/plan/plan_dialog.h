#pragma once

#include "core/cards/plan/planner.h"

#include <QDialog>

class QSpinBox;

namespace triptych::cards {

class PlanTable;

/// Edits a plan. Whatever number is typed, the others give way so that it still adds up.
class PlanDialog : public QDialog {
    Q_OBJECT

public:
    /// `verb` is on the button that accepts it. The planner must outlive the dialog.
    PlanDialog(const Planner& planner, SetPlan plan, const QString& verb, QWidget* parent = nullptr);

    const SetPlan& plan() const { return plan_; }

private:
    void refresh();

    SetPlan plan_;
    /// What a new size is scaled from, so that stepping through sizes does not pile up rounding. Empty for the usual.
    SetPlan edited_;
    QSpinBox* size_;
    PlanTable* table_;
};

} // namespace triptych::cards
