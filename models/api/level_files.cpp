#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/judgement.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"
#include <triptych/triptych.h>

namespace triptych {

struct Rater::Model {
    explicit Model(const std::filesystem::path& weights) : rater(weights, Device::Cpu) {}

    levels::RatingModel rater;
    levels::PlayerModel player{levels::PlayerModel::shippedWeights(), Device::Cpu};
};

LevelSolution solveLevel(const std::filesystem::path& file) {
    const levels::Solution solution = levels::solve(levels::flatten(levels::openMap(file).map));
    if (solution.beatable == levels::Beatable::Yes) {
        return {.beatable = Beatable::Yes, .ticks = static_cast<int>(solution.inputs.size())};
    }
    return {solution.beatable == levels::Beatable::No ? Beatable::No : Beatable::Unknown, solution.reason};
}

Rater::Rater(const std::filesystem::path& weights)
    : model_(std::make_shared<Model>(weights.empty() ? levels::RatingModel::shippedWeights() : weights)) {}

LevelRating Rater::rate(const std::filesystem::path& file) const {
    levels::OpenedMap opened = levels::openMap(file);
    const levels::Level level = levels::flatten(opened.map);
    const levels::Rating rating = levels::judge(level, levels::solve(level), model_->rater, model_->player);
    const auto scoreOf = [&](levels::Aspect aspect) {
        const auto [value, low, high] = rating.overall[aspect];
        return Score{value, low, high};
    };
    opened.warnings.append_range(rating.warnings);
    return {scoreOf(levels::Aspect::Difficulty), scoreOf(levels::Aspect::Fun), scoreOf(levels::Aspect::Aesthetics),
            std::move(opened.warnings)};
}

} // namespace triptych
