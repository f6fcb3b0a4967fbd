#pragma once

#include "core/common/job.h"
#include "models/rating/rating_network.h"

namespace triptych::levels {

struct RatingLessons {
    Sketches levels;
    torch::Tensor ratings; ///< [N, aspects].
    torch::Tensor weights; ///< [N, aspects]; zero where an aspect was not rated.
    Sketches easier;       ///< Each of these must get a lower difficulty…
    Sketches harder;       ///< …than the same row of these.
};

/// Fits the network to the lessons, starting from its present weights and staying near them where the lessons
/// say little. It also sets the network's margins, from leave-one-out errors.
void fitRatings(RatingNetwork& network, const RatingLessons& lessons, int epochs, std::uint64_t seed, const Job& job);

} // namespace triptych::levels
