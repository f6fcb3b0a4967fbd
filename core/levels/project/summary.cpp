#include "core/levels/project/summary.h"

#include "core/io/text.h"
#include "core/levels/rating/statistics.h"

#include <fmt/format.h>

namespace triptych::levels {

LevelSummary summarise(const Level& level, const Solution& solution, const Rating* rating, const Playtest* playtest) {
    LevelSummary summary{.size = {level.tiles.width(), level.tiles.height()},
                         .start = solution.ends ? solution.ends->start : Cell{0, level.tiles.height()},
                         .beatable = solution.beatable,
                         .seconds = static_cast<double>(solution.inputs.size()) / solution.ticksPerSecond,
                         .reason = solution.reason,
                         .notes = solution.notes()};
    std::erase(summary.notes, solution.reason);
    if (rating != nullptr) {
        summary.scores = rating->overall;
        summary.notes.append_range(rating->warnings);
    }
    if (playtest != nullptr) {
        summary.clearRate = playtest->rateOf(Fate::Cleared);
        summary.notes.append_range(playtest->warnings);
    }
    return summary;
}

std::vector<float> findSpikes(std::span<const LevelSummary> levels) {
    constexpr std::size_t kRemembered = 3;
    std::vector<float> spikes;
    std::vector<double> recent;
    for (const LevelSummary& level : levels) {
        float rise = 0;
        if (level.scores) {
            const float difficulty = (*level.scores)[Aspect::Difficulty].value;
            rise = recent.empty() ? 0 : difficulty - static_cast<float>(std::max(recent.back(), medianOf(recent)));
            recent.push_back(difficulty);
        }
        if (recent.size() > kRemembered) {
            recent.erase(recent.begin());
        }
        spikes.push_back(rise >= kSpikeRise ? rise : 0);
    }
    return spikes;
}

Tally Tally::of(std::span<const LevelSummary> levels) {
    Tally tally;
    for (const LevelSummary& level : levels) {
        const std::array counts{&tally.beatable, &tally.unbeatable, &tally.unknown};
        ++*(level.error.empty() ? counts[std::to_underlying(level.beatable)] : &tally.unreadable);
    }
    tally.spikes = static_cast<int>(std::ranges::count_if(findSpikes(levels), [](float rise) { return rise > 0; }));
    return tally;
}

std::string Tally::inWords() const {
    std::vector<std::string> parts{fmt::format("{} beatable", beatable)};
    for (const auto& [count, words] : {std::pair(unbeatable, "not beatable"),
                                       {unknown, "unknown"},
                                       {unreadable, "unreadable"},
                                       {spikes, spikes == 1 ? "spike in difficulty" : "spikes in difficulty"}}) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", count, words));
        }
    }
    const int levels = beatable + unbeatable + unknown + unreadable;
    return fmt::format("{} level{}: {}", levels, levels == 1 ? "" : "s", join(parts, ", "));
}

} // namespace triptych::levels
