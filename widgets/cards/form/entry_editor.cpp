#include "widgets/cards/form/entry_editor.h"

#include "widgets/cards/controls/text_boxes.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace triptych::cards {
namespace {

QString helpFor(const Entry& entry) {
    if (entry.key == key::kRole) {
        return EntryEditor::tr("The job that completions must do.");
    }
    if (entry.key == key::kBrief) {
        return EntryEditor::tr("What the card is for, in your own words: \"a wall that punishes attackers\".");
    }
    if (entry.key == key::kFlavor) {
        return EntryEditor::tr("Yours steers the completions. Ctrl+Shift+R offers a line.");
    }
    switch (entry.kind) {
    case FieldKind::ManaCost:
        return EntryEditor::tr("Type 2uu or {2}{U}{U}, or - for none. Leave it empty to have it filled.");
    case FieldKind::Text:
        return EntryEditor::tr("~ is the card's name, {t} a symbol, *this* italic and **this** bold. End with ... to "
                               "have the text continued, or "
                               "type - for none.");
    case FieldKind::Note:
        return EntryEditor::tr("The model never reads or writes this.");
    default:
        return EntryEditor::tr("Leave it empty to have it filled, or type - for none.");
    }
}

/// The style sheet colours a box by its "author".
void restyle(QWidget& box, const QString& author) {
    if (box.property("author") != author) {
        box.setProperty("author", author);
        box.style()->unpolish(&box);
        box.style()->polish(&box);
    }
}

} // namespace

EntryEditor::EntryEditor(Entry entry, QWidget* parent)
    : QWidget(parent), entry_(std::move(entry)), lockedIcon_(icon("lock")), unlockedIcon_(icon("unlock")) {
    const QString label = toQt(entry_.label);
    if (entry_.kind == FieldKind::Text || entry_.key == key::kFlavor || entry_.key == key::kNotes) {
        box_ = paragraph_ = new ParagraphBox;
        if (entry_.key != key::kNotes) {
            paragraph_->offerEmphasis();
        }
        const int lines = entry_.isModelled() ? 5 : 2;
        paragraph_->setMinimumHeight(lines * fontMetrics().lineSpacing() + 20);
        paragraph_->setMaximumHeight(entry_.isModelled() ? QWIDGETSIZE_MAX : paragraph_->minimumHeight());
        paragraph_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(paragraph_, &QPlainTextEdit::textChanged, this, [this] { announce(paragraph_->toPlainText()); });
    } else {
        box_ = line_ = new LineBox;
        connect(line_, &QLineEdit::textEdited, this, &EntryEditor::announce);
        if (entry_.kind != FieldKind::Words && !entry_.choices.empty()) {
            connect(line_->addAction(icon("chevron-down"), QLineEdit::TrailingPosition), &QAction::triggered, line_,
                    &LineBox::offerAll);
        }
    }
    setWords({});
    box_->setObjectName(toQt(entry_.key));
    box_->setAccessibleName(label);
    box_->setToolTip(helpFor(entry_));
    box_->installEventFilter(this);
    setFocusProxy(box_);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    take_ = addButton("take", tr("Take only the %1 of this completion (Ctrl+T)").arg(label.toLower()));
    reroll_ =
        addButton("reroll", entry_.key == key::kFlavor ? tr("Offer a line of flavour text (Ctrl+Shift+R)")
                                                       : tr("Re-roll only the %1 (Ctrl+Shift+R)").arg(label.toLower()));
    lock_ = addButton("lock", {});
    // It comes and goes with every key, which must not move and repaint the whole form.
    QSizePolicy keepsRoom = take_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(entry_.isModelled() && entry_.kind != FieldKind::Number);
    take_->setSizePolicy(keepsRoom);
    connect(take_, &QToolButton::clicked, this, &EntryEditor::takeRequested);
    connect(reroll_, &QToolButton::clicked, this, &EntryEditor::rerollRequested);
    connect(lock_, &QToolButton::clicked, this, [this] { Q_EMIT lockRequested(state_.author != Author::Designer); });

    QLabel* heading = headingLabel(label);
    heading->setMinimumSize(1, 18);
    setLayout(
        stacked({sideBySide({{heading, 1}, take_, reroll_, lock_}), {box_, 1}}, {.margins = QMargins(), .between = 1}));
}

void EntryEditor::setWords(const QStringList& words) {
    if (paragraph_ != nullptr) {
        paragraph_->setKeywords(words);
        return;
    }
    QStringList all;
    for (const std::string& choice : entry_.choices) {
        all << toQt(choice);
    }
    all << words;
    all.removeDuplicates();
    line_->setWords(all, entry_.kind == FieldKind::Words);
}

void EntryEditor::display(const State& state) {
    state_ = state;
    const QString hint = state.isMixed ? tr("(several)") : state.proposal;
    if (line_ != nullptr) {
        line_->setPlaceholderText(hint);
    } else {
        paragraph_->setPlaceholderText(hint);
    }
    if (!isTyping_) {
        line_ != nullptr ? showQuietly(*line_, state.text) : showQuietly(*paragraph_, state.text);
    }
    box_->setEnabled(!state.isDerived);
    // Restyling is slow and proposals come and go with every key, so a box stays ready for one.
    restyle(*box_, state.author == Author::Model ? "model" : (state.isMixed ? "" : "proposal"));

    const bool isFlavor = entry_.key == key::kFlavor;
    const bool hasButtons = (entry_.isModelled() || isFlavor) && !state.isDerived && !state.isShared;
    const bool isLocked = state.author == Author::Designer;
    take_->setVisible(hasButtons && !state.proposal.isEmpty());
    reroll_->setVisible(hasButtons && (isFlavor || state.author != Author::Nobody));
    lock_->setVisible(hasButtons && (isFlavor ? state.author == Author::Model : state.author != Author::Nobody));
    if (const QIcon& wanted = isLocked ? lockedIcon_ : unlockedIcon_; lock_->icon().cacheKey() != wanted.cacheKey()) {
        lock_->setIcon(wanted); // This lays the whole form out again.
        lock_->setToolTip(isLocked ? tr("Yours: every completion keeps it. Click to unlock (Ctrl+L)")
                                   : tr("The model's: completions may replace it. Click to lock (Ctrl+L)"));
        lock_->setAccessibleName((isLocked ? tr("Unlock %1") : tr("Lock %1")).arg(toQt(entry_.label)));
    }
}

void EntryEditor::take() {
    if (!take_->isHidden()) {
        take_->click();
    }
}

void EntryEditor::reroll() {
    if ((entry_.isModelled() || entry_.key == key::kFlavor) && !state_.isDerived && !state_.isShared) {
        reroll_->click();
    }
}

void EntryEditor::toggleLock() {
    if (!lock_->isHidden()) {
        lock_->click();
    }
}

bool EntryEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason &&
        std::exchange(isTyping_, false)) {
        display(state_);
    }
    return false;
}

QToolButton* EntryEditor::addButton(const char* iconName, const QString& description) {
    auto* button = new QToolButton(this);
    button->setObjectName(toQt(entry_.key) + "-" + iconName);
    button->setIcon(icon(iconName));
    button->setIconSize({13, 13});
    button->setFixedSize(19, 18);
    button->setProperty("role", "tiny");
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip(plainToolTip(description));
    button->setAccessibleName(description);
    button->hide();
    return button;
}

void EntryEditor::announce(const QString& text) {
    isTyping_ = true;
    Q_EMIT typed(text);
}

} // namespace triptych::cards
