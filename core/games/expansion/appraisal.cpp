#include "core/games/expansion/appraisal.h"

#include "core/common/mapped.h"
#include "core/games/expansion/invention.h"
#include "core/play/player/route_follower.h"

#include <algorithm>

namespace triptych::games {
namespace {

constexpr int kRuns = 4;

MechanicNames among(MechanicNames names, const MechanicNames& others) {
    std::erase_if(names, [&](std::string_view name) { return !std::ranges::contains(others, name); });
    return names;
}

} // namespace

std::vector<Heritage> heritageOf(const Blend& blend, const GameGraph& game) {
    const auto byParent = mapped(blend.sources, [](const SharedGraph& source) { return mechanicNamesOf(*source); });
    const MechanicNames present = mechanicNamesOf(game);
    return mapped(byParent, [&](const MechanicNames& names) {
        Heritage heritage;
        for (const std::string_view name : names) {
            const auto has = [name](const MechanicNames& other) { return std::ranges::contains(other, name); };
            (std::ranges::count_if(byParent, has) == 1 ? heritage.own : heritage.shared).push_back(name);
        }
        heritage.kept = among(heritage.own, present);
        heritage.shared = among(heritage.shared, present);
        return heritage;
    });
}

Appraisal appraise(const Blend& blend, const GameGraph& game, const Trial& trial, const Job& job) {
    Appraisal appraisal{.novelty = std::min(1.0F, 4 * noveltyOf(game, blend.sources)),
                        .surprise = surpriseOf(blend),
                        .parents = heritageOf(blend, game),
                        .fresh = mechanicNamesOf(game)};
    const MechanicNames uses = usesOf(game, trial);
    float inherited = 0;
    for (Heritage& parent : appraisal.parents) {
        parent.used = among(parent.kept, uses);
        inherited += parent.own.empty() || !parent.used.empty() ? 1 : 0;
        std::erase_if(appraisal.fresh, [&](std::string_view name) {
            return std::ranges::contains(parent.own, name) || std::ranges::contains(parent.shared, name);
        });
    }
    if (trial.playable) {
        const Stage stage(game, trial.level);
        appraisal.clearRate =
            static_cast<float>(followRoute(stage, trial.route, {.runs = kRuns}, job).rateOf(play::Fate::Cleared));
        appraisal.value = inherited / static_cast<float>(blend.sources.size()) * (appraisal.clearRate > 0 ? 1 : 0.4F);
    }
    return appraisal;
}

} // namespace triptych::games
