#include "widgets/cards/set/details_editor.h"

#include "core/cards/keywords.h"
#include "core/cards/rules_text.h"
#include "core/io/files.h"
#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/frame/part_shelf.h"
#include "widgets/cards/set/look_actions.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/pictures.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace triptych::cards {

DetailsEditor::DetailsEditor(SetDocument& document, QWidget* parent)
    : QWidget(parent), document_(&document), game_(mutedLabel()), title_(new LineBox), code_(new LineBox),
      symbol_(new QPushButton(tr("Symbol"))), keywords_(new QListWidget), name_(new LineBox),
      reminder_(new ParagraphBox), match_(new LineBox) {
    auto* add = new QPushButton(icon("plus"), tr("Add"));
    add->setObjectName("addKeyword");
    auto* remove = new QPushButton(icon("trash"), tr("Remove"));

    auto* frame = new QPushButton(tr("Frame…"));
    auto* themes = new QPushButton(tr("Themes…"));
    themes->setObjectName("showThemes");
    themes->setToolTip(tr("How many cards get each keyword, what each pair of colours is about, and the set's world"));
    connect(themes, &QPushButton::clicked, this, &DetailsEditor::themesRequested);
    symbol_->setObjectName("setSymbol");
    symbol_->setMenu(createSymbolMenu());
    const QString help = tr("Printed in italics on each card with the keyword. {param1} stands for the cost, number or "
                            "words after it, and {param2} for a second.");
    reminder_->setPlaceholderText(help);
    reminder_->setToolTip(plainToolTip(help));
    match_->setToolTip(tr("Only for a keyword that cards write another way, such as {param1}walk."));
    for (QWidget* box : std::initializer_list<QWidget*>{keywords_, reminder_}) {
        box->setMinimumHeight(56);
    }

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(5);
    layout->addWidget(game_);
    const auto addRow = [&](QWidget* box, const char* name, const QString& label) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        layout->addSpacing(4);
        layout->addWidget(headingLabel(label));
        layout->addWidget(box, box == keywords_ || box == reminder_ ? 1 : 0);
    };
    addRow(title_, "setTitle", tr("Title"));
    addRow(code_, "setCode", tr("Code"));
    layout->addLayout(sideBySide({symbol_, frame, themes}));
    addRow(keywords_, "keywords", tr("The set's own keywords"));
    layout->addLayout(sideBySide({add, remove}));
    addRow(name_, "keywordName", tr("Keyword"));
    addRow(reminder_, "keywordReminder", tr("Reminder text"));
    addRow(match_, "keywordMatch", tr("Written as"));

    for (QLineEdit* box : {title_, code_, name_, match_}) {
        connect(box, &QLineEdit::textEdited, this, [this, box] { storeTyping(box); });
    }
    connect(reminder_, &QPlainTextEdit::textChanged, this, [this] { storeTyping(reminder_); });
    connect(keywords_, &QListWidget::currentRowChanged, this, &DetailsEditor::showKeyword);
    connect(add, &QPushButton::clicked, this, &DetailsEditor::addKeyword);
    connect(frame, &QPushButton::clicked, this, [this] { designFrame(*document_, 0, *this); });
    connect(remove, &QPushButton::clicked, this, &DetailsEditor::removeKeyword);
    connect(&document, &SetDocument::detailsChanged, this, &DetailsEditor::refresh);
    connect(&document, &SetDocument::wasReset, this, &DetailsEditor::refresh);
    refresh();
}

QMenu* DetailsEditor::createSymbolMenu() {
    auto* menu = new QMenu(this);
    // Filled when it is first shown, since the pictures would slow the start.
    const auto fill = [this, menu] {
        menu->addAction(tr("From a File…"), this, [this] {
            if (const QString file =
                    QFileDialog::getOpenFileName(this, tr("Choose the Set Symbol"), {}, pictureFilter());
                !file.isEmpty()) {
                setSymbol(toPath(file));
            }
        });
        menu->addSeparator();
        for (const auto& file : stockSymbols()) {
            menu->addAction(iconOfPicture(readFile(file)), toQt(capitalised(file.stem().string())), this,
                            [this, file] { setSymbol(file); });
        }
    };
    connect(menu, &QMenu::aboutToShow, this, fill, Qt::SingleShotConnection);
    return menu;
}

void DetailsEditor::setSymbol(const std::filesystem::path& file) {
    attempt(this, tr("The picture could not be used."), [&] {
        SetDetails details = document_->details();
        details.look.symbol = readSymbolFile(file);
        document_->setDetails(std::move(details), tr("Change Set Symbol"));
    });
}

void DetailsEditor::refresh() {
    const CardSet& set = document_->set();
    game_->setText(tr("A set for %1").arg(toQt(set.schema->title)));
    showQuietly(*title_, toQt(set.title));
    showQuietly(*code_, toQt(set.code));
    symbol_->setIcon(set.look.symbol.empty() ? QIcon() : iconOfPicture(set.look.symbol));
    const QSignalBlocker quiet(keywords_);
    const int row = keywords_->currentRow();
    keywords_->clear();
    for (const Keyword& keyword : set.keywords) {
        keywords_->addItem(toQt(keyword.name));
    }
    keywords_->setCurrentRow(std::min(std::max(row, 0), keywords_->count() - 1));
    showKeyword();
}

void DetailsEditor::showKeyword() {
    const int row = keywords_->currentRow();
    const Keyword keyword = row < 0 ? Keyword() : document_->set().keywords.at(row);
    name_->setEnabled(row >= 0);
    reminder_->setEnabled(row >= 0);
    match_->setEnabled(row >= 0);
    match_->setPlaceholderText(toQt(matchOf(keyword)));
    showQuietly(*match_, toQt(keyword.match));
    showQuietly(*name_, toQt(keyword.name));
    showQuietly(*reminder_, toQt(keyword.reminder));
}

void DetailsEditor::storeTyping(const QWidget* box) {
    SetDetails details = document_->details();
    details.title = title_->text().toStdString();
    details.code = code_->text().toStdString();
    const int row = keywords_->currentRow();
    if (row >= 0) {
        Keyword& keyword = details.keywords.at(row);
        keyword.name = name_->text().toStdString();
        keyword.reminder = reminder_->toPlainText().toStdString();
        keyword.match = match_->text().toStdString();
    }
    document_->setDetails(std::move(details), tr("Edit %1").arg(box->accessibleName()),
                          box->objectName() + QString::number(row));
}

void DetailsEditor::addKeyword() {
    SetDetails details = document_->details();
    details.keywords.push_back({tr("New keyword").toStdString(), ""});
    document_->setDetails(std::move(details), tr("Add Keyword"));
    keywords_->setCurrentRow(keywords_->count() - 1);
    name_->setFocus();
    name_->selectAll();
}

void DetailsEditor::removeKeyword() {
    if (const int row = keywords_->currentRow(); row >= 0) {
        SetDetails details = document_->details();
        details.keywords.erase(details.keywords.begin() + row);
        document_->setDetails(std::move(details), tr("Remove Keyword"));
    }
}

} // namespace triptych::cards
