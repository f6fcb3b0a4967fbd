#pragma once

#include "core/cards/card_finder.h"
#include "core/cards/card_set.h"
#include "widgets/common/document.h"

#include <map>

namespace triptych::cards {

/// Cards by their places in a set.
using PlacedCards = std::map<std::size_t, Card>;

/// All that a set has besides its cards.
struct SetDetails {
    std::string title;
    std::string code;
    std::vector<Keyword> keywords;
    SetLook look;
    SetPlan plan;
    Archetypes archetypes;
    World world;

    bool operator==(const SetDetails&) const = default;
};

class SetDocument : public Document {
    Q_OBJECT

public:
    explicit SetDocument(CardSet set, QObject* parent = nullptr);

    const CardSet& set() const { return set_; }
    const Schema& schema() const { return *set_.schema; }
    /// The same cards, for work that outlives an edit: this list is cheap to copy however large the set.
    const std::vector<FrozenCard>& frozenCards() const { return frozen_; }
    SetDetails details() const;
    /// All of the set but its cards.
    CardSet withoutCards() const;

    Writer writer() const override;

    /// Starts over with another set. An empty `file` makes it untitled, to be saved as `untitledName`.
    void reset(CardSet set, const std::filesystem::path& file, const QString& untitledName);

    /// Each of these is one undo step. Consecutive steps with the same `run`, such as keys typed in one box, merge.
    void replaceCards(PlacedCards cards, const QString& text, const QString& run = {});
    void insertCards(std::size_t at, std::vector<Card> cards, const QString& text);
    void appendCards(std::vector<Card> cards, SetDetails details, const QString& text);
    void removeCards(const std::vector<std::size_t>& indices, const QString& text);
    void setDetails(SetDetails details, const QString& text, const QString& run = {});
    /// Views start over, as for another set.
    void setSchema(std::shared_ptr<const Schema> schema, const QString& text);

Q_SIGNALS:
    void cardsChanged(const std::vector<std::size_t>& indices);
    /// Cards came or went. `touched` are those that came, or the one that now stands where the first of them stood.
    void cardsMoved(const std::vector<std::size_t>& touched);
    void detailsChanged();
    void wasReset();

private:
    template <typename Value>
    class Exchange;
    class Presence;

    void exchange(PlacedCards& cards);
    void exchange(SetDetails& details);
    void exchange(std::shared_ptr<const Schema>& schema);
    void putIn(PlacedCards& cards);
    void takeOut(PlacedCards& cards);

    CardSet set_;
    std::vector<FrozenCard> frozen_;
    bool isChanging_ = false;
};

} // namespace triptych::cards
