#pragma once

#include "core/cards/draft/draft_report.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QLabel;
class QSpinBox;
class QTreeWidget;

namespace triptych::cards {

class BarChart;

/// What eight bots make of the set over many drafts.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    /// The set must outlive it.
    ReportDialog(const CardSet& set, DraftPool pool, QWidget* parent = nullptr);

    bool isBusy() const { return drafting_.isBusy(); }

Q_SIGNALS:
    /// The designer wants to work on this card, and the dialog has closed.
    void cardChosen(std::size_t card);

private:
    QTreeWidget* createList(const char* name, const QString& rate);
    void run();
    void showReport(const DraftReport& report);

    const CardSet* set_;
    std::shared_ptr<const DraftPool> pool_;
    QSpinBox* drafts_;
    BarChart* shares_;
    BarChart* strengths_;
    QTreeWidget* first_;
    QTreeWidget* last_;
    QLabel* caveats_;
    Worker drafting_;
};

} // namespace triptych::cards
