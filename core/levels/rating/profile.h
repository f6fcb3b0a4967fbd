#pragma once

#include "core/levels/rating/layout.h"
#include "core/levels/rating/level_rater.h"

namespace triptych::levels {

/// The scores of one window.
struct Section {
    Area area;
    Scores scores;
};

/// One place where a life can be lost.
struct Obstacle {
    Danger danger;
    int first; ///< Its columns in the level.
    int last;
    /// A gap or a climb at the limit of the hero's jump is 1, and so is a landing one tile wide. Enemies share out what
    /// the windows score above the lowest difficulty, for every 40 columns.
    float amount;
};

/// What is measured along a whole level.
struct Profile {
    std::vector<Obstacle> obstacles;
    std::vector<Cell> trail; ///< The way from the start to the exit.
    int columns = 0;         ///< Without the flat ends.
    bool isPlain = true;     ///< A side-scroller for the classic hero, as the rated levels are.
    Appeals appeals{};
    /// The counts behind some of those.
    int enemies = 0;
    int rewards = 0;
    int junk = 0;

    /// `sections` are the scores that the network gave to the layout's windows.
    static Profile of(const Layout& layout, std::span<const Section> sections);

    Dangers dangers() const;
    /// From 0 for a level as short as those that people rated to 1 for one as long as those that they voted on.
    float longness() const;
};

/// One score for each column: the sections that cover it, each counting most at its middle.
std::vector<float> curveThrough(std::span<const Section> sections, Aspect aspect, int columns);

} // namespace triptych::levels
