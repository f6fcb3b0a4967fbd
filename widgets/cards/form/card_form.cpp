#include "widgets/cards/form/card_form.h"

#include "core/common/mapped.h"
#include "widgets/cards/form/entry_editor.h"
#include "widgets/cards/form/reminder_switches.h"
#include "widgets/common/strings.h"

#include <QApplication>
#include <QBoxLayout>

namespace triptych::cards {
namespace {

constexpr int kRowWidth = 6;

/// How much of a row the entry's box needs, in sixths.
int widthOf(const Schema& schema, const Entry& entry) {
    const Field* field = schema.find(entry.key);
    if (entry.kind == FieldKind::Number && !field->followsFrom.empty()) {
        return 3;
    }
    if (entry.key == key::kRole || entry.key == key::kBrief) {
        return entry.key == key::kRole ? 2 : 4;
    }
    switch (entry.kind) {
    case FieldKind::Number:
        return kRowWidth / schema.rules->traits().numbersInRow;
    case FieldKind::Name:
    case FieldKind::Words:
    case FieldKind::Text:
        return kRowWidth;
    default:
        return entry.key == key::kFlavor || entry.key == key::kNotes ? kRowWidth : 3;
    }
}

QStringList commonestFirst(const std::map<std::string, WordUsage>& usages) {
    auto ranked = mapped(usages, [](const auto& usage) { return std::pair(-usage.second.cards, toQt(usage.first)); });
    std::ranges::sort(ranked);
    const auto words = ranked | std::views::values;
    return {words.begin(), words.end()};
}

} // namespace

CardForm::CardForm(SetDocument& document, QWidget* parent) : QScrollArea(parent), document_(&document) {
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(290);
    connect(&document, &SetDocument::wasReset, this, &CardForm::rebuild);
    connect(&document, &SetDocument::detailsChanged, this, &CardForm::offerWords);
    connect(&document, &SetDocument::detailsChanged, this, &CardForm::refresh);
    connect(&document, &SetDocument::cardsChanged, this, [this] {
        if (!isStoringTyping_) {
            endTyping();
        }
        refresh();
    });
    rebuild();
}

void CardForm::setTarget(std::vector<std::size_t> cards, std::size_t side) {
    cards_ = std::move(cards);
    side_ = side;
    proposal_.reset();
    endTyping();
    refresh();
}

void CardForm::setProposal(std::optional<Face> proposal) {
    proposal_ = std::move(proposal);
    refresh();
}

void CardForm::setKnownWords(const CorpusFacts& facts) {
    knownSubtypes_ = commonestFirst(facts.subtypes);
    knownKeywords_ = commonestFirst(facts.keywords);
    offerWords();
}

EntryEditor* CardForm::focusedEditor() const {
    const auto found = std::ranges::find_if(
        editors_, [](const EntryEditor* editor) { return editor->isAncestorOf(QApplication::focusWidget()); });
    return found == editors_.end() ? nullptr : *found;
}

void CardForm::focusField(const std::string& fieldKey) {
    for (EntryEditor* editor : editors_) {
        if (editor->entry().key == entryKeyOf(document_->schema(), fieldKey)) {
            editor->setFocus();
            ensureWidgetVisible(editor);
        }
    }
}

void CardForm::setField(const std::string& fieldKey, const std::string& value, const QString& undoText) {
    const auto entries = entriesOf(document_->schema());
    const Entry& entry = *std::ranges::find(entries, fieldKey, &Entry::key);
    edit(targetCards(), undoText, {}, [&](Face& face) { typeInto(document_->schema(), face, entry, value); });
}

void CardForm::rebuild() {
    endTyping();
    editors_.clear();
    cards_.clear();
    knownSubtypes_.clear();
    knownKeywords_.clear();
    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(12, 4, 8, 8);
    rows->setSpacing(5);
    QHBoxLayout* row = nullptr;
    int room = 0;
    for (const Entry& entry : entriesOf(document_->schema())) {
        const int width = widthOf(document_->schema(), entry);
        if (width > room || entry.key == key::kFlavor) {
            row = new QHBoxLayout;
            row->setSpacing(8);
            rows->addLayout(row, entry.kind == FieldKind::Text ? 1 : 0);
            room = kRowWidth;
        }
        room -= width;
        auto* editor = editors_.emplace_back(new EntryEditor(entry, page));
        row->addWidget(editor, entry.key == key::kRole ? 3 : 4);
        connectEditor(editor);
        if (entry.kind == FieldKind::Text) {
            rows->addWidget(createReminders());
        }
    }
    setWidget(page);
    offerWords();
    refresh();
}

QWidget* CardForm::createReminders() {
    reminders_ = new ReminderSwitches;
    connect(reminders_, &ReminderSwitches::switched, this, [this](const std::string& use, bool isShown) {
        edit(targetCards(), isShown ? tr("Show Reminder") : tr("Hide Reminder"), {}, [&](Face& face) {
            isShown ? void(face.hiddenReminders.erase(use)) : void(face.hiddenReminders.insert(use));
        });
    });
    return reminders_;
}

void CardForm::connectEditor(EntryEditor* editor) {
    const Entry& entry = editor->entry();
    const QString label = toQt(entry.label);
    connect(editor, &EntryEditor::typed, this, [this, editor, &entry, label](const QString& text) {
        if (std::exchange(typist_, editor) != editor) {
            beforeTyping_ = targetCards();
        }
        const QScopedValueRollback storing(isStoringTyping_, true);
        edit(beforeTyping_, tr("Edit %1").arg(label), label + QString::number(side_),
             [&](Face& face) { typeInto(document_->schema(), face, entry, text.toStdString()); });
    });
    connect(editor, &EntryEditor::lockRequested, this, [this, &entry, label](bool isLocked) {
        edit(targetCards(), (isLocked ? tr("Lock %1") : tr("Unlock %1")).arg(label), {}, [&](Face& face) {
            setAuthor(document_->schema(), face, entry, isLocked ? Author::Designer : Author::Model);
        });
    });
    connect(editor, &EntryEditor::takeRequested, this, [this, &entry, label] {
        edit(targetCards(), tr("Take %1").arg(label), {},
             [&](Face& face) { takeEntry(document_->schema(), face, entry, *proposal_); });
    });
    connect(editor, &EntryEditor::rerollRequested, this, [this, &entry] { Q_EMIT rerollRequested(entry); });
}

void CardForm::refresh() {
    const Schema& schema = document_->schema();
    widget()->setEnabled(!cards_.empty());
    const Face nothing;
    const Face& face = cards_.empty() ? nothing : faceOf(cards_.front());
    reminders_->display(cards_.size() == 1 ? face : nothing, document_->set().keywords);
    // A proposed power has a button beside its label, which leaves no room for a blank loyalty.
    const bool proposesNumbers = proposal_ && std::ranges::any_of(schema.fields, [&](const Field& field) {
                                     return field.kind == FieldKind::Number && !field.appliesTo.empty() &&
                                            field.followsFrom.empty() && !(*proposal_)[field.key].empty();
                                 });
    for (EntryEditor* editor : editors_) {
        const Entry& entry = editor->entry();
        const std::string value = typedValue(schema, face, entry);
        const bool isMixed = std::ranges::any_of(
            cards_, [&](std::size_t card) { return typedValue(schema, faceOf(card), entry) != value; });
        editor->display({.text = isMixed ? QString() : toQt(value),
                         .author = isMixed ? Author::Nobody : authorOf(face, entry),
                         .proposal = proposal_ ? toQt(proposedValue(schema, face, entry, *proposal_)) : QString(),
                         .isDerived = !isMixed && isDerived(schema, face, entry),
                         .isShared = cards_.size() > 1,
                         .isMixed = isMixed});
        const Field* field = schema.find(entry.key);
        const bool givesWay = proposesNumbers && value.empty() && field != nullptr && !field->belongsOn(face) &&
                              !field->belongsOn(*proposal_);
        editor->setVisible(isMixed || editor == focusedEditor() || (isRelevant(schema, face, entry) && !givesWay));
    }
}

void CardForm::offerWords() {
    QStringList keywords;
    for (const Keyword& keyword : document_->set().keywords) {
        keywords << toQt(keyword.name).toLower();
    }
    keywords << knownKeywords_;
    keywords.removeDuplicates();
    for (EntryEditor* editor : editors_) {
        if (editor->entry().kind == FieldKind::Text) {
            editor->setWords(keywords);
        } else if (editor->entry().key == entryKeyOf(document_->schema(), key::kSubtypes)) {
            editor->setWords(knownSubtypes_);
        }
    }
}

void CardForm::endTyping() {
    typist_ = nullptr;
    std::ranges::for_each(editors_, &EntryEditor::forgetTyping);
}

PlacedCards CardForm::targetCards() const {
    PlacedCards cards;
    for (const std::size_t index : cards_) {
        cards.emplace(index, document_->set().cards.at(index));
    }
    return cards;
}

void CardForm::edit(PlacedCards cards, const QString& text, const QString& run,
                    const std::function<void(Face&)>& change) {
    for (Card& card : cards | std::views::values) {
        change(card.faces.at(side_ < card.faces.size() ? side_ : 0));
    }
    document_->replaceCards(std::move(cards), text, run);
}

const Face& CardForm::faceOf(std::size_t card) const {
    const auto& faces = document_->set().cards.at(card).faces;
    return faces.at(side_ < faces.size() ? side_ : 0);
}

} // namespace triptych::cards
