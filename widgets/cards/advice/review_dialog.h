#pragma once

#include "core/cards/themes/set_completion.h"
#include "widgets/cards/document/set_document.h"

#include <QDialog>

namespace triptych::cards {

class CardGrid;

/// Cards that a model wrote, each to be kept or left out before any enters the set.
class ReviewDialog : public QDialog {
    Q_OBJECT

public:
    struct Occasion {
        QString title;
        QString hint;
        QStringList warnings;
    };

    ReviewDialog(const CardSet& set, const std::vector<FilledCard>& filled, const Occasion& occasion, QWidget* parent);

    PlacedCards keptCards() const;

private:
    CardGrid* grid_;
    std::vector<std::size_t> places_;
};

} // namespace triptych::cards
