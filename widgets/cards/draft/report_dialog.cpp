#include "widgets/cards/draft/report_dialog.h"

#include "core/common/mapped.h"
#include "core/io/text.h"
#include "widgets/cards/controls/bar_chart.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace triptych::cards {
namespace {

QString percent(double share) {
    return QString("%L1%").arg(100 * share, 0, 'f', 0);
}

} // namespace

ReportDialog::ReportDialog(const CardSet& set, DraftPool pool, QWidget* parent)
    : QDialog(parent), set_(&set), pool_(std::make_shared<DraftPool>(std::move(pool))), drafts_(new QSpinBox),
      shares_(new BarChart(Qt::Vertical)), strengths_(new BarChart(Qt::Vertical)),
      first_(createList("first", tr("First"))), last_(createList("last", tr("Last three"))),
      caveats_(mutedLabel(toQt(kNoGamesPlayed))) {
    setWindowTitle(tr("The Bots' Drafts"));
    resize(1000, 650);
    shares_->setObjectName("shares");
    shares_->setAccessibleName(tr("Share of the decks"));
    strengths_->setAccessibleName(tr("Strength of those decks, from 0 to 5"));
    caveats_->setObjectName("caveats");
    drafts_->setRange(1, 100'000);
    drafts_->setSingleStep(kUsualDrafts);
    drafts_->setValue(kUsualDrafts);
    drafts_->setSuffix(tr(" drafts"));
    drafts_->setAccessibleName(tr("Drafts"));
    drafts_->setKeyboardTracking(false);
    auto* progress = new QProgressBar;
    progress->setFixedWidth(90);
    auto* close = new QPushButton(tr("Close"));
    close->setAutoDefault(false);
    const auto column = [](BarChart* chart, const QString& heading, QTreeWidget* list) {
        return stacked({headingLabel(chart->accessibleName()), {chart, 2}, Gap{8}, headingLabel(heading), {list, 4}});
    };
    setLayout(stacked({{sideBySide({column(shares_, tr("Taken first. Double-click a card to edit it"), first_),
                                    column(strengths_, tr("Taken last"), last_)},
                                   {.between = 18}),
                        1},
                       sideBySide({{caveats_, 1}, progress, drafts_, close})}));

    connect(drafts_, &QSpinBox::valueChanged, this, &ReportDialog::run);
    connect(&drafting_, &Worker::busyChanged, progress, &QWidget::setVisible);
    connect(&drafting_, &Worker::progressed, progress,
            [progress](double done) { progress->setValue(qRound(100 * done)); });
    connect(&drafting_, &Worker::failed, caveats_, &QLabel::setText);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    run();
}

QTreeWidget* ReportDialog::createList(const char* name, const QString& rate) {
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setAccessibleName(rate);
    list->setHeaderLabels({tr("Card"), tr("Strength"), tr("Mean pick"), rate});
    list->headerItem()->setToolTip(3, tr("The share of the boosters that held it"));
    list->setRootIsDecorated(false);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        accept();
        Q_EMIT cardChosen(item->data(0, Qt::UserRole).toULongLong());
    });
    return list;
}

void ReportDialog::run() {
    drafting_.run(
        [pool = pool_, drafts = drafts_->value()](const Job& job) { return draftMany(*pool, drafts, 0, job); },
        [this](const DraftReport& report) { showReport(report); });
}

void ReportDialog::showReport(const DraftReport& report) {
    constexpr std::size_t kListed = 30;
    shares_->setBars(mapped(report.decks, [](const DraftReport::Decks& decks) {
        return BarChart::Bar{toQt(decks.colors), decks.share, percent(decks.share)};
    }));
    strengths_->setBars(mapped(report.decks, [](const DraftReport::Decks& decks) {
        return BarChart::Bar{toQt(decks.colors), decks.strength.value_or(0),
                             decks.strength ? QString("%L1").arg(*decks.strength, 0, 'f', 2) : "–"};
    }));
    for (QTreeWidget* list : {first_, last_}) {
        list->clear();
        for (const DraftReport::Picks& picks : report.extremes(list == first_, kListed)) {
            auto* item = new QTreeWidgetItem(list, {toQt(nameOfSide(*set_, picks.card, 0)),
                                                    QString("%L1").arg(pool_->cards[picks.card].strength, 0, 'f', 1),
                                                    QString("%L1").arg(picks.pick, 0, 'f', 1),
                                                    percent(list == first_ ? picks.first : picks.last)});
            item->setData(0, Qt::UserRole, QVariant::fromValue(picks.card));
        }
    }
    caveats_->setText(toQt(join(report.caveats, " ")));
}

} // namespace triptych::cards
