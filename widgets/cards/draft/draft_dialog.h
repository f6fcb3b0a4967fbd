#pragma once

#include "core/cards/draft/draft.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace triptych::cards {

class PackView;

/// The designer's seat at a draft with seven bots.
class DraftDialog : public QDialog {
    Q_OBJECT

public:
    /// The set must outlive it.
    DraftDialog(const CardSet& set, DraftPool pool, std::uint64_t seed, QWidget* parent = nullptr);

private:
    void pick();
    void showPack();
    void showPicks();
    void showDeck();

    const CardSet* set_;
    DraftPool pool_;
    Random seeds_;
    BoosterDraft draft_;
    QLabel* heading_;
    QTableWidget* picks_;
    PackView* pack_;
    QPushButton* hint_;
    QPushButton* pick_;
};

} // namespace triptych::cards
