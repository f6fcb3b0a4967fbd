#include "core/games/expansion/appraisal.h"

#include "core/common/mapped.h"
#include "core/games/expansion/invention.h"
#include "core/games/level_model/rehearsal.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// 1 for a level that takes some attention and no more than about one life; less if it is trivial or hopeless.
float challengeOf(const Rehearsal& rehearsal) {
    return (1 - 0.6F * rehearsal.mindlessRate) / std::max(1.0F, 0.5F + 0.5F * rehearsal.deaths);
}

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

Appraisal appraiseByPlay(const Blend& blend, const GameGraph& game, const Trial& trial, const Job& job) {
    Appraisal appraisal{
        .surprise = surpriseOf(blend), .parents = heritageOf(blend, game), .fresh = mechanicNamesOf(game)};
    const MechanicNames uses = usesOf(game, trial);
    for (Heritage& parent : appraisal.parents) {
        parent.used = among(parent.kept, uses);
        std::erase_if(appraisal.fresh, [&](std::string_view name) {
            return std::ranges::contains(parent.own, name) || std::ranges::contains(parent.shared, name);
        });
    }
    if (trial.playable) {
        const Rehearsal rehearsal = rehearse(game, trial, job);
        appraisal.clearRate = rehearsal.clearRate;
        appraisal.value = Yardstick(blend.sources).worthOf(game, uses, !dangersIn(game, trial.level).empty()) *
                          challengeOf(rehearsal);
    }
    return appraisal;
}

Appraisal appraise(const Blend& blend, const GameGraph& game, const Trial& trial, const Job& job) {
    Appraisal appraisal = appraiseByPlay(blend, game, trial, job);
    appraisal.novelty = stretchedNovelty(noveltyOf(game, blend.sources));
    return appraisal;
}

} // namespace triptych::games
