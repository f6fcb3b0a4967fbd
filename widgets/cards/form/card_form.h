#pragma once

#include "core/cards/editing.h"
#include "core/cards/language/corpus_facts.h"
#include "widgets/cards/document/set_document.h"

#include <QScrollArea>

namespace triptych::cards {

class EntryEditor;
class ReminderSwitches;

/// The fields of the selected cards, as their game's schema lists them. Typing goes straight into the document.
class CardForm : public QScrollArea {
    Q_OBJECT

public:
    explicit CardForm(SetDocument& document, QWidget* parent = nullptr);

    /// Edits one side of these cards. A card that lacks the side is edited on its front.
    void setTarget(std::vector<std::size_t> cards, std::size_t side);

    /// The completion on show, whose values stand in the empty boxes and can be taken one by one.
    void setProposal(std::optional<Face> proposal);

    /// Where the words for completion come from, besides the schema and the set.
    void setKnownWords(const CorpusFacts& facts);

    /// Null if no box has the keyboard.
    EntryEditor* focusedEditor() const;
    void focusField(const std::string& fieldKey);
    /// As if the designer had typed it, in one undo step.
    void setField(const std::string& fieldKey, const std::string& value, const QString& undoText);

Q_SIGNALS:
    void rerollRequested(const triptych::cards::Entry& entry);

private:
    void rebuild();
    void refresh();
    void offerWords();
    void connectEditor(EntryEditor* editor);
    QWidget* createReminders();
    void endTyping();
    PlacedCards targetCards() const;
    void edit(PlacedCards cards, const QString& text, const QString& run, const std::function<void(Face&)>& change);
    const Face& faceOf(std::size_t card) const;

    SetDocument* document_;
    std::vector<EntryEditor*> editors_;
    ReminderSwitches* reminders_ = nullptr;
    std::vector<std::size_t> cards_;
    std::size_t side_ = 0;
    std::optional<Face> proposal_;
    QStringList knownSubtypes_;
    QStringList knownKeywords_;
    bool isStoringTyping_ = false;
    /// The box being typed in, and the cards as they were before. Each key is applied to those, so that a value which
    /// is only half typed clears nothing for good.
    const EntryEditor* typist_ = nullptr;
    PlacedCards beforeTyping_;
};

} // namespace triptych::cards
