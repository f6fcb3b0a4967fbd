#include "widgets/cards/files/import_dialog.h"

#include "core/cards/editing.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/games/games.h"
#include "core/common/views.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>

namespace triptych::cards {
namespace {

constexpr std::size_t kPreviewRows = 200;

QComboBox* makeFieldChoice(const Schema& schema, const std::string& key) {
    auto* choice = new QComboBox;
    choice->addItem(ImportDialog::tr("Keep as an extra field"), "");
    for (const GameRules::Column& column : schema.rules->traits().columns) {
        choice->addItem(toQt(column.label), toQt(column.key));
    }
    for (const Field& field : schema.fields) {
        choice->addItem(toQt(field.label), toQt(field.key));
    }
    choice->setCurrentIndex(std::max(choice->findData(toQt(key)), 0));
    return choice;
}

} // namespace

std::optional<Import> ImportDialog::ask(const std::filesystem::path& file, std::shared_ptr<const Schema> schema,
                                        bool offersGames, QWidget* parent) {
    const auto table = readWithProgress(parent, tr("Opening"), [file](const Job&) {
        return isSpreadsheet(file) ? std::make_shared<Table>(readSpreadsheet(file)) : nullptr;
    });
    if (!table) {
        return std::nullopt;
    }
    ImportDialog dialog(file, *table, std::move(schema), offersGames, parent);
    return dialog.exec() == QDialog::Accepted ? std::optional(std::move(dialog.import_)) : std::nullopt;
}

ImportDialog::ImportDialog(std::filesystem::path file, std::shared_ptr<const Table> table,
                           std::shared_ptr<const Schema> schema, bool offersGames, QWidget* parent)
    : QDialog(parent), file_(std::move(file)), games_{schema}, schema_(std::move(schema)), table_(std::move(table)),
      game_(new QComboBox), mapping_(new QScrollArea),
      decodes_(new QCheckBox(tr("Decode &&quot;, &&#39; and the like"))), preview_(new QTableWidget),
      summary_(headingLabel({})), messages_(new QPlainTextEdit), accept_(primaryButton(tr("Import"))) {
    setWindowTitle(tr("Import %1").arg(toQt(file_.filename().string())));
    resize(1040, 580);
    game_->setObjectName("game");
    game_->setAccessibleName(tr("Game"));
    game_->setEnabled(offersGames);
    for (const std::string& id : builtInGames()) {
        if (id != schema_->id) {
            games_.push_back(std::make_shared<Schema>(loadSchema(id)));
        }
    }
    for (const auto& game : games_) {
        game_->addItem(toQt(game->title));
    }
    game_->addItem(tr("My own game, from a schema file…"));
    mapping_->setWidgetResizable(true);
    mapping_->setFixedWidth(290);
    decodes_->setObjectName("decodeEntities");
    preview_->setObjectName("preview");
    preview_->setEditTriggers(QTableWidget::NoEditTriggers);
    preview_->setSelectionBehavior(QTableWidget::SelectRows);
    preview_->setTabKeyNavigation(false);
    preview_->setWordWrap(false);
    preview_->setShowGrid(false);
    preview_->horizontalHeader()->setStretchLastSection(true);
    preview_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    preview_->verticalHeader()->hide();
    preview_->horizontalHeader()->setMaximumSectionSize(240);
    preview_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    messages_->setObjectName("messages");
    messages_->setReadOnly(true);
    messages_->setMaximumHeight(110);
    accept_->setObjectName("import");
    accept_->setDefault(true);
    auto* cancel = new QPushButton(tr("Cancel"));

    setLayout(stacked({{sideBySide({mapping_, {stacked({summary_, {preview_, 1}, messages_}), 1}}), 1},
                       sideBySide({headingLabel(tr("Game")), game_, decodes_, Stretch(), cancel, accept_})}));
    mapping_->setVisible(table_ != nullptr);
    decodes_->setVisible(table_ && hasEntities(*table_));

    connect(game_, &QComboBox::currentIndexChanged, this, &ImportDialog::chooseGame);
    connect(decodes_, &QCheckBox::toggled, this, &ImportDialog::read);
    connect(accept_, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(worker_.get(), &Worker::failed, this, [this](const QString& message) {
        preview({.set = {.schema = schema_}, .warnings = {message.toStdString()}});
    });
    chooseGame(0);
}

void ImportDialog::chooseGame(int index) {
    if (index == std::ssize(games_)) {
        const QSignalBlocker quiet(game_);
        if (auto own = askForSchema(this)) {
            games_.push_back(std::move(own));
            game_->insertItem(index, toQt(games_.back()->title));
        } else {
            index = std::ranges::find(games_, schema_) - games_.begin();
        }
        game_->setCurrentIndex(index);
    }
    schema_ = games_.at(index);
    if (table_) {
        offerMapping();
    }
    read();
}

void ImportDialog::offerMapping() {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 8, 0);
    form->addRow(headingLabel(tr("Column")), headingLabel(tr("Holds")));
    columns_.clear();
    const TableMapping guess = guessMapping(*schema_, *table_);
    for (std::size_t column = 0; column < table_->header.size(); ++column) {
        const QString title = toQt(table_->header[column]);
        QComboBox* choice = columns_.emplace_back(makeFieldChoice(*schema_, guess.keys.at(column)));
        choice->setObjectName(QString("column%1").arg(column));
        choice->setAccessibleName(title);
        auto* label = new QLabel(fontMetrics().elidedText(title, Qt::ElideRight, 110));
        label->setTextFormat(Qt::PlainText);
        form->addRow(label, choice);
        connect(choice, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
    }
    mapping_->setWidget(page);
}

void ImportDialog::read() {
    accept_->setEnabled(false);
    summary_->setText(tr("Reading…"));
    TableMapping mapping{.decodesEntities = decodes_->isChecked()};
    for (const QComboBox* choice : columns_) {
        mapping.keys.push_back(choice->currentData().toString().toStdString());
    }
    worker_->run(
        [file = file_, schema = schema_, table = table_, mapping](const Job& job) {
            if (!table) {
                return readCardFile(file, schema, job);
            }
            Import import{.set = {.schema = schema}, .job = job};
            importTable(*table, mapping, import);
            return import;
        },
        [this](Import import) { preview(std::move(import)); });
}

void ImportDialog::preview(Import import) {
    import_ = std::move(import);
    const CardSet& set = import_.set;
    const auto shown = std::span(set.cards).first(std::min(set.cards.size(), kPreviewRows));
    std::vector<Entry> entries = entriesOf(*set.schema);
    std::erase_if(entries, [&](const Entry& entry) {
        return std::ranges::all_of(shown,
                                   [&](const Card& card) { return authorOf(card.front(), entry) == Author::Nobody; });
    });
    preview_->clear();
    preview_->setRowCount(std::ssize(shown));
    preview_->setColumnCount(std::ssize(entries));
    for (const auto& [column, entry] : enumerated(entries)) {
        preview_->setHorizontalHeaderItem(column, new QTableWidgetItem(toQt(entry.label)));
        for (const auto& [row, card] : enumerated(shown)) {
            auto* cell = new QTableWidgetItem(toQt(typedValue(*set.schema, card.front(), entry)).replace('\n', " / "));
            cell->setForeground(import_.isBad(row) ? currentTheme().bad : currentTheme().text);
            preview_->setItem(row, column, cell);
        }
    }
    preview_->resizeColumnsToContents();
    for (int column = 0; column < preview_->columnCount(); ++column) {
        preview_->setColumnWidth(column, preview_->columnWidth(column) + 10);
    }

    QStringList messages;
    for (const std::string& warning : import_.warnings) {
        messages << toQt(warning);
    }
    for (const Import::BadCard& bad : import_.badCards) {
        messages << toQt(bad.error.what());
    }
    messages_->setPlainText(messages.join('\n').remove(toQt(file_.parent_path().string() + "/")));
    messages_->setVisible(!messages.isEmpty());
    QString summary = set.cards.size() == 1 ? tr("1 card") : tr("%L1 cards").arg(set.cards.size());
    summary += shown.size() < set.cards.size() ? tr(", of which these are the first %1").arg(shown.size()) : "";
    summary_->setText(summary +
                      (import_.badCards.empty() ? "" : tr(". Those named below come in as written, for you to mend.")));
    accept_->setEnabled(!set.cards.empty());
}

std::shared_ptr<const Schema> askForSchema(QWidget* parent) {
    std::shared_ptr<const Schema> schema;
    const QString file =
        QFileDialog::getOpenFileName(parent, ImportDialog::tr("Choose a Game Made with Game › New Game"), {},
                                     ImportDialog::tr("Card game schema (*.json)"));
    if (!file.isEmpty()) {
        attempt(parent, ImportDialog::tr("The schema could not be read."),
                [&] { schema = std::make_shared<Schema>(loadSchema(file.toStdString())); });
    }
    return schema;
}

} // namespace triptych::cards
