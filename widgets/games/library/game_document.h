#pragma once

#include "core/games/explain/session.h"
#include "widgets/common/document.h"
#include "widgets/games/library/playtest.h"

namespace triptych::games {

/// One game of the library, or a blend that the search has proposed.
class GameDocument : public Document {
    Q_OBJECT

public:
    /// An empty `file` makes it untitled.
    explicit GameDocument(Game game, const std::filesystem::path& file = {});
    GameDocument(const SavedGame& saved, const std::filesystem::path& file);
    /// A proposal: the end of a search's path, under a name that is not taken.
    GameDocument(SearchRecord search, std::span<const std::string> takenNames);

    const Game& game() const { return state_.game; }
    const GameGraph& graph() const { return *state_.game.graph; }
    /// A proposal is the search's and not yet the user's: it is not in the library, and the next search replaces it.
    bool isProposal() const { return state_.isProposal; }
    /// The search that last shaped the game, or null, and the step of it that was last chosen.
    const SearchRecord* search() const { return state_.search.get(); }
    int searchStep() const { return state_.step; }
    /// The blend from which moveTo() sets out: as it is, but with the weights that it had before it was first moved.
    std::shared_ptr<const Blend> home() const { return state_.home ? state_.home : game().recipe; }
    Playtest& playtest() { return playtest_; }
    /// All that a file holds.
    SavedGame saved() const;

    /// Each of these is one undo step. Editing a proposal also keeps it, so that no work can be lost with it.
    /// Consecutive edits with the same non-empty `gesture`, such as the moves of one slider, merge.
    void edit(const QString& text, const Game& game, const QString& gesture = {});
    void keep();
    /// To a point of the blend space, given as a weight for each parent.
    void moveTo(std::span<const float> point, const QString& gesture);
    /// These two keep the user's own rules, names, pins and weights, even those changed while the search ran.
    void continueSearch(SearchRecord search);
    void goToStep(int step);

    Writer writer() const override;

Q_SIGNALS:
    void changed();
    /// It was a proposal, and is now the user's work.
    void kept();

private:
    struct State {
        Game game;
        bool isProposal = false;
        std::shared_ptr<const SearchRecord> search;
        int step = 0;
        std::shared_ptr<const Blend> home; ///< null unless it has been moved
    };
    class Replace;
    GameDocument(State state, const Session& session, const std::filesystem::path& file);
    static State endOf(SearchRecord search, std::span<const std::string> takenNames);
    void replace(const QString& text, State state, const QString& gesture = {});

    State state_;
    Playtest playtest_;
};

} // namespace triptych::games
