#include "widgets/cards/night/game_night.h"

#include "core/cards/game_rules.h"
#include "widgets/cards/draft/booster_dialog.h"
#include "widgets/cards/draft/draft_dialog.h"
#include "widgets/cards/draft/report_dialog.h"
#include "widgets/cards/files/file_filters.h"
#include "widgets/cards/files/set_files.h"
#include "widgets/cards/plan/health_dialog.h"
#include "widgets/cards/plan/plan_dialog.h"
#include "widgets/cards/print/print_dialog.h"
#include "widgets/cards/set/set_actions.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/progress.h"

#include <QInputDialog>
#include <QMenu>
#include <QRandomGenerator>

namespace triptych::cards {
namespace {

std::uint64_t freshSeed() {
    return QRandomGenerator::global()->generate64();
}

} // namespace

GameNight::GameNight(SetDocument& document, std::shared_ptr<ModelShelf> models, SetTable& table, SetFiles& files,
                     QWidget& pane)
    : QObject(&pane), document_(&document), models_(std::move(models)), table_(&table), files_(&files), pane_(&pane),
      menu_(new QMenu(tr("&Set"), &pane)) {
    QAction* planning = addCommand(pane, "newFromPlan", tr("&New Set from a Plan…"), {}, [this] { startFromPlan(); });
    QAction* drafting = addCommand(pane, "draft", tr("&Draft Against the Bots…"), {}, [this] { draft(); });
    QAction* reporting = addCommand(pane, "botDrafts", tr("&Let the Bots Draft…"), {}, [this] { report(); });
    QAction* printing = addCommand(pane, "print", tr("&Print…"), QKeySequence::Print, [this] { print(); });
    menu_->addActions({planning, addCommand(pane, "health", tr("&Health…"), tr("Ctrl+Shift+H"),
                                            [this] { HealthDialog(*document_, pane_).exec(); })});
    menu_->addSeparator();
    menu_->addActions({addCommand(pane, "sampleBoosters", tr("&Sample Boosters…"), {},
                                  [this] {
                                      const CardSet& set = document_->set();
                                      BoosterDialog(set, Boosters(set, packing_), freshSeed(), pane_).exec();
                                  }),
                       drafting, reporting,
                       addCommand(pane, "boosterSize", tr("&Booster Size…"), {}, [this] { chooseBoosterSize(); })});
    menu_->addSeparator();
    menu_->addAction(printing);
    files.addAction(printing);
    files.addExport(
        addCommand(pane, "exportDraftmancer", tr("Draftmancer List…"), {}, [this] { exportForDraftmancer({}); }));
    files.addExport(
        addCommand(pane, "exportDraftmancerLinked", tr("Draftmancer List with Pictures on the Web…"), {}, [this] {
            const QString address = QInputDialog::getText(
                pane_, tr("Export"), tr("The address at which you will put the folder of pictures:"));
            if (!address.trimmed().isEmpty()) {
                exportForDraftmancer(address.trimmed());
            }
        }));
    connect(&document, &SetDocument::wasReset, this, [=, this] {
        packing_ = {};
        planning->setEnabled(hasRealSets(document_->schema()));
        drafting->setEnabled(canBeDrafted(document_->schema()));
        reporting->setEnabled(drafting->isEnabled());
    });
}

void GameNight::startFromPlan() {
    const Planner planner(document_->set().schema);
    PlanDialog dialog(planner, planner.usualPlan(kUsualSetSize), tr("Start the Set"), pane_);
    if (dialog.exec() == QDialog::Accepted && confirmClose(pane_, *document_, filterOf(cardFormats().front()))) {
        CardSet set{.schema = document_->set().schema, .plan = dialog.plan()};
        const auto deal = [&](const Job&) {
            set.cards = planner.slotsFor(set, "", planner.measures().at(kAllCards), freshSeed());
        };
        if (runWithProgress(pane_, tr("Planning"), deal)) {
            const QString made =
                tr("%L1 slots. Write cards into them, or let Complete All propose them.").arg(set.cards.size());
            document_->reset(std::move(set), {}, "Untitled.cardset");
            Q_EMIT files_->message(made);
        }
    }
}

void GameNight::chooseBoosterSize() {
    int usual = 0;
    for (const BoosterSlot& slot : document_->schema().rules->setRules().boosterSlots(document_->schema())) {
        usual += slot.count;
    }
    packing_.size = QInputDialog::getInt(pane_, tr("Booster Size"), tr("Cards in a booster:"),
                                         packing_.size > 0 ? packing_.size : usual, 1, kLargestBooster);
}

std::optional<DraftPool> GameNight::judgeSet() const {
    std::optional<DraftPool> pool;
    const auto judge = [&](const Job& job) {
        pool = poolOf(*models_->modelOf(document_->schema()), document_->set(), packing_, job);
    };
    return runWithProgress(pane_, tr("Draft"), judge) ? pool : std::nullopt;
}

void GameNight::draft() {
    if (std::optional<DraftPool> pool = judgeSet()) {
        DraftDialog(document_->set(), std::move(*pool), freshSeed(), pane_).exec();
    }
}

void GameNight::report() {
    if (std::optional<DraftPool> pool = judgeSet()) {
        ReportDialog dialog(document_->set(), std::move(*pool), pane_);
        connect(&dialog, &ReportDialog::cardChosen, this, [this](std::size_t card) { table_->selectCards({card}); });
        dialog.exec();
    }
}

void GameNight::print() {
    PrintDialog dialog(std::make_shared<CardSet>(document_->set()), table_->selectedCards(), packing_.size, pane_);
    if (dialog.exec() == QDialog::Accepted) {
        files_->exportAs(tr("Sheets to print"), ".pdf", dialog.settings());
    }
}

void GameNight::exportForDraftmancer(const QString& pictureAddress) {
    std::ignore = Boosters(document_->set(), packing_); // A set that is too small is refused before a file is chosen.
    files_->exportAs(tr("Draftmancer list"), ".txt",
                     {.order = {.boosterSize = packing_.size},
                      .isForDraftmancer = true,
                      .pictureAddress = pictureAddress.toStdString(),
                      .model = [this]() -> const CardModel& { return *models_->modelOf(document_->schema()); }});
}

} // namespace triptych::cards
