#pragma once

#include "widgets/cards/document/set_document.h"

#include <QKeySequence>

class QAction;
class QMenu;
class QWidget;

namespace triptych::cards {

class SetFiles;
class SetTable;

/// The commands that add, remove and reshape the selected cards.
class SetActions : public QObject {
    Q_OBJECT

public:
    /// Shortcuts work anywhere in `pane`, but for those of the clipboard and Delete, which work in the table.
    SetActions(SetDocument& document, SetTable& table, SetFiles& files, QWidget& pane);

    const QList<QAction*>& editActions() const { return editActions_; }
    const QList<QAction*>& cardActions() const { return cardActions_; }
    const QList<QAction*>& buttons() const { return buttons_; }

    /// Gives one face of each selected card the picture in this file.
    void setArt(std::size_t side, const QString& file);
    void chooseArt(std::size_t side);
    void removeArt(std::size_t side);

Q_SIGNALS:
    /// A blank card or face is selected, and waits for typing.
    void blankAdded(std::size_t side);

private:
    QMenu* createFaceMenu();
    std::size_t insertionPoint() const;
    void add(Card card, const QString& text);
    void duplicate();
    void changeSelected(const QString& text, const std::function<void(Card&)>& change);

    SetDocument* document_;
    SetTable* table_;
    QWidget* pane_;
    QList<QAction*> editActions_;
    QList<QAction*> cardActions_;
    QList<QAction*> buttons_;
    /// Those that only one game has.
    std::map<QAction*, const GameRules*> actionsOfGames_;
};

/// An action whose shortcut works while the keyboard is within `scope`.
QAction* addCommand(QWidget& scope, const char* name, const QString& text, const QKeySequence& keys,
                    std::function<void()> command);

} // namespace triptych::cards
