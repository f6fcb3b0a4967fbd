#pragma once

#include "core/cards/card_finder.h"

#include <QToolButton>

namespace triptych::cards {

/// A menu of facets, in which values are ticked. The button is lit while any is.
class FilterButton : public QToolButton {
    Q_OBJECT

public:
    explicit FilterButton(QWidget* parent = nullptr);

    void setFacets(std::vector<Facet> facets);
    /// Unticks everything, without a signal.
    void clear();

    const std::vector<Facet>& facets() const { return facets_; }
    const Filter& filter() const { return filter_; }
    /// Such as "White or Blue · Rare".
    QString summary() const;

Q_SIGNALS:
    void changed();

private:
    void fillMenu();
    void toggle(const std::string& facet, const std::string& value);

    std::vector<Facet> facets_;
    Filter filter_;
};

} // namespace triptych::cards
