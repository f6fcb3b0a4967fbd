#pragma once

#include "core/games/learning/learn.h"

namespace triptych::games {

/// The learned rules, playing along with the footage. They get its buttons, and are put back on its track once a
/// second.
class Replay {
public:
    /// The footage must outlive this.
    Replay(const LearnedGame& learned, const Footage& footage);

    struct Step {
        int clip = 0;
        int tick = 0;
        Point filmed; ///< the player's feet, on the screen
        Point ruled;
        Buttons buttons = 0;
    };
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    /// The share of the steps in which the rules are within a tile of the film.
    [[nodiscard]] float faithfulShare() const;
    /// The same for a player who keeps the speed that it had at each second's start.
    [[nodiscard]] float coastingShare() const { return coastingShare_; }

    /// How far the rules can be trusted, as a sentence; empty if there was no player to replay.
    [[nodiscard]] std::string verdict() const;

    /// The screen as it was understood, with the player where the rules put it and an outline where it was.
    [[nodiscard]] Picture draw(const Step& step) const;

private:
    const Footage* footage_;
    std::vector<Step> steps_;
    float coastingShare_ = 0;
};

/// Replays a game that was just learned, and adds the verdict to its report.
Replay putToTheTest(LearnedGame& learned, const Footage& footage);

/// A video of the footage on the left and the replay on the right. The file's suffix should be `.mkv`.
void writeReplay(const Replay& replay, const Footage& footage, const std::filesystem::path& file, const Job& job);

/// `video,frame,x,y`: where the player's feet were, in video pixels.
std::string trackCsv(const Footage& footage);

} // namespace triptych::games
