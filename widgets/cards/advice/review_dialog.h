#pragma once

#include "core/cards/completion/set_completion.h"
#include "widgets/cards/document/set_document.h"

#include <QDialog>

namespace triptych::cards {

class CardGrid;

/// The cards that "Complete all" made, each to be kept or left out before any enters the set.
class ReviewDialog : public QDialog {
    Q_OBJECT

public:
    ReviewDialog(const CardSet& set, const std::vector<FilledCard>& filled, QWidget* parent);

    PlacedCards keptCards() const;

private:
    CardGrid* grid_;
    std::vector<std::size_t> places_;
};

} // namespace triptych::cards
