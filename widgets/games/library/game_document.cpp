#include "widgets/games/library/game_document.h"

#include "core/games/expansion/edits.h"
#include "widgets/common/strings.h"

namespace triptych::games {
namespace {

QString fileNameFor(const std::string& name) {
    return toQt(name).replace('/', '-') + ".game";
}

} // namespace

/// Games share their immutable parts, so swapping whole states is both the simplest command and a cheap one.
class GameDocument::Replace : public QUndoCommand {
public:
    Replace(GameDocument& document, const QString& text, State state, QString gesture = {})
        : QUndoCommand(text), document_(&document), other_(std::move(state)), gesture_(std::move(gesture)) {}

    void redo() override {
        std::swap(document_->state_, other_);
        Q_EMIT document_->changed();
        if (other_.isProposal && !document_->isProposal()) {
            Q_EMIT document_->kept();
        }
    }
    void undo() override { redo(); }
    int id() const override { return gesture_.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* next) override {
        return static_cast<const Replace*>(next)->gesture_ == gesture_;
    }

private:
    GameDocument* document_;
    State other_;
    QString gesture_;
};

GameDocument::GameDocument(Game game, const std::filesystem::path& file)
    : Document(fileNameFor(game.graph->name)), state_{std::move(game)} {
    startFrom(file, fileNameFor(graph().name));
}

GameDocument::GameDocument(std::vector<SearchStep> searchPath)
    : Document(fileNameFor(searchPath.back().blend.name)), state_(endOf(std::move(searchPath), true)) {}

GameDocument::State GameDocument::endOf(std::vector<SearchStep> searchPath, bool isProposal) {
    State state{Game::from(searchPath.back().blend), isProposal, nullptr, static_cast<int>(searchPath.size()) - 1};
    state.searchPath = std::make_shared<const std::vector<SearchStep>>(std::move(searchPath));
    return state;
}

std::span<const SearchStep> GameDocument::searchPath() const {
    return state_.searchPath ? std::span(*state_.searchPath) : std::span<const SearchStep>();
}

void GameDocument::edit(const QString& text, Game game, const QString& gesture) {
    undoStack().push(new Replace(*this, text, {std::move(game), false, state_.searchPath, state_.searchStep}, gesture));
}

void GameDocument::keep() {
    edit(tr("Keep Blend"), game());
}

void GameDocument::continueSearch(std::vector<SearchStep> searchPath) {
    State state = endOf(std::move(searchPath), isProposal());
    state.game = Game::from(withEditsCarried(state.searchPath->front().blend, *game().recipe, *state.game.recipe));
    undoStack().push(new Replace(*this, tr("Search Again"), std::move(state)));
}

void GameDocument::goToStep(int step) {
    Blend blend = withEditsCarried(searchPath()[searchStep()].blend, *game().recipe, searchPath()[step].blend);
    State state{Game::from(std::move(blend)), isProposal(), state_.searchPath, step};
    undoStack().push(new Replace(*this, tr("Go to Search Step"), std::move(state), "step"));
}

Document::Writer GameDocument::writer() const {
    return [game = game()](const std::filesystem::path& file) {
        saveGame(file, game);
        return QString();
    };
}

} // namespace triptych::games
