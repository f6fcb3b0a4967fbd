#pragma once

#include "core/common/job.h"
#include "core/levels/formats/rated_levels.h"
#include "core/levels/rating/level_rater.h"
#include "models/common/device.h"

#include <filesystem>
#include <memory>
#include <string>

namespace triptych::levels {

class RatingNetwork;

struct RatingOptions {
    int epochs = 20;
    std::uint64_t seed = 0;
};

/// The rating network behind core's interface.
class RatingModel final : public LevelRater {
public:
    static std::filesystem::path shippedWeights();

    /// An untrained model. Here and below, Auto means the CPU, which suits single levels.
    RatingModel(std::uint64_t seed, Device device);
    /// Throws Error.
    RatingModel(const std::filesystem::path& weights, Device device);

    std::vector<Scores> predict(std::span<const TileGrid> windows) const override;
    Scores margins() const override;
    const WholeLevelModel* wholeLevel() const override { return wholeLevel_ ? &*wholeLevel_ : nullptr; }
    std::vector<Grid<float>> filterResponses(const TileGrid& window) const override;

    /// Trains on from the present weights. Each window of a long level is taught the whole level's ratings, and the
    /// whole-level model is then trusted only as far as it agrees with those.
    void train(std::span<const RatedLevel> levels, const RatingOptions& options, const Job& job = {});
    void setWholeLevel(const WholeLevelModel& model) { wholeLevel_ = model; }
    void save(const std::filesystem::path& file) const;

private:
    void fitTrust(std::span<const RatedLevel> levels);

    Device device_;
    std::shared_ptr<RatingNetwork> network_;
    std::optional<WholeLevelModel> wholeLevel_; // Version 1 has none.
    std::string record_;                        // What it was trained on; empty if nothing.
};

} // namespace triptych::levels
