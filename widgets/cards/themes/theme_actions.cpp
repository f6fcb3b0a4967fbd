#include "widgets/cards/themes/theme_actions.h"

#include "core/cards/flavor/flavor_writer.h"
#include "core/cards/themes/cycle.h"
#include "core/cards/themes/kin.h"
#include "core/cards/themes/theme_input.h"
#include "core/common/mapped.h"
#include "widgets/cards/advice/review_dialog.h"
#include "widgets/cards/set/set_actions.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/cards/themes/themes_dialog.h"
#include "widgets/common/progress.h"

#include <QAction>

namespace triptych::cards {

ThemeActions::ThemeActions(SetDocument& document, std::shared_ptr<ModelShelf> models, SetTable& table, Gallery& gallery,
                           QWidget& pane)
    : QObject(&pane), document_(&document), models_(std::move(models)), table_(&table), gallery_(&gallery),
      pane_(&pane) {
    QAction* like = addCommand(pane, "moreLikeThis", tr("&More Like This…"), tr("Ctrl+M"), [this] { addKin(false); });
    QAction* cycle = addCommand(pane, "makeCycle", tr("Make a &Cycle…"), tr("Ctrl+Shift+M"), [this] { addKin(true); });
    QAction* flavor = addCommand(pane, "writeFlavor", tr("&Write Flavour Text…"), {}, [this] { flavorSelected(); });
    actions_ = {like, cycle, flavor, addCommand(pane, "editThemes", tr("T&hemes…"), {}, [this] { editThemes(); })};
    table.addActions({like, cycle});

    const auto enable = [=, this] {
        const auto selected = table_->selectedCards();
        const bool isFinished = selected.size() == 1 && selected.front() < document_->set().cards.size() &&
                                !isUnfinished(document_->schema(), document_->set().cards[selected.front()].front());
        like->setEnabled(isFinished);
        cycle->setEnabled(isFinished);
        cycle->setVisible(!archetypePairs(document_->schema()).empty());
        flavor->setEnabled(!selected.empty());
    };
    connect(&table, &SetTable::chosenCardsChanged, this, enable);
    connect(&document, &SetDocument::cardsChanged, this, enable);
    connect(&document, &SetDocument::cardsChanged, &writer_, &Worker::cancel);
    connect(&document, &SetDocument::cardsMoved, &writer_, &Worker::cancel);
    connect(&document, &SetDocument::wasReset, &writer_, &Worker::cancel);
    connect(&writer_, &Worker::failed, this, &ThemeActions::message);
    enable();
}

void ThemeActions::editThemes() {
    const CardSet& set = document_->set();
    std::vector<Mechanic> inferred;
    const auto infer = [&](const Job&) {
        const SetContext context = SetContext::of(set);
        for (const Keyword& keyword : set.keywords) {
            inferred.emplace_back(*models_->modelOf(*set.schema), context,
                                  Keyword{keyword.name, keyword.reminder, keyword.match});
        }
    };
    if (!set.keywords.empty() && !runWithProgress(pane_, tr("Reading the set"), infer)) {
        return;
    }
    if (ThemesDialog dialog(*document_, inferred, pane_); dialog.exec() == QDialog::Accepted) {
        document_->setDetails(dialog.details(), tr("Edit Themes"));
    }
}

void ThemeActions::addKin(bool isCycle) {
    constexpr int kAlike = 5;
    const CardSet& set = document_->set();
    const std::size_t original = table_->selectedCards().at(0);
    std::vector<FilledCard> written;
    const auto work = [&, steering = gallery_->nextSteering()](const Job& job) {
        CompletionRequest request = steering();
        request.count = kAlike;
        for (Face& face : (isCycle ? writeCycle : writeMoreLike)(*models_->modelOf(*set.schema),
                                                                 set.cards[original].front(), request, job)) {
            written.push_back({written.size(), {.faces = {std::move(face)}}});
        }
    };
    if (!runWithProgress(pane_, tr("Writing"), work)) {
        return;
    }
    const QString name = QString::fromStdString(nameOfSide(set, original, 0));
    ReviewDialog review(set, written,
                        {.title = (isCycle ? tr("A Cycle for %1") : tr("More Like %1")).arg(name),
                         .hint = tr("The model wrote these. Click a card, or press Space, to leave it out.")},
                        pane_);
    if (review.exec() == QDialog::Accepted) {
        document_->insertCards(original + 1, mapped(review.keptCards(), [](const auto& kept) { return kept.second; }),
                               isCycle ? tr("Add a Cycle") : tr("Add Similar Cards"));
    }
}

void ThemeActions::flavorSelected() {
    std::vector<FilledCard> written;
    const auto work = [&, places = table_->selectedCards(), seed = ++rolls_](const Job& job) {
        for (auto& [index, card] : flavorCards(*models_->flavorModel(), document_->set(), places, seed, job)) {
            written.push_back({index, std::move(card)});
        }
    };
    if (!runWithProgress(pane_, tr("Writing flavour text"), work)) {
        return;
    }
    if (written.empty()) {
        Q_EMIT message(tr("No selected card needs a line: each has one of yours, or no name, or no room."));
        return;
    }
    ReviewDialog review(
        document_->set(), written,
        {.title = tr("Review the Flavour Text"),
         .hint = tr("The model wrote these lines. Click a card, or press Space, to leave it as it was.")},
        pane_);
    if (review.exec() == QDialog::Accepted) {
        document_->replaceCards(review.keptCards(), tr("Write Flavour Text"));
    }
}

void ThemeActions::offerFlavor(std::size_t card, std::size_t side) {
    const CardSet& set = document_->set();
    const FlavorRequest request{.face = {.fields = set.cards.at(card).faces.at(side).fields},
                                .world = set.world,
                                .seed = ++rolls_ + (card << 32U)};
    const auto work = [models = models_, schema = set.schema, request](const Job& job) {
        return writeFlavor(*models->flavorModel(), *schema->rules, request, job);
    };
    writer_.run(work, [this, card, side](const std::vector<FlavorOffer>& offers) {
        if (offers.empty()) {
            Q_EMIT message(tr("The model found no new line for this card. Try again."));
            return;
        }
        Card changed = document_->set().cards.at(card);
        giveFlavor(changed.faces.at(side), offers.front().text);
        document_->replaceCards({{card, std::move(changed)}}, tr("Offer Flavour Text"));
    });
}

} // namespace triptych::cards
