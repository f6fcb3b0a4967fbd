#pragma once

#include "core/common/job.h"
#include "core/games/level_model/chunk_sampler.h"

namespace triptych::games {

/// Three screens of chunks as they come, from left to right; one that the rules cannot cross is drawn again. With
/// `uneven`, chunks may be set a row lower, which gives steps to a game whose floors are all level.
/// Games of format 1 are sampled so, and their seeds must go on giving the same levels.
GameLevel buildOneScreenHigh(const GameGraph& game, const ChunkSampler& sampler, bool uneven, Random& random,
                             const Job& job);

} // namespace triptych::games
