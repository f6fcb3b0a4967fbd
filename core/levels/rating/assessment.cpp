#include "core/levels/rating/assessment.h"

#include "core/levels/rating/rating.h"

namespace triptych::levels {

void Assessment::add(std::span<const RatedLevel> levels, const LevelRater& rater) {
    for (const RatedLevel& level : levels) {
        const Rating rating = rate(level.level, rater);
        for (const Aspect aspect : kAspects) {
            if (const auto actual = level.ratings[aspect]) {
                const auto [value, low, high] = rating.overall[aspect];
                predicted_[aspect].push_back(value);
                actual_[aspect].push_back(*actual);
                covered_[aspect].push_back(*actual >= low && *actual <= high ? 1 : 0);
            }
        }
    }
}

} // namespace triptych::levels
