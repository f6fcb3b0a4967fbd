#include "widgets/cards/game/fields_dialog.h"

#include "core/cards/formats/table_format.h"
#include "core/common/views.h"
#include "core/io/text.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace triptych::cards {
namespace {

enum Column { Label, Kind, Values, Optional };

bool isEssential(FieldKind kind) {
    return kind == FieldKind::Name || kind == FieldKind::Text;
}

/// A number is the cost, which charts and frames show, by having this among its names.
const std::string kCost = "cost";
constexpr int kIsCost = Qt::UserRole + 1;

QComboBox* kindBox(const Field& field, bool isNew) {
    const FieldKind current = field.kind;
    const std::vector<std::pair<FieldKind, QString>> kinds{{FieldKind::Name, FieldsDialog::tr("The card's name")},
                                                           {FieldKind::Text, FieldsDialog::tr("Rules text")},
                                                           {FieldKind::Choice, FieldsDialog::tr("One of some values")},
                                                           {FieldKind::Words, FieldsDialog::tr("A list of words")},
                                                           {FieldKind::Number, FieldsDialog::tr("A number")},
                                                           {FieldKind::ManaCost, FieldsDialog::tr("A cost in symbols")},
                                                           {FieldKind::Note, FieldsDialog::tr("A note of mine")}};
    auto* box = new QComboBox;
    box->setAccessibleName(FieldsDialog::tr("What the field holds"));
    for (const auto& [kind, title] : kinds) {
        if (kind == current || (kind != FieldKind::ManaCost && (isNew || !isEssential(kind)))) {
            box->addItem(title, static_cast<int>(kind));
        }
    }
    const int cost = box->findData(static_cast<int>(FieldKind::Number)) + 1;
    box->insertItem(cost, FieldsDialog::tr("The cost, as a number"), static_cast<int>(FieldKind::Number));
    box->setItemData(cost, true, kIsCost);
    const bool isCost = current == FieldKind::Number &&
                        (columnKey(field.label) == kCost || std::ranges::contains(field.aliases, kCost));
    box->setCurrentIndex(isCost ? cost : box->findData(static_cast<int>(current)));
    box->setEnabled(isNew || !isEssential(current));
    return box;
}

QString listed(const std::vector<std::string>& choices) {
    return toQt(join(choices, ", "));
}

} // namespace

FieldsDialog::FieldsDialog(GameDraft draft, bool isNew, QWidget* parent)
    : QDialog(parent), isNew_(isNew), title_(new QLineEdit), origin_(mutedLabel()), table_(new QTableWidget(0, 4)) {
    setWindowTitle(isNew ? tr("New Game") : tr("The Game's Fields"));
    title_->setObjectName("gameTitle");
    title_->setAccessibleName(tr("The game's title"));
    title_->setPlaceholderText(tr("The game's title"));
    table_->setObjectName("gameFields");
    table_->setAccessibleName(tr("Fields"));
    table_->setHorizontalHeaderLabels({tr("Field"), tr("Holds"), tr("Values, parted by commas"), tr("May be empty")});
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setSectionResizeMode(Values, QHeaderView::Stretch);
    table_->setColumnWidth(Label, 150);
    table_->setColumnWidth(Kind, 190);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 16);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setWordWrap(false);
    layOut();
    present(std::move(draft));
}

void FieldsDialog::layOut() {
    const auto button = [this](QPushButton* made, const char* name, auto command) {
        made->setObjectName(name);
        made->setAutoDefault(false);
        connect(made, &QPushButton::clicked, this, command);
        return made;
    };
    QPushButton* sheet = button(new QPushButton(tr("Take Fields and Cards from a &Spreadsheet…")), "fromSpreadsheet",
                                &FieldsDialog::readSpreadsheet);
    QPushButton* add = button(new QPushButton(icon("plus"), tr("&Add Field")), "addField", [this] {
        addRow({.kind = FieldKind::Number, .isOptional = true});
        table_->setCurrentCell(table_->rowCount() - 1, Label);
        table_->edit(table_->currentIndex());
    });
    QPushButton* remove =
        button(new QPushButton(icon("trash"), tr("&Remove")), "removeField", &FieldsDialog::removeRow);
    QPushButton* cancel = button(new QPushButton(tr("Cancel")), "cancel", &QDialog::reject);
    QPushButton* done = button(primaryButton(isNew_ ? tr("Create…") : tr("OK")), "done", &FieldsDialog::accept);
    origin_->setWordWrap(true);
    origin_->setText(
        tr("A model fills in every field but your notes. Each card also has flavour text, an artist and a number."));
    setLayout(stacked(
        {sideBySide({{title_, 1}, sheet}), {table_, 1}, origin_, sideBySide({add, remove, Stretch{}, cancel, done})}));
    sheet->setVisible(isNew_);
    resize(780, 480);
}

void FieldsDialog::present(GameDraft draft) {
    draft_ = std::move(draft);
    if (title_->text().isEmpty()) {
        title_->setText(toQt(draft_.title));
    }
    table_->setRowCount(0);
    for (Field& field : std::exchange(draft_.fields, {})) {
        addRow(std::move(field));
    }
}

void FieldsDialog::addRow(Field field) {
    const int row = table_->rowCount();
    table_->insertRow(row);
    table_->setItem(row, Label, new QTableWidgetItem(toQt(field.label)));
    table_->setCellWidget(row, Kind, kindBox(field, isNew_));
    table_->setItem(row, Values, new QTableWidgetItem(listed(field.choices)));
    auto* optional = new QTableWidgetItem;
    optional->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
    optional->setCheckState(field.isOptional ? Qt::Checked : Qt::Unchecked);
    table_->setItem(row, Optional, optional);
    draft_.fields.push_back(std::move(field));
}

void FieldsDialog::removeRow() {
    if (const int row = table_->currentRow(); row >= 0 && table_->cellWidget(row, Kind)->isEnabled()) {
        table_->removeRow(row);
        draft_.fields.erase(draft_.fields.begin() + row);
    }
}

void FieldsDialog::readSpreadsheet() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Choose a Spreadsheet of Your Cards"), {},
                                                      tr("Spreadsheets (*.csv *.tsv *.xlsx)"));
    if (file.isEmpty()) {
        return;
    }
    attempt(this, tr("The spreadsheet could not be used."), [&] {
        Table table = cards::readSpreadsheet(toPath(file));
        present(GameDraft::of(table));
        origin_->setText(tr("%L1 rows of %2 will become cards. What each field holds is a guess: read it over.")
                             .arg(table.rows.size())
                             .arg(QFileInfo(file).fileName()));
        spreadsheet_ = std::move(table);
    });
}

GameDraft FieldsDialog::draft() const {
    GameDraft draft = draft_;
    draft.title = title_->text().trimmed().toStdString();
    for (auto&& [row, field] : enumerated(draft.fields)) {
        field.label = table_->item(row, Label)->text().trimmed().toStdString();
        const auto* kind = static_cast<QComboBox*>(table_->cellWidget(row, Kind));
        field.kind = static_cast<FieldKind>(kind->currentData().toInt());
        std::erase(field.aliases, kCost);
        if (kind->currentData(kIsCost).toBool() && columnKey(field.label) != kCost) {
            field.aliases.push_back(kCost);
        }
        field.isOptional = table_->item(row, Optional)->checkState() == Qt::Checked;
        // A value may hold a comma, so a list that was left alone is not read again.
        if (const QString typed = table_->item(row, Values)->text(); typed != listed(field.choices)) {
            field.choices.clear();
            for (const QString& value : typed.split(',')) {
                if (!value.trimmed().isEmpty()) {
                    field.choices.push_back(value.trimmed().toStdString());
                }
            }
        }
        if (field.kind != FieldKind::Choice && field.kind != FieldKind::Words) {
            field.choices.clear();
        }
    }
    return draft;
}

void FieldsDialog::accept() {
    setFocus(); // Ends the typing in a cell.
    if (attempt(this, tr("These fields do not make a game yet."), [this] { draft().finish({}); })) {
        QDialog::accept();
    }
}

} // namespace triptych::cards
