#include "widgets/cards/cards_pane.h"

#include "core/cards/games/games.h"
#include "core/cards/themes/reroll.h"
#include "core/io/resources.h"
#include "widgets/cards/advice/gallery.h"
#include "widgets/cards/advice/insights.h"
#include "widgets/cards/advice/review_dialog.h"
#include "widgets/cards/controls/card_view.h"
#include "widgets/cards/files/file_filters.h"
#include "widgets/cards/files/set_files.h"
#include "widgets/cards/form/card_form.h"
#include "widgets/cards/form/entry_editor.h"
#include "widgets/cards/game/own_game.h"
#include "widgets/cards/night/game_night.h"
#include "widgets/cards/set/details_editor.h"
#include "widgets/cards/set/look_actions.h"
#include "widgets/cards/set/set_actions.h"
#include "widgets/cards/set/set_panel.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/cards/themes/theme_actions.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/progress.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>

namespace triptych::cards {
namespace {

CardSet exampleSet() {
    return readCardFile(resourcePath("examples/cards/lantern-tide.cardset"),
                        std::make_shared<Schema>(loadSchema(kDefaultGame)))
        .set;
}

QSplitter* split(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> parts, int stretching) {
    auto* splitter = new QSplitter(orientation);
    QList<int> sizes;
    for (const auto& [part, size] : parts) {
        splitter->addWidget(part);
        sizes << size;
    }
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(stretching, 1);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

CardsPane::CardsPane(ModelShelf::Loader loadModel, ModelShelf::Teacher trainModel, ModelShelf::FlavorLoader loadFlavor,
                     QWidget* parent)
    : Pane(parent), document_(exampleSet()),
      models_(std::make_shared<ModelShelf>(std::move(loadModel), std::move(trainModel), std::move(loadFlavor))),
      form_(new CardForm(document_)), gallery_(new Gallery(document_, models_)),
      panel_(new SetPanel(document_, models_)), sides_(new QTabBar), caption_(mutedLabel()), view_(new CardView),
      insights_(new Insights(models_)), files_(new SetFiles(document_, *this)),
      actions_(new SetActions(document_, panel_->table(), *files_, *this)),
      themes_(new ThemeActions(document_, models_, panel_->table(), *gallery_, *this)) {
    layOut();
    auto* game = new OwnGame(document_, models_, *this);
    connect(game, &OwnGame::message, this, &Pane::message);
    connect(game, &OwnGame::trained, this, &CardsPane::followSide);
    menus_ = {createCardMenu(), createCompleteMenu(), game->menu()};
    game->menu()->addAction(findChild<QAction*>("designFrame"));
    finding_ = {
        addCommand(*this, "find", tr("&Find"), QKeySequence::Find, [this] { panel_->focusSearch(); }),
        addCommand(*this, "replace", tr("Find and &Replace…"), tr("Ctrl+H"), [this] { panel_->replaceText(); })};
    addActions(panel_->viewActions());
    panel_->addButtons(actions_->buttons(), findChild<QAction*>("completeAll"));
    setFocusProxy(panel_);

    connect(&panel_->table(), &SetTable::chosenCardsChanged, this, &CardsPane::followSelection);
    connect(panel_, &SetPanel::cardActivated, this, [this] { form_->focusField(key::kName); });
    connect(panel_, &SetPanel::viewChanged, this, &CardsPane::arrangeParts);
    connect(&document_, &SetDocument::cardsChanged, this, [this] {
        roller_.cancel();
        const bool hasOtherFaces =
            selected_.size() == 1 && std::ssize(document_.set().cards.at(selected_.front()).faces) != sides_->count();
        hasOtherFaces ? followSelection() : showCard();
    });
    connect(&document_, &SetDocument::detailsChanged, this, &CardsPane::showCard);
    connect(sides_, &QTabBar::currentChanged, this, &CardsPane::followSide);
    connect(form_, &CardForm::rerollRequested, this, &CardsPane::rerollEntry);
    connect(gallery_, &Gallery::selectionChanged, this, &CardsPane::showCard);
    connect(gallery_, &Gallery::acceptRequested, this, &CardsPane::acceptCompletion);
    connect(gallery_, &Gallery::modelLoaded, form_, &CardForm::setKnownWords);
    connect(view_, &CardView::artDropped, this, [this](const QString& file) { actions_->setArt(side(), file); });
    connect(view_, &CardView::artRequested, this, [this] { actions_->chooseArt(side()); });
    connect(view_, &CardView::misfitsFound, insights_, &Insights::setMisfits);
    connect(view_, &CardView::artMoved, this, [this](std::size_t face, const ArtView& view, const QString& run) {
        Card card = document_.set().cards.at(selected_.at(0));
        card.faces.at(face).artView = view;
        document_.replaceCards({{selected_.front(), std::move(card)}}, tr("Move Art"), run);
    });
    connect(insights_, &Insights::fieldPicked, form_, &CardForm::focusField);
    connect(insights_, &Insights::costChosen, this, [this](const std::string& cost) {
        form_->setField(document_.schema().costField()->key, cost, tr("Set a Fair Cost"));
    });
    connect(actions_, &SetActions::blankAdded, this, [this](std::size_t side) {
        sides_->setCurrentIndex(static_cast<int>(side));
        form_->focusField(key::kName);
    });
    menus_ << (new GameNight(document_, models_, panel_->table(), *files_, *this))->menu();
    connect(files_, &SetFiles::message, this, &Pane::message);
    connect(themes_, &ThemeActions::message, this, &Pane::message);
    connect(panel_->findChild<DetailsEditor*>(), &DetailsEditor::themesRequested, findChild<QAction*>("editThemes"),
            &QAction::trigger);
    connect(&roller_, &Worker::failed, this, &Pane::message);
    document_.reset(document_.set(), {}, toQt(document_.set().title) + ".cardset");
}

CardsPane::~CardsPane() {
    // The views go first, while the document that they watch still exists.
    for (QObject* part : findChildren<QObject*>()) {
        part->disconnect(this);
    }
    delete layout()->itemAt(0)->widget();
}

void CardsPane::layOut() {
    sides_->setObjectName("sides");
    sides_->setDrawBase(false);
    sides_->setExpanding(false);
    caption_->setObjectName("caption");
    caption_->setAlignment(Qt::AlignCenter);
    caption_->setWordWrap(true);
    caption_->setFixedHeight(34);
    auto* easel = new QWidget;
    easel->setProperty("role", "canvas");
    easel->setLayout(stacked({{sides_, 0, Qt::AlignHCenter}, {view_, 1}, caption_}, {QMargins(8, 6, 8, 4), 0}));

    formAndCard_ = split(Qt::Horizontal, {{form_, 310}, {easel, 320}}, 1);
    QSplitter* middle = split(Qt::Vertical, {{formAndCard_, 510}, {insights_, 160}}, 0);
    all_ = split(Qt::Horizontal, {{panel_, 305}, {middle, 610}, {gallery_, 300}}, 1);
    all_->setStretchFactor(2, 1);
    setLayout(stacked({all_}, {.margins = QMargins()}));
}

void CardsPane::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    arrangeParts();
    setFocusProxy(isCompact ? static_cast<QWidget*>(form_) : panel_);
}

void CardsPane::arrangeParts() {
    constexpr int kNarrowForm = 330;
    const bool isSetWide = !isCompact_ && panel_->wantsRoom();
    const bool isNarrow = isCompact_ || isSetWide;
    const bool widens = isSetWide && usualWidths_.isEmpty();
    usualWidths_ = widens ? all_->sizes() : usualWidths_;
    panel_->setHidden(isCompact_);
    gallery_->setHidden(isNarrow);
    insights_->setHidden(isNarrow);
    formAndCard_->widget(1)->setHidden(isSetWide);
    if (const auto orientation = isCompact_ ? Qt::Vertical : Qt::Horizontal;
        orientation != formAndCard_->orientation()) {
        formAndCard_->setOrientation(orientation);
        formAndCard_->setSizes({310, isCompact_ ? 400 : 320});
    }
    all_->setStretchFactor(0, isSetWide ? 1 : 0);
    all_->setStretchFactor(1, isSetWide ? 0 : 1);
    formAndCard_->refresh();
    if (widens) {
        all_->setSizes({width() - kNarrowForm, kNarrowForm, 0});
    } else if (!isSetWide && !usualWidths_.isEmpty()) {
        all_->setSizes(std::exchange(usualWidths_, {}));
    }
}

QMenu* CardsPane::createCardMenu() {
    auto* menu = new QMenu(tr("C&ard"), this);
    menu->addActions(actions_->cardActions());
    menu->addSeparator();
    menu->addActions({
        addCommand(*this, "chooseArt", tr("Choose A&rt…"), {}, [this] { actions_->chooseArt(side()); }),
        addCommand(*this, "removeArt", tr("Remove Art"), {}, [this] { actions_->removeArt(side()); }),
    });
    menu->addActions(createLookActions(document_, panel_->table(), *this));
    menu->addSeparator();
    menu->addActions({
        addCommand(*this, "nextCard", tr("&Next Card"), tr("Ctrl+PgDown"), [this] { panel_->table().step(1); }),
        addCommand(*this, "previousCard", tr("&Previous Card"), tr("Ctrl+PgUp"), [this] { panel_->table().step(-1); }),
        addCommand(*this, "turnOver", tr("Turn &Over"), tr("Ctrl+B"),
                   [this] { sides_->setCurrentIndex((sides_->currentIndex() + 1) % sides_->count()); }),
    });
    menu->addSeparator();
    menu->addActions(panel_->viewActions());
    return menu;
}

QMenu* CardsPane::createCompleteMenu() {
    const auto onField = [this](void (EntryEditor::*command)()) {
        return [this, command] {
            EntryEditor* editor = form_->focusedEditor();
            editor != nullptr ? (editor->*command)() : Q_EMIT message(tr("Put the cursor in a field first."));
        };
    };
    auto* menu = new QMenu(tr("&Complete"), this);
    QAction* accept =
        addCommand(*this, "acceptCompletion", tr("&Accept Completion"), {}, [this] { acceptCompletion(); });
    accept->setShortcuts({tr("Ctrl+Enter"), tr("Ctrl+Return")});
    menu->addActions({
        accept,
        addCommand(*this, "reroll", tr("&Re-roll"), tr("Ctrl+R"), [this] { gallery_->reroll(); }),
        addCommand(*this, "nextCompletion", tr("&Next Completion"), tr("Alt+Right"), [this] { gallery_->step(1); }),
        addCommand(*this, "previousCompletion", tr("&Previous Completion"), tr("Alt+Left"),
                   [this] { gallery_->step(-1); }),
    });
    menu->addSeparator();
    menu->addActions({
        addCommand(*this, "takeField", tr("&Take This Field Only"), tr("Ctrl+T"), onField(&EntryEditor::take)),
        addCommand(*this, "rerollField", tr("Re-roll This &Field"), tr("Ctrl+Shift+R"), onField(&EntryEditor::reroll)),
        addCommand(*this, "lockField", tr("&Lock or Unlock This Field"), tr("Ctrl+L"),
                   onField(&EntryEditor::toggleLock)),
    });
    menu->addSeparator();
    menu->addActions(themes_->actions());
    menu->addSeparator();
    QAction* all = addCommand(*this, "completeAll", tr("Complete A&ll…"), {}, [this] { completeAll(); });
    all->setShortcuts({tr("Ctrl+Shift+Enter"), tr("Ctrl+Shift+Return")});
    all->setIcon(icon("sparkle"));
    all->setIconText(tr("Complete All"));
    all->setToolTip(tr("Fill every unfinished card of the set, for you to review (Ctrl+Shift+Enter)"));
    menu->addActions({all, addCommand(*this, "chooseDatabase", tr("Choose a &Database of Real Cards…"), {},
                                      [this] { insights_->chooseDatabase(); })});
    return menu;
}

void CardsPane::newDocument() {
    files_->startEmpty(document_.set().schema);
    form_->focusField(key::kName);
}

bool CardsPane::canOpen(const std::filesystem::path& file) const {
    return isCardFile(file);
}

void CardsPane::open(const std::filesystem::path& file) {
    files_->open(file);
}

QString CardsPane::openFilter() const {
    return readableFilter();
}

QString CardsPane::saveFilter() const {
    return filterOf(cardFormats().front());
}

QList<QAction*> CardsPane::fileActions() {
    return files_->actions();
}

QList<QAction*> CardsPane::editActions() {
    return actions_->editActions() + finding_;
}

bool CardsPane::isBusy() const {
    return gallery_->isBusy() || insights_->isBusy() || roller_.isBusy() || themes_->isBusy() ||
           panel_->table().searching().isBusy();
}

void CardsPane::followSelection() {
    selected_ = panel_->table().selectedCards();
    const int faces = selected_.size() == 1 ? std::ssize(document_.set().cards.at(selected_.front()).faces) : 1;
    {
        const QSignalBlocker quiet(sides_);
        while (sides_->count() > 0) {
            sides_->removeTab(0);
        }
        for (int face = 0; face < faces; ++face) {
            sides_->addTab(tr("Face %1").arg(face + 1));
        }
        sides_->setVisible(faces > 1);
    }
    followSide();
}

void CardsPane::followSide() {
    roller_.cancel();
    form_->setTarget(selected_, side());
    gallery_->follow(selected_.size() == 1 ? std::optional(selected_.front()) : std::nullopt, side(),
                     selected_.empty() ? tr("Select or add a card to see completions.")
                                       : (selected_.size() > 1
                                              ? tr("Completions are for one card at a time. Complete All fills many.")
                                              : QString()));
}

void CardsPane::showCard() {
    const Card* completion = gallery_->selected();
    std::optional<Card> card;
    std::optional<Face> face;
    if (!selected_.empty()) {
        card = document_.set().cards.at(selected_.front());
        card = completion != nullptr ? withCompletion(document_.schema(), *card, *completion) : card;
        face = card->faces.at(std::min(side(), card->faces.size() - 1));
    }
    form_->setProposal(completion != nullptr ? face : std::nullopt);
    view_->display(CardStyle::of(document_.set()), card, selected_.empty() ? 0 : selected_.front(), side(),
                   completion != nullptr);
    insights_->review(document_.set().schema, face);
    findChild<QAction*>("turnOver", Qt::FindDirectChildrenOnly)->setEnabled(sides_->count() > 1);
    findChild<QAction*>("removeArt", Qt::FindDirectChildrenOnly)
        ->setEnabled(selected_.size() > 1 || (face && !face->art.empty()));
    if (completion != nullptr) {
        caption_->setText(tr("The model's proposal.\nCtrl+Enter accepts it, and Ctrl+R re-rolls."));
    } else if (selected_.size() > 1) {
        caption_->setText(tr("What you type goes into all %L1 selected cards.").arg(selected_.size()));
    } else {
        caption_->setText(face && !face->generated.empty()
                              ? tr("Tinted fields are the model's.\nEdit or lock one to make it yours.")
                              : "");
    }
}

std::size_t CardsPane::side() const {
    return std::max(sides_->currentIndex(), 0);
}

void CardsPane::acceptCompletion() {
    if (const Card* completion = gallery_->selected()) {
        Card card = withCompletion(document_.schema(), document_.set().cards.at(selected_.front()), *completion);
        gallery_->deselect();
        document_.replaceCards({{selected_.front(), std::move(card)}}, tr("Accept Completion"));
    }
}

void CardsPane::rerollEntry(const Entry& entry) {
    const std::size_t index = selected_.at(0);
    if (entry.key == key::kFlavor) {
        themes_->offerFlavor(index, side());
        return;
    }
    const auto work = [models = models_, schema = document_.set().schema, steering = gallery_->nextSteering(),
                       face = document_.set().cards.at(index).faces.at(side()), entry](const Job& job) {
        CompletionRequest request = steering();
        request.given = face;
        return cards::rerollEntry(*models->modelOf(*schema), request, entry, job);
    };
    roller_.run(work, [this, index, label = toQt(entry.label)](std::optional<Face> face) {
        if (!face) {
            Q_EMIT message(tr("The model found no other %1 that suits the rest of the card.").arg(label.toLower()));
            return;
        }
        Card card = document_.set().cards.at(index);
        card.faces.at(side()) = std::move(*face);
        gallery_->deselect();
        document_.replaceCards({{index, std::move(card)}}, tr("Re-roll %1").arg(label));
    });
}

void CardsPane::completeAll() {
    std::vector<FilledCard> filled;
    ReviewDialog::Occasion occasion{
        .title = tr("Review the Completed Cards"),
        .hint = tr("The model wrote these. Click a card, or press Space, to leave it unfinished for another try.")};
    const auto work = [&, steering = gallery_->nextSteering()](const Job& job) {
        CompletionRequest request = steering();
        request.keywords.clear(); // They were asked of one card, not of all.
        const auto model = models_->modelOf(document_.schema());
        filled = completeSet(*model, document_.set(), request, job);
        for (const std::string& shortfall : findShortfalls(*model, document_.set(), filled)) {
            occasion.warnings << toQt(shortfall);
        }
    };
    if (!runWithProgress(this, tr("Completing"), work)) {
        return;
    }
    if (filled.empty()) {
        Q_EMIT message(tr("Every card is already complete."));
        return;
    }
    ReviewDialog review(document_.set(), filled, occasion, this);
    if (review.exec() == QDialog::Accepted) {
        document_.replaceCards(review.keptCards(), tr("Complete All"));
    }
}

} // namespace triptych::cards
