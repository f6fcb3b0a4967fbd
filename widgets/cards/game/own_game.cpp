#include "widgets/cards/game/own_game.h"

#include "core/cards/completion/evaluation.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/games/games.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "widgets/cards/files/file_filters.h"
#include "widgets/cards/game/fields_dialog.h"
#include "widgets/cards/set/set_actions.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/progress.h"
#include "widgets/common/strings.h"

#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace triptych::cards {
namespace {

std::optional<std::filesystem::path> askGameFile(QWidget* parent, const std::filesystem::path& folder,
                                                 const std::string& title) {
    const QString name =
        title.empty() ? "my-game" : toQt(title).toLower().replace(QRegularExpression(R"([\s/\\:.]+)"), "-");
    const auto file = askSavePath(parent, OwnGame::tr("Keep the Game and Its Model Here"),
                                  toQt((folder / toPath(name + ".json")).string()), OwnGame::tr("Card game (*.json)"));
    if (file && std::ranges::contains(builtInGames(), toLower(file->stem().string()))) {
        throw Error({*file}, "a bundled game has this name; choose another");
    }
    return file ? std::optional(absolute(*file)) : file;
}

/// A set from elsewhere may name any path, which must not be written over.
bool isStillInItsFile(const Schema& schema) {
    try {
        return schema.file.has_extension() && loadSchema(schema.file.string()).id == schema.id;
    } catch (const Error&) {
        return false;
    }
}

/// A model learns from the designer, and not from itself.
Corpus ownCards(const CardSet& set) {
    const auto isOwn = [](const Card& card) {
        return !card.front()[key::kName].empty() && !card.front().generated.contains(key::kText);
    };
    return splitCorpus(*set.schema->rules, set.cards | std::views::filter(isOwn) | std::ranges::to<std::vector>());
}

} // namespace

OwnGame::OwnGame(SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget& pane)
    : QObject(&pane), document_(&document), models_(std::move(models)), pane_(&pane),
      menu_(new QMenu(tr("&Game"), &pane)) {
    QAction* fields = addCommand(pane, "editFields", tr("Edit &Fields…"), {}, [this] { editFields(); });
    QAction* training = addCommand(pane, "trainModel", tr("&Train on This Set"), {}, [this] { train(); });
    menu_->addActions({addCommand(pane, "newGame", tr("&New Game…"), {}, [this] { create(); }), fields, training});
    connect(&document, &SetDocument::wasReset, this, [this, fields, training] {
        for (QAction* action : {fields, training}) {
            action->setEnabled(!document_->schema().isBuiltIn());
        }
    });
}

void OwnGame::create() {
    FieldsDialog dialog(GameDraft::blank(), true, pane_);
    std::optional<std::filesystem::path> file;
    const auto askWhere = [&] {
        file = askGameFile(pane_, dialog.spreadsheet() ? dialog.spreadsheet()->file.parent_path() : "",
                           dialog.draft().title);
    };
    Import import;
    const auto make = [&] {
        const auto schema = std::make_shared<const Schema>(dialog.draft().finish(*file));
        import = dialog.spreadsheet() ? finishedCards(*dialog.spreadsheet(), schema)
                                      : Import{.set = {.schema = schema, .cards = {Card()}}};
        writeFileAtomically(*file, schema->source);
    };
    // Backing out of a later question returns to the fields, which took work to type.
    const QString failure = tr("The game was not made.");
    do {
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
    } while (!attempt(pane_, failure, askWhere) || !file ||
             !confirmClose(pane_, *document_, filterOf(cardFormats().front())) || !attempt(pane_, failure, make));

    import.set.title = import.set.schema->title;
    document_->reset(std::move(import.set), {}, toQt(file->stem().string()) + ".cardset");
    if (!import.badCards.empty()) {
        showProblem(pane_, tr("Some values were not understood, and are kept as written."),
                    toQt(import.badCards.front().error.what()));
    }
    if (ownCards(document_->set()).training.size() < kFewestCards) {
        Q_EMIT message(tr("Once the set has some 25 cards, Game › Train on This Set gives it completions."));
    } else if (QMessageBox::question(pane_, tr("New Game"),
                                     tr("Train a model on these cards now? It gives you completions, "
                                        "and takes a minute for a few hundred cards.")) == QMessageBox::Yes) {
        train();
    }
}

void OwnGame::editFields() {
    FieldsDialog dialog(GameDraft::of(document_->schema()), false, pane_);
    if (dialog.exec() == QDialog::Accepted) {
        document_->setSchema(std::make_shared<const Schema>(dialog.draft().finish(document_->schema().file)),
                             tr("Edit Fields"));
        if (store()) {
            Q_EMIT message(tr("A model learns the new fields when it is next trained."));
        }
    }
}

bool OwnGame::store() {
    if (const Schema& schema = document_->schema(); !isStillInItsFile(schema)) {
        const auto file = askGameFile(pane_, document_->path().parent_path(), schema.title);
        if (!file) {
            return false;
        }
        document_->setSchema(std::make_shared<const Schema>(parseSchema(schema.source, *file)), tr("Move the Game"));
    }
    writeFileAtomically(document_->schema().file, document_->schema().source);
    return true;
}

void OwnGame::train() {
    const Corpus corpus = ownCards(document_->set());
    requireEnoughCards(corpus, document_->path());
    std::string warning;
    const auto work = [&](const Job& job) {
        const auto model = models_->train(document_->set().schema, corpus, job);
        warning = corpus.training.size() < kEnoughCards ? warningOfFewCards(*model, corpus.training.size()) : "";
    };
    if (!store() || !runWithProgress(pane_, tr("Training"), work)) {
        return;
    }
    Q_EMIT trained();
    Q_EMIT message(
        tr("The model is ready: add a card to see completions. Game › Design the Frame lays the cards out."));
    if (!warning.empty()) {
        Q_EMIT document_->noticed(toQt(warning));
    }
}

} // namespace triptych::cards
