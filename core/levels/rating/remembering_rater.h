#pragma once

#include "core/levels/rating/level_rater.h"

#include <unordered_map>

namespace triptych::levels {

/// Asks a model only about windows that it has not seen lately. An edit changes just the few windows round it, so
/// rating a level again costs little however long the level is. Unlike other raters, it is for one thread.
class RememberingRater final : public LevelRater {
public:
    /// `rater` must outlive this.
    explicit RememberingRater(const LevelRater& rater) : rater_(&rater) {}

    std::vector<Scores> predict(std::span<const TileGrid> windows) const override;
    Scores margins() const override { return rater_->margins(); }
    const WholeLevelModel* wholeLevel() const override { return rater_->wholeLevel(); }
    std::vector<Grid<float>> filterResponses(const TileGrid& window) const override {
        return rater_->filterResponses(window);
    }

private:
    const LevelRater* rater_;
    mutable std::unordered_map<std::size_t, Scores> known_; // By the hash of the window.
};

} // namespace triptych::levels
