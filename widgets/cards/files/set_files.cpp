#include "widgets/cards/files/set_files.h"

#include "core/cards/formats/cardset_format.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/games/games.h"
#include "core/cards/themes/theme_input.h"
#include "core/io/files.h"
#include "widgets/cards/files/file_filters.h"
#include "widgets/cards/files/import_dialog.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/disk_watch.h"
#include "widgets/common/progress.h"
#include "widgets/render/cards/card_export.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>

namespace triptych::cards {
namespace {

const QString kClipboardType = "application/x-triptych-cards";

QString countOf(std::size_t cards) {
    return cards == 1 ? SetFiles::tr("1 card") : SetFiles::tr("%L1 cards").arg(cards);
}

Import readClipboard(const std::shared_ptr<const Schema>& schema) {
    const std::filesystem::path source = "clipboard";
    const QMimeData* data = QApplication::clipboard()->mimeData();
    const std::string text = data == nullptr ? "" : data->text().toStdString();
    Import import{.set = {.schema = schema}};
    if (data != nullptr && data->hasFormat(kClipboardType)) {
        parseCardSet(data->data(kClipboardType).toStdString(), source, import);
    } else if (text.substr(0, text.find('\n')).contains('\t')) {
        const Table table = parseTable(text, source);
        importTable(table, guessMapping(*schema, table), import);
    } else {
        importPlainText(text, source, import);
    }
    return import;
}

void requireSameGame(const CardSet& open, const CardSet& other) {
    if (other.schema->id != open.schema->id) {
        throw Error(
            fmt::format("these cards are of {}, and the open set is of {}", other.schema->title, open.schema->title));
    }
}

} // namespace

SetFiles::SetFiles(SetDocument& document, QWidget& window) : QObject(&window), document_(&document), window_(&window) {
    auto* import = new QAction(tr("&Import Cards into This Set…"), this);
    import->setObjectName("importCards");
    import->setShortcut(tr("Ctrl+I"));
    connect(import, &QAction::triggered, this,
            [this] { attempt(window_, tr("Nothing was imported."), [this] { importFile(); }); });
    auto* reloading = new QAction(tr("Re&load"), this);
    reloading->setObjectName("reloadCards");
    reloading->setEnabled(false);
    connect(reloading, &QAction::triggered, this,
            [this] { attempt(window_, tr("The file could not be read again."), [this] { reload(); }); });
    connect(&document, &Document::stateChanged, reloading,
            [this, reloading] { reloading->setEnabled(!document_->path().empty()); });
    actions_ = {reloading, createNewMenu()->menuAction(), import, createExportMenu()->menuAction()};
    watchDisk(document, [&document] {
        Q_EMIT document.noticed(
            tr("Another program has changed %1. To take its version, choose Reload in the File menu.")
                .arg(document.displayName()));
    });
}

void SetFiles::reload() {
    if (confirmDiscard(window_, *document_)) {
        open(std::filesystem::path(document_->path()));
        if (!document_->changedOnDisk()) {
            Q_EMIT document_->noticed({}); // Takes the notice down.
        }
    }
}

void SetFiles::startEmpty(std::shared_ptr<const Schema> schema) {
    document_->reset({.schema = std::move(schema), .cards = {Card()}}, {}, "Untitled.cardset");
    Q_EMIT message({});
}

void SetFiles::open(const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file);
    const CardFormat* format = cardFormatOf(file);
    const std::string game = format == nullptr ? "" : gameOf(*format);
    const auto schema = game.empty() ? document_->set().schema : std::make_shared<Schema>(loadSchema(game));
    std::optional<Import> import;
    const bool speaksForItself = !game.empty() || suffix == ".cardset";
    if (speaksForItself) {
        import = readWithProgress(window_, tr("Opening"),
                                  [file, schema](const Job& job) { return readCardFile(file, schema, job); });
    }
    if (!speaksForItself || (import && !(import->badCards.empty() && import->warnings.empty()))) {
        import = ImportDialog::ask(file, schema, !speaksForItself, window_);
    }
    if (!import) {
        return;
    }
    const QString count = countOf(import->set.cards.size());
    document_->reset(std::move(import->set), suffix == ".cardset" ? file : "",
                     toQt((suffix.empty() ? absolute(file).parent_path() : file).stem().stem().string()) + ".cardset");
    Q_EMIT message(tr("Opened %1.").arg(count));
}

void SetFiles::copy(const std::vector<std::size_t>& cards) const {
    CardSet copied{.schema = document_->set().schema};
    QStringList texts;
    for (const std::size_t index : cards) {
        texts << toQt(formatPlainText(*copied.schema, copied.cards.emplace_back(document_->set().cards.at(index))))
                     .trimmed();
    }
    auto* data = new QMimeData;
    data->setText(texts.join("\n\n"));
    data->setData(kClipboardType, QByteArray::fromStdString(formatCardSet(copied)));
    QApplication::clipboard()->setMimeData(data);
}

void SetFiles::paste(std::size_t at) {
    attempt(window_, tr("Nothing was pasted."), [&] {
        Import import = readClipboard(document_->set().schema);
        requireSameGame(document_->set(), import.set);
        const QString count = countOf(import.set.cards.size());
        document_->insertCards(at, std::move(import.set.cards), tr("Paste Cards"));
        Q_EMIT message(
            tr("Pasted %1. %2").arg(count, import.badCards.empty() ? "" : toQt(import.badCards.front().error.what())));
    });
}

QMenu* SetFiles::createNewMenu() {
    auto* menu = new QMenu(tr("New Set &for"), window_);
    const auto start = [this](std::shared_ptr<const Schema> schema) {
        if (schema && confirmClose(window_, *document_, filterOf(cardFormats().front()))) {
            startEmpty(std::move(schema));
        }
    };
    for (const std::string& id : builtInGames()) {
        const auto schema = std::make_shared<const Schema>(loadSchema(id));
        menu->addAction(toQt(schema->title), this, [start, schema] { start(schema); })
            ->setObjectName(toQt("new-" + id));
    }
    menu->addAction(tr("My Own Game…"), this, [this, start] { start(askForSchema(window_)); });
    return menu;
}

QMenu* SetFiles::createExportMenu() {
    QMenu* menu = exports_ = new QMenu(tr("&Export"), window_);
    const auto add = [&](const QString& title, const QString& suffix, const ExportSettings& settings) {
        return menu->addAction(title + "…", this, [=, this] { exportAs(title, suffix, settings); });
    };
    add(tr("An Image of Each Card"), ".png", {});
    add(tr("Tabletop Simulator Deck"), ".png", {.isTabletopSheet = true});
    beforeFormats_ = menu->addSeparator();
    for (const CardFormat& format : cardFormats().subspan(1)) {
        if (format.write != nullptr) {
            const QString suffix = toQt(format.suffixes.front());
            add(toQt(format.title), suffix, {})->setObjectName("export" + suffix);
        }
        if (format.isFolder != nullptr) {
            menu->addAction(tr("%1 as a folder…").arg(toQt(format.title)), this,
                            [this, &format] { exportFolder(format); });
        }
    }
    return menu;
}

void SetFiles::addExport(QAction* action) {
    exports_->insertAction(beforeFormats_, action);
}

void SetFiles::importFile() {
    const QString file = QFileDialog::getOpenFileName(window_, tr("Import Cards"), {}, readableFilter());
    if (file.isEmpty()) {
        return;
    }
    auto import = ImportDialog::ask(toPath(file), document_->set().schema, false, window_);
    if (!import) {
        return;
    }
    CardSet& imported = import->set;
    requireSameGame(document_->set(), imported);
    SetDetails details = document_->details();
    std::ranges::copy_if(imported.keywords, std::back_inserter(details.keywords), [&](const Keyword& keyword) {
        return !std::ranges::contains(document_->set().keywords, keyword.name, &Keyword::name);
    });
    details.archetypes.merge(imported.archetypes);
    for (const auto names : {&World::places, &World::factions, &World::people}) {
        addNames(details.world.*names, imported.world.*names);
    }
    const QString count = countOf(imported.cards.size());
    document_->appendCards(std::move(imported.cards), std::move(details), tr("Import Cards"));
    Q_EMIT message(tr("Imported %1.").arg(count));
}

void SetFiles::exportAs(const QString& title, const QString& suffix, const ExportSettings& settings) {
    const QString filter = QString("%1 (*%2)").arg(title, suffix);
    const std::filesystem::path own = document_->path().empty() ? toPath(document_->displayName()) : document_->path();
    const auto file =
        askSavePath(window_, tr("Export"), toQt((own.parent_path() / own.stem()).string()) + suffix, filter);
    if (file) {
        exportTo(*file, settings);
    }
}

void SetFiles::exportFolder(const CardFormat& format) {
    const auto chosen =
        toPath(QFileDialog::getExistingDirectory(window_, tr("Export to a Set's Folder, or Make One in a Folder")));
    if (chosen.empty()) {
        return;
    }
    const std::string name = toPath(document_->displayName()).stem().string().append(format.suffixes.front());
    const auto folder = (cardFormatOf(chosen) == &format ? chosen : chosen / name) / "";
    if (!format.isFolder(folder) || confirmReplace(window_, toQt(folder.parent_path().filename().string()))) {
        exportTo(folder, {});
    }
}

void SetFiles::exportTo(const std::filesystem::path& file, const ExportSettings& settings) {
    Exported exported;
    const auto work = [&](const Job& job) { exported = exportCards(document_->set(), file, settings, job); };
    attempt(window_, tr("The export failed."), [&] {
        const bool isDone = runWithProgress(window_, tr("Exporting"), work);
        Q_EMIT message(isDone ? toQt(exported.summary).section('\n', 0, 0) : tr("The export was cancelled."));
    });
    if (!exported.omissions.empty()) {
        showProblem(window_, toQt(exported.summary), toQt(exported.omissions));
    }
}

} // namespace triptych::cards
