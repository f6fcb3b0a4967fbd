#pragma once

#include "core/cards/draft/boosters.h"

#include <QWidget>

namespace triptych::cards {

class CardGrid;
class CardView;

/// Some cards of a set, small, beside the current one in full size.
class PackView : public QWidget {
    Q_OBJECT

public:
    /// `below` goes under the small cards. The set must outlive the view.
    PackView(const CardSet& set, int cardWidth, QWidget* below = nullptr, QWidget* parent = nullptr);

    void setPack(const Pile& cards);
    CardGrid& grid() const { return *grid_; }
    /// Shows any card of the set in full size.
    void enlarge(std::size_t card);

private:
    const CardSet* set_;
    Pile cards_;
    CardGrid* grid_;
    CardView* front_;
    CardView* back_;
};

} // namespace triptych::cards
