#include "widgets/games/library/game_document.h"

#include "core/games/expansion/blend_space.h"
#include "core/games/expansion/edits.h"
#include "core/games/explain/naming.h"
#include "widgets/common/strings.h"

#include <ranges>

namespace triptych::games {
namespace {

QString fileNameFor(const std::string& name) {
    return toQt(name).replace('/', '-') + ".game";
}

/// The home of a moved blend after an edit. One that changes the weights makes the blend its own home.
std::shared_ptr<const Blend> homeAfter(const Blend& home, const Blend& before, const Blend& edited) {
    if (!std::ranges::equal(before.nodes, edited.nodes, {}, &ExpandedNode::terms, &ExpandedNode::terms)) {
        return nullptr;
    }
    Blend blend = edited;
    for (auto [node, atHome] : std::views::zip(blend.nodes, home.nodes)) {
        node.terms = node.pinned ? node.terms : atHome.terms;
    }
    return std::make_shared<const Blend>(std::move(blend));
}

} // namespace

/// Games share their immutable parts, so swapping whole states is both the simplest command and a cheap one.
class GameDocument::Replace : public QUndoCommand {
public:
    Replace(GameDocument& document, const QString& text, State state, QString gesture = {})
        : QUndoCommand(text), document_(&document), other_(std::move(state)), gesture_(std::move(gesture)) {}

    void redo() override {
        std::swap(document_->state_, other_);
        document_->playtest_.follow(document_->game(), std::exchange(otherStage_, document_->playtest_.stage()));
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
    std::optional<Playtest::Stage> otherStage_; // None until it has been done once.
    QString gesture_;
};

GameDocument::GameDocument(State state, const Session& session, const std::filesystem::path& file)
    : Document(fileNameFor(state.game.graph->name)), state_(std::move(state)),
      playtest_(game(), session.levelSeed, session.level) {
    startFrom(file, fileNameFor(graph().name));
}

GameDocument::GameDocument(Game game, const std::filesystem::path& file)
    : GameDocument(State{std::move(game)}, {}, file) {}

GameDocument::GameDocument(const SavedGame& saved, const std::filesystem::path& file)
    : GameDocument({saved.game, false, saved.session.search, saved.session.step, saved.session.home}, saved.session,
                   file) {}

GameDocument::GameDocument(SearchRecord search, std::span<const std::string> takenNames)
    : GameDocument(endOf(std::move(search), takenNames), {}, {}) {}

GameDocument::State GameDocument::endOf(SearchRecord search, std::span<const std::string> takenNames) {
    const Game found = Game::from(search.path.back().blend);
    const auto last = static_cast<int>(search.path.size()) - 1;
    return {withName(found, coinName(found, takenNames)), true, std::make_shared<const SearchRecord>(std::move(search)),
            last};
}

/// Once a game has a file, its name stays.
void GameDocument::replace(const QString& text, State state, const QString& gesture) {
    if (path().empty()) {
        state.game = withNameKeptTrue(game(), state.game);
    }
    undoStack().push(new Replace(*this, text, std::move(state), gesture));
}

void GameDocument::edit(const QString& text, const Game& game, const QString& gesture) {
    const auto home = state_.home && game.recipe ? homeAfter(*state_.home, *state_.game.recipe, *game.recipe) : nullptr;
    replace(text, {game, false, state_.search, state_.step, home}, gesture);
}

void GameDocument::keep() {
    edit(tr("Keep Blend"), game());
}

void GameDocument::moveTo(std::span<const float> point, const QString& gesture) {
    Blend blend = blendAt(*home(), point);
    blend.name = graph().name;
    replace(tr("Move in Blend Space"), {Game::from(std::move(blend)), false, state_.search, state_.step, home()},
            gesture);
}

void GameDocument::continueSearch(SearchRecord search) {
    Game found = Game::from(withEditsCarried(search.path.front().blend, *game().recipe, search.path.back().blend));
    const auto last = static_cast<int>(search.path.size()) - 1;
    replace(tr("Search Again"),
            {std::move(found), isProposal(), std::make_shared<const SearchRecord>(std::move(search)), last});
}

void GameDocument::goToStep(int step) {
    const std::vector<SearchStep>& path = state_.search->path;
    // A moved blend has none of the search's weights left, so it steps from its home.
    Blend blend = withEditsCarried(path[state_.step].blend, *home(), path[step].blend);
    blend.name = graph().name;
    replace(tr("Go to Search Step"), {Game::from(std::move(blend)), isProposal(), state_.search, step}, "step");
}

SavedGame GameDocument::saved() const {
    return {game(), {playtest_.seed(), playtest_.level(), state_.search, state_.step, state_.home}};
}

Document::Writer GameDocument::writer() const {
    return [saved = saved()](const std::filesystem::path& file) {
        saveWithSession(file, saved);
        return QString();
    };
}

} // namespace triptych::games
