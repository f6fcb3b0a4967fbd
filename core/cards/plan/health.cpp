#include "core/cards/plan/health.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include <triptych/error.h>

#include <algorithm>

namespace triptych::cards {
namespace {

/// The real sets' figures are rounded.
constexpr double kRounding = 0.005;

std::optional<RealSets::Range> rangeIn(const std::map<std::string, RealSets::Range>& ranges, const std::string& key) {
    return ranges.contains(key) ? std::optional(ranges.at(key)) : std::nullopt;
}

} // namespace

bool Health::Comparison::isLow() const {
    return real && perBooster < real->low - kRounding;
}

bool Health::Comparison::isHigh() const {
    return real && perBooster > real->high + kRounding;
}

int Health::holeAt(const std::string& group, const std::string& measure) const {
    const int planned = countIn(plan, group, measure);
    const int missing = planned - countIn(counts, group, measure);
    return missing > 0 && (hasOwnPlan || (missing > 1 && 3 * missing >= planned)) ? missing : 0;
}

Health healthOf(const CardSet& set, const Planner* planner) {
    constexpr int kCardsOfTheme = 5;
    Health health{.hasOwnPlan = !set.plan.empty(),
                  .counts = countSet(set),
                  .missingTokens = set.schema->rules->setRules().linkTokens(set).missing};
    const RealSets none;
    const RealSets& real = planner != nullptr ? planner->realSets() : none;
    health.realSets = real.titles.size();
    if (planner != nullptr) {
        const int size = std::clamp(countIn(health.counts, "", kAllCards), kSmallestPlan, kLargestPlan);
        health.plan = health.hasOwnPlan ? set.plan : planner->usualPlan(size);
    }
    try {
        const BoosterContents contents = boosterContentsOf(set);
        health.measures = mapped(contents.measures, [&](const Frequency& measure) {
            return Health::Comparison{measure, rangeIn(real.perBooster, measure.key)};
        });
        health.mechanics = mapped(contents.mechanics, [&](const Frequency& mechanic) {
            const auto evergreen = rangeIn(real.evergreens, mechanic.key);
            const bool isTheme = planner != nullptr && !evergreen && mechanic.cards >= kCardsOfTheme;
            return Health::Comparison{mechanic, isTheme ? real.ownMechanic : evergreen};
        });
    } catch (const Error& error) {
        health.boosterProblem = error.cause();
    }
    return health;
}

} // namespace triptych::cards
