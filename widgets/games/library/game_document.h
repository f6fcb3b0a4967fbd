#pragma once

#include "core/games/expansion/search.h"
#include "core/games/graph/game_file.h"
#include "widgets/common/document.h"

namespace triptych::games {

/// One game of the library, or a blend that the search has proposed.
class GameDocument : public Document {
    Q_OBJECT

public:
    /// An empty `file` makes it untitled.
    explicit GameDocument(Game game, const std::filesystem::path& file = {});
    /// A proposal: the end of a search's path.
    explicit GameDocument(std::vector<SearchStep> searchPath);

    const Game& game() const { return state_.game; }
    const GameGraph& graph() const { return *state_.game.graph; }
    /// A proposal is the search's and not yet the user's: it is not in the library, and the next search replaces it.
    bool isProposal() const { return state_.isProposal; }
    /// The search that last shaped the game, if any, and the step of it that was last chosen.
    std::span<const SearchStep> searchPath() const;
    int searchStep() const { return state_.searchStep; }

    /// Each of these is one undo step. Editing a proposal also keeps it, so that no work can be lost with it.
    /// Consecutive edits with the same non-empty `gesture`, such as the moves of one slider, merge.
    void edit(const QString& text, Game game, const QString& gesture = {});
    void keep();
    /// These two keep the user's own rules, names, pins and weights, even those changed while the search ran.
    void continueSearch(std::vector<SearchStep> searchPath);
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
        std::shared_ptr<const std::vector<SearchStep>> searchPath;
        int searchStep = 0;
    };
    class Replace;
    static State endOf(std::vector<SearchStep> searchPath, bool isProposal);

    State state_;
};

} // namespace triptych::games
