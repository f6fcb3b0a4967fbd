#pragma once

#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QTableView>

namespace triptych::cards {

class SetModel;

/// The set's cards, a row each. Rows stay put while their cards are edited, and move when sorted or searched again.
class SetTable : public QTableView {
    Q_OBJECT

public:
    explicit SetTable(SetDocument& document, QWidget* parent = nullptr);

    SetModel& cards() const { return *model_; }
    /// Places in the set, in the set's order.
    std::vector<std::size_t> selectedCards() const;
    void selectCards(const std::vector<std::size_t>& indices);
    /// Selects the card so many rows further down.
    void step(int rows);

    /// These two work in the background.
    void search(const QString& query);
    void filter(Filter filter);
    void setFacets(std::vector<Facet> facets) { facets_ = std::move(facets); }
    Worker& searching() { return searching_; }

    /// Every field and extra column, to be typed into; or else the few that tell cards apart.
    void showAllColumns(bool showsAll);
    std::vector<Entry> allColumns() const { return allEntries(document_->schema(), extraColumns_); }

Q_SIGNALS:
    void chosenCardsChanged();
    /// The search and the filter were dropped, to show a card that they hid.
    void searchDropped();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    struct Index;

    /// The work of finding and sorting the cards as they are now, for any thread.
    auto arrangement(std::vector<Facet> toExamine) const;
    void arrangeNow();
    void arrangeSoon();
    void showFound(std::vector<std::size_t> rows);
    void setRows(std::vector<std::size_t> rows);
    void selectQuietly(const std::vector<std::size_t>& indices);
    void dropSearch();
    void startOver();
    void followEdit(const std::vector<std::size_t>& indices);
    void noteColumnsOf(const std::vector<std::size_t>& indices);
    void layOutColumns();
    void offerColumns(const QPoint& place);
    void addColumn();

    SetDocument* document_;
    SetModel* model_;
    std::shared_ptr<Index> index_;
    QString query_;
    Filter filter_;
    std::vector<Facet> facets_;
    std::optional<Entry> sorting_;
    std::set<std::string> extraColumns_;
    std::set<std::string> hiddenColumns_;
    /// Facets may depend on the frame and the keywords.
    int detailsVersion_ = 0;
    bool showsAll_ = false;
    bool isRearranging_ = false;
    Worker searching_;
};

} // namespace triptych::cards
