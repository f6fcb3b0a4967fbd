#include "app/level_models.h"

#include "models/player/player_model.h"
#include "models/rating/rating_model.h"

namespace triptych {

levels::LevelModels levelModels(Device device) {
    using levels::PlayerModel;
    using levels::RatingModel;
    return {.loadRater =
                [device](const std::filesystem::path& weights) {
                    return std::make_shared<RatingModel>(weights.empty() ? RatingModel::shippedWeights() : weights,
                                                         device);
                },
            .loadPlayer = [device] { return std::make_shared<PlayerModel>(PlayerModel::shippedWeights(), device); }};
}

} // namespace triptych
