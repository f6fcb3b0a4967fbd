#include "widgets/cards/set/set_actions.h"

#include "core/cards/games/games.h"
#include "core/common/mapped.h"
#include "widgets/cards/files/set_files.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/render/cards/pictures.h"
#include <triptych/error.h>

#include <QAction>
#include <QFileDialog>
#include <QMenu>

namespace triptych::cards {
namespace {

Face& faceOf(Card& card, std::size_t side) {
    return card.faces.at(side < card.faces.size() ? side : 0);
}

} // namespace

QAction* addCommand(QWidget& scope, const char* name, const QString& text, const QKeySequence& keys,
                    std::function<void()> command) {
    auto* action = new QAction(text, &scope);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (!keys.isEmpty()) {
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
    }
    QObject::connect(action, &QAction::triggered, &scope, [&scope, command = std::move(command)] {
        attempt(&scope, SetActions::tr("That could not be done."), command);
    });
    scope.addAction(action);
    return action;
}

SetActions::SetActions(SetDocument& document, SetTable& table, SetFiles& files, QWidget& pane)
    : QObject(&pane), document_(&document), table_(&table), pane_(&pane) {
    QAction* addCard =
        addCommand(pane, "addCard", tr("&Add Card"), tr("Ctrl+Shift+N"), [this] { add({}, tr("Add Card")); });
    QAction* copyCard = addCommand(pane, "duplicate", tr("D&uplicate"), tr("Ctrl+D"), [this] { duplicate(); });
    QAction* remove = addCommand(table, "delete", tr("&Delete"), QKeySequence::Delete,
                                 [this] { document_->removeCards(table_->selectedCards(), tr("Delete Cards")); });
    addCard->setIcon(icon("plus"));
    copyCard->setIcon(icon("duplicate"));
    remove->setIcon(icon("trash"));
    buttons_ = {addCard, copyCard, remove};

    QAction* copy = addCommand(table, "copy", tr("&Copy Cards"), QKeySequence::Copy,
                               [&files, this] { files.copy(table_->selectedCards()); });
    QAction* cut = addCommand(table, "cut", tr("Cu&t Cards"), QKeySequence::Cut, [copy, remove] {
        copy->trigger();
        remove->trigger();
    });
    QAction* paste = addCommand(table, "paste", tr("&Paste Cards"), QKeySequence::Paste,
                                [&files, this] { files.paste(insertionPoint()); });
    editActions_ = {cut, copy, paste, copyCard, remove};
    table.addAction(copyCard);
    table.setContextMenuPolicy(Qt::ActionsContextMenu);

    cardActions_ = {addCard};
    for (const auto& named : namedRules()) {
        for (const GameRules::Blank& blank : named.second->traits().blankCards) {
            const QString title = toQt(blank.title);
            QAction* action = addCommand(pane, blank.id.c_str(), title, {},
                                         [this, title, &blank] { add({{blank.face}}, QString(title).remove('&')); });
            cardActions_ << action;
            actionsOfGames_.emplace(action, named.second);
        }
    }
    QAction* addFace = createFaceMenu()->menuAction();
    QAction* removeFace = addCommand(pane, "removeFace", tr("Remove the Last Face"), {},
                                     [this] { changeSelected(tr("Remove Face"), removeLastFace); });
    cardActions_ << addFace << removeFace;

    const auto enable = [=, this] {
        const auto selected = table_->selectedCards();
        const std::size_t faces = selected.size() == 1 ? document_->set().cards.at(selected.front()).faces.size() : 0;
        for (QAction* action : {cut, copy, copyCard, remove}) {
            action->setEnabled(!selected.empty());
        }
        addFace->setEnabled(faces == 1);
        removeFace->setEnabled(faces > 1);
        const GameRules* rules = document_->schema().rules;
        for (const auto& [action, owner] : actionsOfGames_) {
            action->setVisible(owner == rules);
        }
        addFace->setVisible(!rules->traits().secondFaces.empty());
        removeFace->setVisible(addFace->isVisible());
    };
    connect(&table, &SetTable::chosenCardsChanged, this, enable);
    connect(&document, &SetDocument::cardsChanged, this, enable);
    enable();
}

void SetActions::setArt(std::size_t side, const QString& file) {
    attempt(pane_, tr("The picture could not be used."), [&] {
        const std::string art = readPictureFile(toPath(file));
        changeSelected(tr("Set Art"), [&](Card& card) { giveArt(faceOf(card, side), art); });
    });
}

void SetActions::chooseArt(std::size_t side) {
    const QString file = QFileDialog::getOpenFileName(pane_, tr("Choose Art"), {}, pictureFilter());
    if (!file.isEmpty()) {
        setArt(side, file);
    }
}

void SetActions::removeArt(std::size_t side) {
    changeSelected(tr("Remove Art"), [&](Card& card) { giveArt(faceOf(card, side), {}); });
}

QMenu* SetActions::createFaceMenu() {
    auto* menu = new QMenu(tr("Add a &Second Face"), pane_);
    for (const auto& named : namedRules()) {
        for (const GameRules::Blank& blank : named.second->traits().secondFaces) {
            QAction* action = addCommand(*pane_, blank.id.c_str(), toQt(blank.title), {}, [this, &blank] {
                changeSelected(tr("Add Face"), [&](Card& card) { addSecondFace(card, blank.id, blank.face); });
                Q_EMIT blankAdded(1);
            });
            menu->addAction(action);
            actionsOfGames_.emplace(action, named.second);
        }
    }
    return menu;
}

std::size_t SetActions::insertionPoint() const {
    const auto selected = table_->selectedCards();
    return selected.empty() ? document_->set().cards.size() : selected.back() + 1;
}

void SetActions::add(Card card, const QString& text) {
    document_->insertCards(insertionPoint(), {std::move(card)}, text);
    Q_EMIT blankAdded(0);
}

void SetActions::duplicate() {
    auto copies =
        mapped(table_->selectedCards(), [this](std::size_t index) { return document_->set().cards.at(index); });
    document_->insertCards(insertionPoint(), std::move(copies), tr("Duplicate"));
}

void SetActions::changeSelected(const QString& text, const std::function<void(Card&)>& change) {
    PlacedCards changed;
    for (const std::size_t index : table_->selectedCards()) {
        change(changed[index] = document_->set().cards.at(index));
    }
    document_->replaceCards(std::move(changed), text);
}

} // namespace triptych::cards
