#pragma once

#include "core/common/job.h"
#include "core/levels/evaluation/finding.h"
#include "core/levels/map/map.h"
#include "core/levels/rating/level_rater.h"

namespace triptych::levels::generate {

/// The levels of one game, designer or generator.
struct Source {
    std::string name;
    std::vector<Map> levels;
};

struct TrialOptions {
    int sets = 2;   ///< How often five examples are drawn from each source.
    int levels = 8; ///< How many are made from each set.
    std::uint64_t seed = 0;
    bool withBaselines = true;
};

/// Measures how playable, how like their examples, how copied and how broken the levels of each method are.
void compareGenerators(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                       const Report& report, const Job& job = {});

/// Measures how near the generator comes to a score or a curve that is asked for, beside one that is not steered.
void measureSteering(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                     const Report& report, const Job& job = {});

/// Lets scripted designers, who each want more or less of one thing, choose among proposals for some rounds.
void measureTaste(std::span<const Source> sources, const TrialOptions& options, const LevelRater& rater,
                  const Report& report, const Job& job = {});

} // namespace triptych::levels::generate
