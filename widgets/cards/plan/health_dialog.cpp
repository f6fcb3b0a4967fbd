#include "widgets/cards/plan/health_dialog.h"

#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include "widgets/cards/plan/plan_dialog.h"
#include "widgets/cards/plan/plan_table.h"
#include "widgets/cards/plan/range_chart.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace triptych::cards {

HealthDialog::HealthDialog(SetDocument& document, QWidget* parent)
    : QDialog(parent), document_(&document),
      planner_(hasRealSets(document.schema()) ? std::make_shared<Planner>(document.set().schema) : nullptr),
      planNote_(mutedLabel()), addAll_(primaryButton({})), addTokens_(new QPushButton), boosterNote_(mutedLabel()),
      measures_(new RangeChart), mechanicsHeading_(headingLabel(tr("Mechanics in a booster"))),
      mechanics_(new RangeChart) {
    setWindowTitle(tr("Health of the Set"));
    resize(planner_ ? 1220 : 440, 660);
    addAll_->setObjectName("addAll");
    addTokens_->setObjectName("addTokens");
    boosterNote_->setObjectName("boosterNote");
    auto* undo = new QPushButton(tr("Undo"));
    auto* close = new QPushButton(tr("Close"));
    QWidget* planSide = createPlanSide();
    setLayout(stacked({{sideBySide({{planSide, 7}, {createBoosterSide(), 3}}, {.between = 16}), 1},
                       sideBySide({addAll_, addTokens_, Stretch{}, undo, close})}));
    planSide->setVisible(planner_ != nullptr);
    addAll_->hide();
    addTokens_->hide();
    undo->setEnabled(false);
    undo->setShortcut(QKeySequence::Undo);
    close->setDefault(true);

    QUndoStack* history = &document.undoStack();
    connect(history, &QUndoStack::indexChanged, this, [this, undo, first = history->index()](int index) {
        undo->setEnabled(index > first);
        recount();
    });
    connect(undo, &QPushButton::clicked, history, &QUndoStack::undo);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(addAll_, &QPushButton::clicked, this, [this] { fillHole("", planner_->measures().at(kAllCards)); });
    connect(addTokens_, &QPushButton::clicked, this, [this] {
        attempt(this, tr("Nothing was added."), [this] {
            document_->insertCards(document_->set().cards.size(), std::exchange(health_.missingTokens, {}),
                                   tr("Add Tokens"));
        });
    });
    connect(&counting_, &Worker::failed, boosterNote_, &QLabel::setText);
    recount();
}

QWidget* HealthDialog::createPlanSide() {
    auto* side = new QWidget;
    auto* edit = new QPushButton(tr("Edit the Plan…"));
    edit->setObjectName("editPlan");
    connect(edit, &QPushButton::clicked, this, &HealthDialog::editPlan);
    side->setLayout(
        stacked({sideBySide({{stacked({headingLabel(tr("Against the plan")), planNote_}), 1}, edit})}, {QMargins()}));
    if (planner_) {
        table_ = new PlanTable(*planner_);
        table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        table_->setSelectionMode(QAbstractItemView::NoSelection);
        table_->setTabKeyNavigation(false);
        side->layout()->addWidget(table_);
    }
    return side;
}

QWidget* HealthDialog::createBoosterSide() {
    auto* page = new QWidget;
    page->setLayout(stacked(
        {headingLabel(tr("In a booster")), boosterNote_, measures_, Gap{8}, mechanicsHeading_, mechanics_, Stretch{}},
        {QMargins(0, 0, 4, 0)}));
    auto* side = new QScrollArea;
    side->setAccessibleName(tr("In a booster"));
    side->setWidgetResizable(true);
    side->setWidget(page);
    return side;
}

void HealthDialog::recount() {
    const auto count = [set = document_->set(), planner = planner_](const Job&) {
        return healthOf(set, planner.get());
    };
    counting_.run(count, [this](Health health) {
        health_ = std::move(health);
        showBoosters();
        if (planner_) {
            showPlan();
        }
    });
}

void HealthDialog::showPlan() {
    int missing = 0;
    table_->forEachCell([&](QTableWidgetItem& cell, const std::string& group, const Measure& measure) {
        const int count = countIn(health_.counts, group, measure.key);
        const int planned = countIn(health_.plan, group, measure.key);
        const QString text = count + planned == 0 ? "" : tr("%L1 / %L2").arg(count).arg(planned);
        const int hole = group.empty() ? 0 : health_.holeAt(group, measure.key);
        missing += !group.empty() && measure.key == kAllCards ? std::max(planned - count, 0) : 0;
        cell.setText(hole > 0 ? "" : text);
        table_->removeCellWidget(cell.row(), cell.column());
        if (hole > 0) {
            auto* button = new QPushButton(tr("%1  +%L2").arg(text).arg(hole));
            button->setObjectName(toQt(group + ":" + measure.key));
            button->setProperty("role", "hole");
            button->setAutoDefault(false);
            button->setToolTip(tr("%1, %2: add the missing slots")
                                   .arg(toQt(planner_->groupNamed(group).label), toQt(toLower(measure.label))));
            button->setAccessibleName(button->toolTip());
            connect(button, &QPushButton::clicked, this, [this, group, &measure] { fillHole(group, measure); });
            table_->setCellWidget(cell.row(), cell.column(), button);
        }
    });
    planNote_->setText((health_.hasOwnPlan ? tr("The cards that the set has, of those planned.")
                                           : tr("The set has no plan, so this is the usual one for its size.")) +
                       tr(" Click a hole to add its missing slots."));
    addAll_->setText(missing == 1 ? tr("Add the Missing Slot") : tr("Add All %L1 Missing Slots").arg(missing));
    addAll_->setVisible(missing > 0 && health_.hasOwnPlan);
}

void HealthDialog::showBoosters() {
    constexpr std::size_t kMostMechanics = 60;
    if (!health_.boosterProblem.empty()) {
        boosterNote_->setText(toQt(capitalised(health_.boosterProblem) + "."));
    } else {
        boosterNote_->setText(planner_ ? tr("The bands span %1 real sets.").arg(health_.realSets)
                                       : tr("Triptych has no figures of real sets of this game."));
    }
    measures_->setRows(health_.measures);
    mechanics_->setRows({std::from_range, health_.mechanics | std::views::take(kMostMechanics)});
    mechanicsHeading_->setVisible(!health_.mechanics.empty());
    const std::size_t tokens = health_.missingTokens.size();
    addTokens_->setText(tokens == 1 ? tr("Add the Missing Token") : tr("Add %L1 Missing Tokens").arg(tokens));
    addTokens_->setToolTip(plainToolTip(
        tr("Cards of the set make these: %1").arg(toQt(join(mapped(health_.missingTokens, &Card::name), ", ")))));
    addTokens_->setVisible(tokens > 0);
}

/// The usual plan becomes the set's own with the first hole that is filled, or it would grow with the set.
void HealthDialog::fillHole(const std::string& group, const Measure& measure) {
    attempt(this, tr("Nothing was added."), [&] {
        CardSet set = document_->set();
        SetDetails details = document_->details();
        details.plan = set.plan = set.plan.empty() ? health_.plan : set.plan;
        if (auto slots = planner_->slotsFor(set, group, measure, set.cards.size()); !slots.empty()) {
            document_->appendCards(std::move(slots), std::move(details), tr("Add Slots"));
        }
    });
}

void HealthDialog::editPlan() {
    PlanDialog dialog(*planner_, health_.plan, tr("Use This Plan"), this);
    if (dialog.exec() == QDialog::Accepted) {
        SetDetails details = document_->details();
        details.plan = dialog.plan();
        document_->setDetails(std::move(details), tr("Edit the Plan"));
    }
}

} // namespace triptych::cards
