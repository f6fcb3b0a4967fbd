#include "widgets/cards/set/replace_dialog.h"

#include "core/cards/browsing/replacement.h"
#include "widgets/cards/set/set_model.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace triptych::cards {
namespace {

constexpr std::size_t kMostRows = 100;

/// A row of the preview, whose texts begin shortly before they differ.
QStringList rowOf(const std::string& owner, const Replacement::Change& change) {
    constexpr qsizetype kLeadIn = 18;
    const QString before = toQt(change.before).replace('\n', ' ');
    const QString after = toQt(change.after).replace('\n', ' ');
    const qsizetype same = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype cut = same > kLeadIn ? before.lastIndexOf(' ', same - kLeadIn) + 1 : 0;
    const QString mark = cut > 0 ? "…" : "";
    return {toQt(owner), toQt(change.label), mark + before.mid(cut), mark + after.mid(cut)};
}

} // namespace

ReplaceDialog::ReplaceDialog(SetDocument& document, const SetTable& table, const QString& sought, QWidget* parent)
    : QDialog(parent), document_(&document), entries_(table.allColumns()), sought_(new QLineEdit(sought)),
      substitute_(new QLineEdit), field_(new QComboBox), scope_(new QComboBox),
      matchesCase_(new QCheckBox(tr("Match &case"))), wholeWords_(new QCheckBox(tr("&Whole words"))),
      preview_(new QTreeWidget), summary_(mutedLabel()), replace_(primaryButton(tr("Replace All"))) {
    setWindowTitle(tr("Find and Replace"));
    sought_->setObjectName("sought");
    substitute_->setObjectName("substitute");
    replace_->setObjectName("replaceAll");
    field_->addItem(tr("Any words"));
    for (const Entry& entry : entries_) {
        field_->addItem(toQt(entry.label));
    }
    scopes_ = {std::views::iota(0UZ, document.set().cards.size()) | std::ranges::to<std::vector>(),
               table.cards().rows(), table.selectedCards()};
    scope_->addItems({tr("The whole set"), tr("The %L1 shown").arg(scopes_[1].size()),
                      tr("The %L1 selected").arg(scopes_[2].size())});
    layOut();

    for (const QLineEdit* box : {sought_, substitute_}) {
        connect(box, &QLineEdit::textChanged, this, &ReplaceDialog::refresh);
    }
    for (const QComboBox* choice : {field_, scope_}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &ReplaceDialog::refresh);
    }
    for (const QCheckBox* option : {matchesCase_, wholeWords_}) {
        connect(option, &QCheckBox::toggled, this, &ReplaceDialog::refresh);
    }
    connect(replace_, &QPushButton::clicked, this, &ReplaceDialog::accept);
    refresh();
}

void ReplaceDialog::layOut() {
    preview_->setHeaderLabels({tr("Card"), tr("Field"), tr("Now"), tr("Becomes")});
    preview_->setAccessibleName(tr("What will change"));
    preview_->setRootIsDecorated(false);
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setColumnWidth(0, 150);
    preview_->setColumnWidth(1, 80);
    preview_->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    preview_->header()->setSectionResizeMode(3, QHeaderView::Stretch);
    scope_->setAccessibleName(tr("Which cards"));
    auto* form = new QFormLayout;
    form->addRow(tr("&Find"), sought_);
    form->addRow(tr("&Replace with"), substitute_);
    form->addRow(tr("In"), sideBySide({field_, scope_, Gap{8}, matchesCase_, wholeWords_, Stretch{}}));
    auto* cancel = new QPushButton(tr("Cancel"));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    setLayout(stacked({form, {preview_, 1}, sideBySide({{summary_, 1}, cancel, replace_})}));
    replace_->setDefault(true);
    resize(860, 480);
}

void ReplaceDialog::refresh() {
    replace_->setEnabled(false);
    const bool isAnyField = field_->currentIndex() == 0;
    std::vector<Entry> entries = isAnyField ? entries_ : std::vector{entries_.at(field_->currentIndex() - 1)};
    std::erase_if(entries, [&](const Entry& entry) { return isAnyField && !holdsWords(document_->schema(), entry); });
    const Replacement replacement(sought_->text().toStdString(), substitute_->text().toStdString(),
                                  {matchesCase_->isChecked(), wholeWords_->isChecked()});
    const auto work = [schema = document_->set().schema, keywords = document_->set().keywords,
                       cards = document_->frozenCards(), places = scopes_.at(scope_->currentIndex()), entries,
                       replacement, withKeywords = isAnyField && scope_->currentIndex() == 0](const Job& job) {
        Outcome outcome{.keywords = keywords};
        const auto note = [&](const std::string& owner, const Replacement::Change& change) {
            if (++outcome.changes <= static_cast<qsizetype>(kMostRows)) {
                outcome.rows.push_back(rowOf(owner, change));
            }
        };
        for (Keyword& keyword : std::span(outcome.keywords).first(withKeywords ? outcome.keywords.size() : 0)) {
            const std::string name = keyword.name;
            for (std::string* text : {&keyword.name, &keyword.match, &keyword.reminder}) {
                if (const std::string after = replacement.in(*text); after != *text) {
                    note(name, {tr("Keyword").toStdString(), std::exchange(*text, after), after});
                }
            }
        }
        for (const std::size_t place : places) {
            job.throwIfCancelled();
            Card card = *cards[place];
            for (const auto& change : replacement.apply(*schema, card, entries)) {
                note(cards[place]->name(), change);
            }
            for (Face& face : std::span(card.faces).first(withKeywords ? card.faces.size() : 0)) {
                face.hiddenReminders = {std::from_range, face.hiddenReminders | std::views::transform(std::bind_front(
                                                                                    &Replacement::in, &replacement))};
            }
            if (card != *cards[place]) {
                outcome.cards.emplace(place, std::move(card));
            }
        }
        return outcome;
    };
    worker_.run(work, std::bind_front(&ReplaceDialog::preview, this));
}

void ReplaceDialog::preview(Outcome outcome) {
    outcome_ = std::move(outcome);
    preview_->clear();
    for (const QStringList& row : outcome_.rows) {
        auto* item = new QTreeWidgetItem(preview_, row);
        item->setForeground(2, currentTheme().muted);
        item->setToolTip(3, plainToolTip(row[3]));
    }
    replace_->setEnabled(outcome_.changes > 0);
    const QString cards = outcome_.cards.size() == 1 ? tr("1 card") : tr("%L1 cards").arg(outcome_.cards.size());
    if (outcome_.changes == 0) {
        summary_->setText(sought_->text().isEmpty() ? "" : tr("Nothing would change."));
    } else if (std::cmp_greater(outcome_.changes, kMostRows)) {
        summary_->setText(tr("%1 will change. The first %2 changes are shown.").arg(cards).arg(kMostRows));
    } else {
        summary_->setText(tr("%1 will change.").arg(cards));
    }
}

void ReplaceDialog::accept() {
    SetDetails details = document_->details();
    details.keywords = std::move(outcome_.keywords);
    document_->undoStack().beginMacro(tr("Replace"));
    document_->setDetails(std::move(details), {});
    document_->replaceCards(std::move(outcome_.cards), {});
    document_->undoStack().endMacro();
    QDialog::accept();
}

} // namespace triptych::cards
