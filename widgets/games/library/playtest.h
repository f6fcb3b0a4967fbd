#pragma once

#include "core/games/expansion/appraisal.h"
#include "core/games/graph/game_file.h"
#include "widgets/common/worker.h"

#include <optional>

namespace triptych::games {

/// One game's level, and what searches make of it. Once started, it follows the game in the background.
class Playtest : public QObject {
    Q_OBJECT

public:
    /// The level in view.
    struct Stage {
        std::uint64_t seed = 0;
        std::optional<GameLevel> level;

        bool operator==(const Stage&) const = default;
    };

    Playtest(Game game, std::uint64_t seed, std::optional<GameLevel> level);

    /// Nothing is searched before this, so that a game that is only listed costs nothing.
    void start();
    /// Starts from what a search for blends has found already.
    void startFrom(Trial trial, Appraisal appraisal);
    /// The level stays while the level model is unchanged, so that a change of rule can be felt in the same place.
    /// Undoing gives the `stage` to go back to.
    void follow(const Game& game, std::optional<Stage> stage);
    void sampleAnother();

    const Game& game() const { return game_; }
    std::uint64_t seed() const { return seed_; }
    Stage stage() const { return {seed_, level_}; }
    /// Each is empty until it is known.
    const std::optional<GameLevel>& level() const { return level_; }
    const std::optional<Trial>& trial() const { return trial_; }
    const std::optional<Appraisal>& appraisal() const { return appraisal_; } ///< only of a blend
    const std::optional<MechanicNames>& needs() const { return needs_; }

    /// Asks for needs(), which takes a search for each of the player's moves.
    void findNeeds();

Q_SIGNALS:
    /// There is another level, or another game to play in it.
    void stageChanged();
    /// Anything has.
    void changed();

private:
    void judge();
    void take(Trial trial, std::optional<Appraisal> appraisal);

    Game game_;
    std::uint64_t seed_;
    bool isStarted_ = false;
    std::optional<GameLevel> level_;
    std::optional<Trial> trial_;
    std::optional<Appraisal> appraisal_;
    std::optional<MechanicNames> needs_;
    Worker worker_;
};

} // namespace triptych::games
