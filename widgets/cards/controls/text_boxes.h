#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>

class QCompleter;

namespace triptych::cards {

/// Offers words for the one that is being typed in a box. Tab takes the first, and Enter the one picked by arrow keys.
class WordOffer : public QObject {
    Q_OBJECT

public:
    explicit WordOffer(QWidget* box);

    void setWords(const QStringList& words);

    /// Shows the words that start so, below a place in the box. Nothing is shown for a word that is already whole.
    void offer(const QString& start, const QRect& place);
    void withdraw();

    /// Whether the key was meant for the list of words, and so is used up.
    bool takes(const QKeyEvent& key);

Q_SIGNALS:
    /// `word` should replace the `length` letters before the cursor.
    void chosen(const QString& word, int length);

private:
    QCompleter* completer_;
};

/// These two boxes leave Undo and Redo to the document, so that typing and all else share one history.
class LineBox : public QLineEdit {
public:
    explicit LineBox(QWidget* parent = nullptr);

    /// With `isList`, each word of the line is completed; otherwise the line as a whole.
    void setWords(const QStringList& words, bool isList);
    void offerAll();

protected:
    bool event(QEvent* event) override;

private:
    WordOffer* offer_;
    bool isList_ = false;
};

class ParagraphBox : public QPlainTextEdit {
public:
    explicit ParagraphBox(QWidget* parent = nullptr);

    /// They are offered where a keyword can stand: at the start of a line, and after a comma in a list of them.
    void setKeywords(const QStringList& keywords);
    /// Ctrl+I and Ctrl+B then put the marks of italics and bold round the selection, or take them off.
    void offerEmphasis();

protected:
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void offerKeywords();
    void toggleMarks(const QString& marks);

    WordOffer* offer_;
    QStringList keywords_;
};

/// Changes a box's text without a signal, and leaves its cursor alone if it already says so.
void showQuietly(QLineEdit& box, const QString& text);
void showQuietly(QPlainTextEdit& box, const QString& text);

} // namespace triptych::cards
