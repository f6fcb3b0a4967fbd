#include "widgets/cards/advice/gallery.h"

#include "core/cards/editing.h"
#include "core/cards/themes/set_completion.h"
#include "core/io/text.h"
#include "widgets/cards/controls/card_grid.h"
#include "widgets/cards/controls/text_boxes.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace triptych::cards {
namespace {

constexpr int kCompletions = 8;
constexpr int kWildnessSteps = 10;

struct Results {
    std::shared_ptr<const CardModel> model;
    std::vector<Card> cards;
    std::vector<QImage> pictures;
};

CardStyle thumbnailStyle(const CardSet& set) {
    CardStyle style = CardStyle::of(set);
    style.isThumbnail = true;
    return style;
}

/// The rest of a set of ordinary size, and the nearest part of a whole database.
std::vector<FrozenCard> cardsAround(std::span<const FrozenCard> cards, std::size_t card) {
    constexpr std::size_t kReach = 400;
    std::vector<FrozenCard> others;
    for (std::size_t index = card - std::min(card, kReach); index < std::min(card + kReach, cards.size()); ++index) {
        if (index != card) {
            others.push_back(cards[index]);
        }
    }
    return others;
}

std::shared_ptr<const SetContext> contextOf(CardSet set, std::span<const FrozenCard> cards) {
    for (const FrozenCard& card : cards) {
        set.cards.push_back({.faces = {{.fields = card->front().fields}}});
    }
    return std::make_shared<const SetContext>(SetContext::of(set));
}

} // namespace

Gallery::Gallery(const SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget* parent)
    : QWidget(parent), document_(&document), models_(std::move(models)), grid_(new CardGrid(125)),
      wildness_(new QSlider(Qt::Horizontal)), keyword_(new LineBox), leans_(new QCheckBox(tr("Lean on the set"))),
      status_(mutedLabel()), accept_(primaryButton(tr("Accept"))),
      reroll_(new QPushButton(icon("reroll"), tr("Re-roll"))) {
    status_->setFixedSize(status_->fontMetrics().size(0, tr("Writing…")) +
                          QSize(4, 0)); // Or each key would move the pane.
    grid_->setObjectName("completions");
    grid_->setAccessibleName(tr("Completions"));
    wildness_->setObjectName("wildness");
    wildness_->setAccessibleName(tr("From conventional to wild"));
    wildness_->setRange(0, kWildnessSteps);
    wildness_->setPageStep(2);
    wildness_->setValue(static_cast<int>(kDefaultWildness * kWildnessSteps));
    keyword_->setObjectName("useKeyword");
    keyword_->setAccessibleName(tr("Use a keyword"));
    keyword_->setPlaceholderText(tr("Use a keyword…"));
    keyword_->setToolTip(tr("The rules text must use it: one of the game's, or the set's own. Commas part several."));
    keyword_->setClearButtonEnabled(true);
    leans_->setToolTip(tr("Favour the creature types and mechanics that this set already has."));
    accept_->setObjectName("accept");
    accept_->setToolTip(tr("Put the selected completion on the card (Ctrl+Enter)"));
    reroll_->setToolTip(tr("Ask for other completions (Ctrl+R)"));
    layOut();

    const auto steer = [this] { refresh(selected() != nullptr); };
    connect(wildness_, &QSlider::valueChanged, this, steer);
    connect(keyword_, &QLineEdit::textChanged, this, steer);
    connect(leans_, &QCheckBox::toggled, this, steer);
    connect(reroll_, &QPushButton::clicked, this, &Gallery::reroll);
    connect(accept_, &QPushButton::clicked, this, &Gallery::acceptRequested);
    connect(grid_, &QListWidget::itemActivated, this, &Gallery::acceptRequested);
    connect(grid_, &QListWidget::itemSelectionChanged, this, [this] {
        accept_->setEnabled(selected() != nullptr);
        Q_EMIT selectionChanged();
    });
    connect(&worker_, &Worker::busyChanged, this,
            [this](bool isBusy) { status_->setText(isBusy ? tr("Writing…") : ""); });
    connect(&worker_, &Worker::failed, this, &Gallery::showHint);
    connectDocument();
}

void Gallery::layOut() {
    setLayout(stacked({sideBySide({{headingLabel(tr("Completions by the model")), 1}, status_}),
                       sideBySide({mutedLabel(tr("Conventional")), {wildness_, 1}, mutedLabel(tr("Wild"))}),
                       sideBySide({{keyword_, 1}, leans_}),
                       {grid_, 1},
                       sideBySide({{accept_, 1}, {reroll_, 1}})},
                      {.margins = QMargins(8, 10, 8, 8)}));
    setMinimumWidth(285);
}

void Gallery::connectDocument() {
    connect(document_, &SetDocument::cardsChanged, this, &Gallery::refreshIfChanged);
    connect(document_, &SetDocument::detailsChanged, this, [this] { context_ = {}; });
    connect(document_, &SetDocument::cardsMoved, this, [this] { context_ = {}; });
    connect(document_, &SetDocument::wasReset, this, [this] {
        context_ = {};
        card_.reset();
        announcedModel_ = nullptr;
        showQuietly(*keyword_, {});
    });
}

void Gallery::follow(std::optional<std::size_t> card, std::size_t side, const QString& whyNot) {
    card_ = card;
    side_ = side;
    prompt_.reset();
    context_ = {};
    showHint(whyNot);
    refreshIfChanged();
}

void Gallery::reroll() {
    ++rolls_;
    refresh(true);
}

void Gallery::step(int places) {
    if (const int count = grid_->count(); count > 0) {
        const int from = selected() != nullptr ? grid_->currentRow() : (places > 0 ? -1 : 0);
        grid_->setCurrentRow((from + places + count) % count, QItemSelectionModel::ClearAndSelect);
    }
}

void Gallery::deselect() {
    grid_->clearSelection();
}

const Card* Gallery::selected() const {
    const auto items = grid_->selectedItems();
    // While new ones are being written, these belong to an older card.
    return items.isEmpty() || grid_->isFaded() ? nullptr : &grid_->cards().at(grid_->row(items.first()));
}

Gallery::Steering Gallery::nextSteering() {
    return steering(stableHash(std::to_string(++otherRolls_)));
}

void Gallery::refreshIfChanged() {
    if (card_) {
        const Card& card = document_->set().cards.at(*card_);
        if (prompt_ != promptFor(document_->schema(), card)) {
            grid_->fade();
            refresh(false);
        } else if (selected() == nullptr && hasBlanks(document_->schema(), card)) {
            step(1);
        }
    }
}

void Gallery::refresh(bool selectsFirst) {
    if (!card_) {
        return;
    }
    const Schema& schema = document_->schema();
    const Card& card = document_->set().cards.at(*card_);
    prompt_ = promptFor(schema, card);
    const bool hasWork = hasBlanks(schema, *prompt_);
    reroll_->setEnabled(hasWork);
    accept_->setEnabled(false);
    if (!hasWork) {
        showHint(
            tr("Every field of this card is yours.\n\nEmpty or unlock a field to see what the model would put there."));
    }
    const auto work = [models = models_, style = thumbnailStyle(document_->set()), prompt = *prompt_, hasWork,
                       request = steering(rolls_ + (*card_ << 32U)), side = side_,
                       width = grid_->pictureWidth()](const Job& job) {
        Results results{models->modelOf(*style.schema)};
        results.cards = hasWork ? completeFaces(*results.model, prompt, request(), job) : std::vector<Card>();
        for (const Card& made : results.cards) {
            job.throwIfCancelled();
            results.pictures.push_back(renderCard(style, made, side < sideCount(made) ? side : 0, width));
        }
        return results;
    };
    worker_.run(work, [this, selectsFirst = selectsFirst || hasBlanks(schema, card)](Results results) {
        grid_->setCards(thumbnailStyle(document_->set()), std::move(results.cards), side_, results.pictures);
        if (selectsFirst) {
            step(1);
        }
        if (std::exchange(announcedModel_, results.model.get()) != results.model.get()) {
            Q_EMIT modelLoaded(results.model->language().facts);
        }
        Q_EMIT selectionChanged();
    });
}

void Gallery::showHint(const QString& hint) {
    worker_.cancel();
    grid_->setCards({}, {}, 0);
    grid_->setHint(hint);
    accept_->setEnabled(false);
    reroll_->setEnabled(false);
    Q_EMIT selectionChanged();
}

Gallery::Steering Gallery::steering(std::uint64_t seed) {
    if (!context_.valid()) {
        const CardSet& set = document_->set();
        const CardSet empty{
            .schema = set.schema, .keywords = set.keywords, .archetypes = set.archetypes, .world = set.world};
        context_ = std::async(std::launch::deferred, contextOf, empty,
                              cardsAround(document_->frozenCards(), card_.value_or(0)));
    }
    CompletionRequest settings{.count = kCompletions,
                               .seed = seed,
                               .wildness = wildness_->value() / static_cast<double>(kWildnessSteps),
                               .leansOnSet = leans_->isChecked()};
    for (const QString& keyword : keyword_->text().split(',')) {
        if (!keyword.trimmed().isEmpty()) {
            settings.keywords.push_back(keyword.trimmed().toStdString());
        }
    }
    return [settings, context = context_] {
        CompletionRequest request = settings;
        request.set = context.get();
        return request;
    };
}

} // namespace triptych::cards
