#include "core/levels/rating/whole_level_model.h"

#include <algorithm>
#include <numeric>

namespace triptych::levels {
namespace {

/// Standard deviations beyond which an appeal stops counting: more of a good thing is not better for ever.
constexpr float kAppealLimit = 2;

} // namespace

float WholeLevelModel::oddsOfFailing(const Dangers& dangers) const {
    return std::inner_product(odds.begin(), odds.end(), dangers.begin(), 0.0F);
}

Appeals WholeLevelModel::partsOfVote(const Appeals& appeals) const {
    Appeals parts{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const float deviations = (appeals[index] - usual[index]) / std::max(1e-3F, spread[index]);
        parts[index] = votes[index] * std::clamp(deviations, -kAppealLimit, kAppealLimit);
    }
    return parts;
}

float WholeLevelModel::vote(const Appeals& appeals) const {
    return std::ranges::fold_left(partsOfVote(appeals), 0.0F, std::plus());
}

} // namespace triptych::levels
