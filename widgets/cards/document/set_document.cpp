#include "widgets/cards/document/set_document.h"

#include "core/cards/formats/cardset_format.h"
#include "core/cards/themes/theme_input.h"
#include "core/io/files.h"
#include "core/io/limits.h"
#include <triptych/error.h>

#include <QScopedValueRollback>

#include <ranges>

namespace triptych::cards {
namespace {

std::vector<std::size_t> placesOf(const PlacedCards& cards) {
    return {std::from_range, cards | std::views::keys};
}

FrozenCard freeze(const Card& card) {
    return std::make_shared<const Card>(card);
}

/// Puts an item for each card into a list, at that card's place.
template <typename Item, typename Make>
void insertPlaced(std::vector<Item>& items, PlacedCards& cards, const Make& make) {
    std::vector<Item> merged;
    merged.reserve(items.size() + cards.size());
    auto old = items.begin();
    while (merged.size() < items.size() + cards.size()) {
        const auto placed = cards.find(merged.size());
        merged.push_back(placed == cards.end() ? std::move(*old++) : make(placed->second));
    }
    items = std::move(merged);
}

template <typename Item>
void erasePlaced(std::vector<Item>& items, const PlacedCards& cards) {
    std::erase_if(items, [&](const Item& item) { return cards.contains(&item - items.data()); });
}

void requireRoom(const CardSet& set, std::size_t more) {
    if (set.cards.size() + more > limits::kCards) {
        throw Error(fmt::format("a set holds at most {} cards", limits::kCards));
    }
}

} // namespace

/// Holds the state that the document does not have, so undoing and redoing are the same swap.
template <typename Value>
class SetDocument::Exchange : public QUndoCommand {
public:
    Exchange(SetDocument& document, Value other, const QString& text, QString run)
        : QUndoCommand(text), document_(&document), other_(std::move(other)), run_(std::move(run)) {}

    void undo() override { redo(); }
    void redo() override {
        const QScopedValueRollback changing(document_->isChanging_, true);
        document_->exchange(other_);
    }
    int id() const override { return run_.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* next) override {
        const auto* same = dynamic_cast<const Exchange*>(next);
        return same != nullptr && same->run_ == run_;
    }

private:
    SetDocument* document_;
    Value other_;
    QString run_;
};

class SetDocument::Presence : public QUndoCommand {
public:
    Presence(SetDocument& document, PlacedCards cards, bool adds, const QString& text)
        : QUndoCommand(text), document_(&document), cards_(std::move(cards)), adds_(adds) {}

    void undo() override { setPresent(!adds_); }
    void redo() override { setPresent(adds_); }

private:
    void setPresent(bool isPresent) {
        const QScopedValueRollback changing(document_->isChanging_, true);
        isPresent ? document_->putIn(cards_) : document_->takeOut(cards_);
    }

    SetDocument* document_;
    PlacedCards cards_;
    bool adds_;
};

SetDocument::SetDocument(CardSet set, QObject* parent)
    : Document("Untitled.cardset", parent), set_(std::move(set)),
      frozen_(std::from_range, set_.cards | std::views::transform(freeze)) {}

void SetDocument::reset(CardSet set, const std::filesystem::path& file, const QString& untitledName) {
    set_ = std::move(set);
    frozen_.assign_range(set_.cards | std::views::transform(freeze));
    startFrom(file, untitledName);
    Q_EMIT wasReset();
}

void SetDocument::replaceCards(PlacedCards cards, const QString& text, const QString& run) {
    // An open editor may hand in its text as a change closes it. A step within a step would spoil the history.
    if (isChanging_) {
        return;
    }
    if (std::ranges::all_of(cards, [&](const auto& placed) { return set_.cards.at(placed.first) == placed.second; })) {
        return;
    }
    // Steps merge only if they touch the same cards.
    const auto places = placesOf(cards);
    const QString runOnCards = run + QString::number(qHashRange(places.begin(), places.end()));
    undoStack().push(new Exchange(*this, std::move(cards), text, run.isEmpty() ? run : runOnCards));
}

void SetDocument::insertCards(std::size_t at, std::vector<Card> cards, const QString& text) {
    requireRoom(set_, cards.size());
    PlacedCards placed;
    for (Card& card : cards) {
        placed.emplace(at++, std::move(card));
    }
    if (!placed.empty()) {
        undoStack().push(new Presence(*this, std::move(placed), true, text));
    }
}

void SetDocument::appendCards(std::vector<Card> cards, SetDetails details, const QString& text) {
    requireRoom(set_, cards.size());
    undoStack().beginMacro(text);
    setDetails(std::move(details), text);
    insertCards(set_.cards.size(), std::move(cards), text);
    undoStack().endMacro();
}

void SetDocument::removeCards(const std::vector<std::size_t>& indices, const QString& text) {
    PlacedCards placed;
    for (const std::size_t index : indices) {
        placed.try_emplace(index);
    }
    if (!placed.empty()) {
        undoStack().push(new Presence(*this, std::move(placed), false, text));
    }
}

void SetDocument::setDetails(SetDetails details, const QString& text, const QString& run) {
    followRenaming(set_.keywords, details.keywords, details.archetypes);
    if (details != this->details()) {
        undoStack().push(new Exchange(*this, std::move(details), text, run));
    }
}

void SetDocument::setSchema(std::shared_ptr<const Schema> schema, const QString& text) {
    undoStack().push(new Exchange(*this, std::move(schema), text, {}));
}

SetDetails SetDocument::details() const {
    return {set_.title, set_.code, set_.keywords, set_.look, set_.plan, set_.archetypes, set_.world};
}

CardSet SetDocument::withoutCards() const {
    return {set_.schema,    set_.title, set_.code, set_.keywords,   {},
            set_.preserved, set_.look,  set_.plan, set_.archetypes, set_.world};
}

Document::Writer SetDocument::writer() const {
    return [empty = withoutCards(), cards = frozen_](const std::filesystem::path& file) {
        if (suffixOf(file) != ".cardset") {
            throw Error({file},
                        "a set is saved as .cardset, which holds all of it. File › Export writes other formats");
        }
        CardSet set = empty;
        set.cards.assign_range(cards | std::views::transform([](const FrozenCard& card) { return *card; }));
        writeFileAtomically(file, formatCardSet(set));
        return QString();
    };
}

void SetDocument::exchange(PlacedCards& cards) {
    for (auto& [index, card] : cards) {
        std::swap(set_.cards.at(index), card);
        frozen_[index] = freeze(set_.cards[index]);
    }
    Q_EMIT cardsChanged(placesOf(cards));
}

void SetDocument::exchange(SetDetails& details) {
    std::swap(set_.title, details.title);
    std::swap(set_.code, details.code);
    std::swap(set_.keywords, details.keywords);
    std::swap(set_.look, details.look);
    std::swap(set_.plan, details.plan);
    std::swap(set_.archetypes, details.archetypes);
    std::swap(set_.world, details.world);
    Q_EMIT detailsChanged();
}

void SetDocument::exchange(std::shared_ptr<const Schema>& schema) {
    std::swap(set_.schema, schema);
    Q_EMIT wasReset();
}

void SetDocument::putIn(PlacedCards& cards) {
    insertPlaced(frozen_, cards, freeze);
    insertPlaced(set_.cards, cards, [](Card& card) { return std::move(card); });
    Q_EMIT cardsMoved(placesOf(cards));
}

void SetDocument::takeOut(PlacedCards& cards) {
    for (auto& [index, card] : cards) {
        card = std::move(set_.cards.at(index));
    }
    erasePlaced(set_.cards, cards);
    erasePlaced(frozen_, cards);
    Q_EMIT cardsMoved(set_.cards.empty() ? std::vector<std::size_t>()
                                         : std::vector{std::min(cards.begin()->first, set_.cards.size() - 1)});
}

} // namespace triptych::cards
