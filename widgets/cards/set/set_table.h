#pragma once

#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QTableView>

namespace triptych::cards {

/// The set's cards, a row each. Rows stay put while their cards are edited, and move when sorted or searched again.
class SetTable : public QTableView {
    Q_OBJECT

public:
    explicit SetTable(SetDocument& document, QWidget* parent = nullptr);

    /// Places in the set, in the set's order.
    std::vector<std::size_t> selectedCards() const;
    void selectCards(const std::vector<std::size_t>& indices);
    /// In the background.
    void search(const QString& query);
    bool isSearching() const { return searching_.isBusy(); }

    /// Selects the card so many rows further down.
    void step(int rows);

Q_SIGNALS:
    void chosenCardsChanged();
    /// The search was dropped, to show a card that it hid.
    void searchDropped();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    class Model;

    void selectQuietly(const std::vector<std::size_t>& indices);
    void showFound(std::vector<std::size_t> rows);
    void setRows(std::vector<std::size_t> rows);
    void startOver();
    void rearrange(const std::vector<std::size_t>& toSelect);

    SetDocument* document_;
    Model* model_;
    QString query_;
    bool isRearranging_ = false;
    Worker searching_;
};

} // namespace triptych::cards
