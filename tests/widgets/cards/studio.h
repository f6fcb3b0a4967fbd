#pragma once

#include "core/cards/magic/keys.h"
#include "models/cards/flavor_file.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/training.h"
#include "tests/core/cards/samples.h"
#include "tests/support/gui.h"
#include "widgets/cards/cards_pane.h"
#include "widgets/cards/controls/card_grid.h"
#include "widgets/cards/controls/card_view.h"
#include "widgets/cards/set/set_table.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QTimer>

namespace triptych::test {

inline std::shared_ptr<const cards::CardModel> shippedModel(const cards::Schema& schema) {
    return cards::loadCardModel(cards::defaultCardModelPath(schema), Device::Cpu);
}

/// The Cards pane on screen with its real models, and the gestures of its user.
struct CardStudio {
    explicit CardStudio(cards::ModelShelf::Loader loader = shippedModel)
        : pane(std::move(loader), std::bind_front(cards::trainOwnGame, Device::Cpu),
               [] { return cards::loadFlavorModel(); }) {
        showAndActivate(pane);
    }

    const cards::CardSet& set() { return pane.document().set(); }
    const cards::Face& face(std::size_t card = 0) { return set().cards.at(card).front(); }
    QUndoStack& history() { return pane.document().undoStack(); }
    cards::SetTable& table() const { return child<cards::SetTable>(pane, "setTable"); }
    cards::CardGrid& gallery() const { return child<cards::CardGrid>(pane, "completions"); }
    cards::CardView& view() const { return child<cards::CardView>(pane, "cardView"); }

    void startWith(std::string_view cards) { pane.document().reset(setOf(cards), {}, "Test.cardset"); }
    void trigger(const char* action) const { child<QAction>(pane, action).trigger(); }
    void click(const char* button) const { QTest::mouseClick(&child<QAbstractButton>(pane, button), Qt::LeftButton); }

    void settle() const {
        REQUIRE(eventually([this] { return !pane.isBusy(); }));
    }

    /// Keys go where a window would send them: to a list of offered words first, if one is open.
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(keyboardOwner(), key, modifiers);
    }

    void type(const char* box, const QString& text) const {
        child<QWidget>(pane, box).setFocus();
        for (const QChar letter : text) {
            QTest::sendKeyEvent(QTest::Click, keyboardOwner(), letter == '\n' ? Qt::Key_Return : Qt::Key_unknown,
                                letter, {});
        }
    }

    void clickRow(int row, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers,
                          table().visualRect(table().model()->index(row, 0)).center());
    }

    static QWidget* keyboardOwner() {
        return QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                            : QApplication::focusWidget();
    }

    cards::CardsPane pane;
};

/// Calls `answer` once a dialog of this kind is open.
template <typename Dialog>
void whenAsked(QObject& owner, std::function<void(Dialog&)> answer) {
    auto* watch = new QTimer(&owner);
    watch->callOnTimeout([watch, answer = std::move(answer)] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            watch->stop();
            answer(*dialog);
        }
    });
    watch->start(5);
}

inline void chooseFile(QObject& owner, const std::filesystem::path& file) {
    whenAsked<QFileDialog>(owner, [file](QFileDialog& dialog) {
        child<QLineEdit>(dialog, "fileNameEdit").setText(QString::fromStdString(file.string()));
        static_cast<QDialog&>(dialog).accept();
    });
}

} // namespace triptych::test
