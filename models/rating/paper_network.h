#pragma once

#include "core/levels/evaluation/rating_tables.h"
#include "models/common/device.h"

namespace triptych::levels {

/// The network of Guzdial, Sturtevant and Li (2016), for comparison: three convolutions of 8, 16 and 32 filters,
/// each with 2 × 2 pooling, then dropout and one linear unit. It is trained by AdaGrad with L2 regularisation,
/// until it stops improving on a part of the training levels that is set aside.
PaperNetwork paperNetwork(int mostEpochs, std::uint64_t seed, Device device);

} // namespace triptych::levels
