#pragma once

#include "core/cards/editing.h"

#include <QIcon>
#include <QWidget>

class QToolButton;

namespace triptych::cards {

class LineBox;
class ParagraphBox;

/// One labelled box of the form, with its buttons to take, re-roll and lock the value.
class EntryEditor : public QWidget {
    Q_OBJECT

public:
    struct State {
        QString text;
        Author author = Author::Nobody;
        /// What the completion on show has here, if that differs from the card.
        QString proposal;
        bool isDerived = false;
        /// Whether several cards are being edited, and whether they differ here.
        bool isShared = false;
        bool isMixed = false;
    };

    explicit EntryEditor(Entry entry, QWidget* parent = nullptr);

    const Entry& entry() const { return entry_; }
    void setWords(const QStringList& words);

    /// What the designer is typing stays as typed, "2uu" for "{2}{U}{U}", until they leave the box.
    void display(const State& state);
    /// The box no longer holds what the designer typed, as after undoing.
    void forgetTyping() { isTyping_ = false; }

    /// As if their buttons were clicked.
    void take();
    void reroll();
    void toggleLock();

Q_SIGNALS:
    void typed(const QString& text);
    void takeRequested();
    void rerollRequested();
    void lockRequested(bool isLocked);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QToolButton* addButton(const char* iconName, const QString& description);
    void announce(const QString& text);

    Entry entry_;
    QIcon lockedIcon_;
    QIcon unlockedIcon_;
    State state_;
    bool isTyping_ = false;
    LineBox* line_ = nullptr;
    ParagraphBox* paragraph_ = nullptr;
    QWidget* box_;
    QToolButton* take_;
    QToolButton* reroll_;
    QToolButton* lock_;
};

} // namespace triptych::cards
