#include "widgets/cards/advice/review_dialog.h"

#include "widgets/cards/controls/card_grid.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace triptych::cards {

ReviewDialog::ReviewDialog(const CardSet& set, const std::vector<FilledCard>& filled, const Occasion& occasion,
                           QWidget* parent)
    : QDialog(parent), grid_(new CardGrid(205)) {
    setWindowTitle(occasion.title);
    constexpr std::size_t kInRow = 5;
    resize(std::clamp<int>(static_cast<int>(filled.size()), 3, kInRow) * 220, filled.size() > kInRow ? 670 : 380);
    std::vector<Card> cards;
    QStringList refusals = occasion.warnings;
    for (const FilledCard& result : filled) {
        if (result.refusal.empty()) {
            places_.push_back(result.index);
            cards.push_back(result.card);
        } else {
            refusals << tr("Card %1 stays as it is: %2").arg(result.index + 1).arg(toQt(result.refusal));
        }
    }
    grid_->setObjectName("review");
    grid_->setAccessibleName(windowTitle());
    grid_->setCards(CardStyle::of(set), std::move(cards), 0);
    for (int row = 0; row < grid_->count(); ++row) {
        grid_->item(row)->setCheckState(Qt::Checked);
    }

    auto* problems = new QPlainTextEdit(refusals.join('\n'));
    problems->setReadOnly(true);
    problems->setMaximumHeight(70);
    auto* cancel = new QPushButton(tr("Cancel"));
    QPushButton* keep = primaryButton({});
    keep->setObjectName("keep");
    keep->setDefault(true);
    QLabel* hint = mutedLabel(occasion.hint);
    setLayout(stacked({{grid_, 1}, problems, sideBySide({{hint, 1}, cancel, keep})}));
    problems->setVisible(!refusals.isEmpty());

    const auto count = [this, keep] {
        const std::size_t kept = keptCards().size();
        keep->setText(tr("Accept %1 of %2").arg(kept).arg(places_.size()));
        keep->setEnabled(kept > 0);
    };
    count();
    connect(grid_, &QListWidget::itemChanged, this, count);
    connect(keep, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
}

PlacedCards ReviewDialog::keptCards() const {
    PlacedCards kept;
    for (int row = 0; row < grid_->count(); ++row) {
        if (grid_->item(row)->checkState() == Qt::Checked) {
            kept.emplace(places_.at(row), grid_->cards().at(row));
        }
    }
    return kept;
}

} // namespace triptych::cards
