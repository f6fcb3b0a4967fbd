#include "widgets/cards/plan/plan_dialog.h"

#include "widgets/cards/plan/plan_table.h"
#include "widgets/common/layout.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace triptych::cards {

PlanDialog::PlanDialog(const Planner& planner, SetPlan plan, const QString& verb, QWidget* parent)
    : QDialog(parent), plan_(std::move(plan)), size_(new QSpinBox), table_(new PlanTable(planner)) {
    setWindowTitle(tr("Plan"));
    resize(900, 650);
    edited_ = plan_ == planner.usualPlan(countIn(plan_, "", kAllCards)) ? SetPlan() : plan_;
    size_->setObjectName("planSize");
    size_->setRange(kSmallestPlan, kLargestPlan);
    size_->setSingleStep(10);
    size_->setSuffix(tr(" cards"));
    size_->setAccessibleName(tr("Size of the set"));
    size_->setKeyboardTracking(false);
    table_->setEditTriggers(
        PlanTable::EditTriggers(PlanTable::AllEditTriggers).setFlag(PlanTable::CurrentChanged, false));
    auto* usual = new QPushButton(tr("Back to the Usual Plan"));
    auto* cancel = new QPushButton(tr("Cancel"));
    QPushButton* done = primaryButton(verb);
    done->setObjectName("acceptPlan");
    for (QPushButton* button : {usual, cancel, done}) {
        button->setAutoDefault(false); // Enter ends the typing of a number.
    }
    QLabel* hint = mutedLabel(tr("The usual plan has the proportions of %1 real sets. Type over any number, and the "
                                 "others give way.")
                                  .arg(planner.realSets().titles.size()));
    setLayout(
        stacked({sideBySide({size_, Gap{6}, {hint, 1}}), {table_, 1}, sideBySide({usual, Stretch{}, cancel, done})}));
    refresh();

    connect(size_, &QSpinBox::valueChanged, this, [this, &planner](int size) {
        plan_ = edited_.empty() ? planner.usualPlan(size) : edited_;
        planner.setCount(plan_, "", planner.measures().at(kAllCards), size);
        refresh();
    });
    connect(table_, &QTableWidget::itemChanged, this, [this, &planner](const QTableWidgetItem* cell) {
        planner.setCount(plan_, table_->groupAt(cell->column()), table_->measureAt(cell->row()),
                         std::clamp(cell->data(Qt::EditRole).toInt(), 0, kLargestPlan));
        edited_ = plan_;
        refresh();
    });
    connect(usual, &QPushButton::clicked, this, [this, &planner] {
        edited_.clear();
        plan_ = planner.usualPlan(size_->value());
        refresh();
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
}

void PlanDialog::refresh() {
    const QSignalBlocker quietTable(table_);
    const QSignalBlocker quietSize(size_);
    const Theme theme = currentTheme();
    size_->setValue(countIn(plan_, "", kAllCards));
    table_->forEachCell([&](QTableWidgetItem& cell, const std::string& group, const Measure& measure) {
        const int count = countIn(plan_, group, measure.key);
        cell.setData(Qt::EditRole, count);
        cell.setForeground(count == 0 ? withAlpha(theme.muted, 0.5) : theme.text);
    });
}

} // namespace triptych::cards
