#include "widgets/cards/controls/text_boxes.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QMenu>
#include <QStringListModel>

namespace triptych::cards {
namespace {

bool asksForHistory(const QEvent& event) {
    if (event.type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = static_cast<const QKeyEvent&>(event);
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

const QKeyEvent* asKeyPress(const QEvent* event) {
    return event->type() == QEvent::KeyPress ? static_cast<const QKeyEvent*>(event) : nullptr;
}

} // namespace

WordOffer::WordOffer(QWidget* box) : QObject(box), completer_(new QCompleter(QStringList(), this)) {
    completer_->setWidget(box);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& word) { Q_EMIT chosen(word, completer_->completionPrefix().size()); });
}

void WordOffer::setWords(const QStringList& words) {
    static_cast<QStringListModel*>(completer_->model())->setStringList(words);
}

void WordOffer::offer(const QString& start, const QRect& place) {
    completer_->setCompletionPrefix(start);
    const QStringList words = static_cast<QStringListModel*>(completer_->model())->stringList();
    if (completer_->completionCount() == 0 || words.contains(start, Qt::CaseInsensitive)) {
        withdraw();
    } else {
        completer_->complete(QRect(place.topLeft(), QSize(170, place.height())));
    }
}

void WordOffer::withdraw() {
    completer_->popup()->hide();
}

bool WordOffer::takes(const QKeyEvent& key) {
    const QAbstractItemView* list = completer_->popup();
    const bool isEnter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    if (!list->isVisible() || (!isEnter && key.key() != Qt::Key_Tab && key.key() != Qt::Key_Escape)) {
        return false;
    }
    const QModelIndex picked = list->currentIndex();
    withdraw();
    if (key.key() == Qt::Key_Tab || (isEnter && picked.isValid())) {
        Q_EMIT chosen(picked.isValid() ? picked.data().toString() : completer_->currentCompletion(),
                      completer_->completionPrefix().size());
    }
    return !isEnter || picked.isValid();
}

LineBox::LineBox(QWidget* parent) : QLineEdit(parent), offer_(new WordOffer(this)) {
    connect(offer_, &WordOffer::chosen, this, [this](const QString& word, int length) {
        isList_ ? setSelection(cursorPosition() - length, length) : selectAll();
        insert(word);
    });
    connect(this, &QLineEdit::textEdited, this, [this] {
        const QString before = text().left(cursorPosition());
        const QString start = isList_ ? before.mid(before.lastIndexOf(' ') + 1) : before;
        start.size() < (isList_ ? 2 : 1) ? offer_->withdraw() : offer_->offer(start, rect());
    });
}

void LineBox::setWords(const QStringList& words, bool isList) {
    isList_ = isList;
    offer_->setWords(words);
}

void LineBox::offerAll() {
    setFocus();
    offer_->offer({}, rect());
}

bool LineBox::event(QEvent* event) {
    const QKeyEvent* key = asKeyPress(event);
    if (key != nullptr && offer_->takes(*key)) {
        return true;
    }
    if (key != nullptr && key->key() == Qt::Key_Down && !isList_) {
        offerAll();
        return true;
    }
    return asksForHistory(*event) || QLineEdit::event(event);
}

ParagraphBox::ParagraphBox(QWidget* parent) : QPlainTextEdit(parent), offer_(new WordOffer(this)) {
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    connect(offer_, &WordOffer::chosen, this, [this](const QString& word, int length) {
        QTextCursor cursor = textCursor();
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, length);
        const bool startsLine = cursor.atBlockStart();
        cursor.insertText(startsLine ? word.left(1).toUpper() + word.mid(1) : word);
    });
    connect(this, &QPlainTextEdit::textChanged, this, &ParagraphBox::offerKeywords);
}

void ParagraphBox::setKeywords(const QStringList& keywords) {
    keywords_ = keywords;
    offer_->setWords(keywords);
}

void ParagraphBox::offerEmphasis() {
    for (const auto& [text, keys, marks] :
         {std::tuple(tr("&Italic"), QKeySequence::Italic, "*"), std::tuple(tr("&Bold"), QKeySequence::Bold, "**")}) {
        QAction* action = addAction(text, this, [this, marks] { toggleMarks(marks); });
        action->setData(static_cast<int>(keys));
    }
}

void ParagraphBox::toggleMarks(const QString& marks) {
    QTextCursor cursor = textCursor();
    const QString text = toPlainText();
    int start = cursor.selectionStart();
    int end = cursor.selectionEnd();
    const auto isEdge = [&](int at) { return text[at].isSpace() || text[at] == '*'; };
    while (start < end && isEdge(start)) {
        ++start;
    }
    while (start < end && isEdge(end - 1)) {
        --end;
    }
    int stars = 0;
    while (stars < std::min<int>({start, 3, static_cast<int>(text.size()) - end}) && text[start - stars - 1] == '*' &&
           text[end + stars] == '*') {
        ++stars;
    }
    // One asterisk is italics, two are bold, and three are both.
    const QString around(stars ^ marks.size(), '*');
    const QString words = text.mid(start, end - start).replace('\n', around + '\n' + around);
    cursor.setPosition(start - stars);
    cursor.setPosition(end + stars, QTextCursor::KeepAnchor);
    cursor.insertText(start == end ? QString() : around + words + around);
    cursor.movePosition(QTextCursor::Left, QTextCursor::MoveAnchor, start == end ? 0 : around.size());
    cursor.setPosition(cursor.position() - words.size(), QTextCursor::KeepAnchor);
    setTextCursor(cursor);
}

void ParagraphBox::contextMenuEvent(QContextMenuEvent* event) {
    const std::unique_ptr<QMenu> menu(createStandardContextMenu());
    menu->addSeparator();
    for (QAction* action : actions()) {
        action->setEnabled(textCursor().hasSelection());
        menu->addAction(action);
    }
    menu->exec(event->globalPos());
}

bool ParagraphBox::event(QEvent* event) {
    const QKeyEvent* key = asKeyPress(event);
    // Without a selection these keys are left to the window, where Ctrl+B turns a card over.
    for (QAction* action :
         key != nullptr || event->type() == QEvent::ShortcutOverride ? actions() : QList<QAction*>()) {
        const auto keys = static_cast<QKeySequence::StandardKey>(action->data().toInt());
        if (textCursor().hasSelection() && static_cast<QKeyEvent*>(event)->matches(keys)) {
            event->accept();
            action->setEnabled(true);
            key != nullptr ? action->trigger() : void();
            return true;
        }
    }
    return (key != nullptr && offer_->takes(*key)) || asksForHistory(*event) || QPlainTextEdit::event(event);
}

void ParagraphBox::offerKeywords() {
    const QStringList items = textCursor().block().text().left(textCursor().positionInBlock()).split(", ");
    const bool isInList = items.size() == 1 || keywords_.contains(items.first(), Qt::CaseInsensitive);
    isInList&& items.last().size() >= 3 ? offer_->offer(items.last(), cursorRect()) : offer_->withdraw();
}

void showQuietly(QLineEdit& box, const QString& text) {
    if (box.text() != text) {
        const QSignalBlocker quiet(box);
        box.setText(text);
        box.setCursorPosition(box.hasFocus() ? text.size() : 0);
    }
}

void showQuietly(QPlainTextEdit& box, const QString& text) {
    if (box.toPlainText() != text) {
        const QSignalBlocker quiet(box);
        box.setPlainText(text);
        box.moveCursor(box.hasFocus() ? QTextCursor::End : QTextCursor::Start);
    }
}

} // namespace triptych::cards
