#include "core/levels/rating/judgement.h"

#include "core/levels/rating/reasons.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

/// How far along the trail a place is, from 0 to 1.
float progressAt(Cell place, std::span<const Cell> trail) {
    const auto nearest = std::ranges::min_element(trail, {}, [&](Cell cell) {
        return (4 * std::abs(cell.x - place.x)) + std::abs(cell.y - place.y); // A fall ends far below the trail.
    });
    return trail.empty() ? 0 : static_cast<float>(nearest - trail.begin()) / static_cast<float>(trail.size());
}

} // namespace

std::optional<Evidence> evidenceOf(const Level& level, const Profile& profile, const Solution& solution,
                                   const Playtest& playtest) {
    const bool isBeaten = solution.beatable == Beatable::Yes;
    if (!isBeaten && !level.doubts.empty()) {
        return std::nullopt;
    }
    Evidence evidence{.isBeaten = isBeaten,
                      .failures = std::vector<int>(level.tiles.width()),
                      .runs = static_cast<int>(playtest.runs.size())};
    float failures = 0;
    float travelled = 1; // So that failing at the very start is not infinitely hard.
    for (const play::Run& run : playtest.runs) {
        const Cell end = play::cellAt(run.end.x, run.end.y);
        travelled += run.fate == Fate::Cleared ? 1 : progressAt(end, profile.trail);
        failures += run.fate != Fate::Cleared ? 1 : 0;
        // No enemy or gap is to blame for a run that got stuck.
        evidence.failures[std::clamp(end.x, 0, level.tiles.width() - 1)] += run.fate == Fate::Died ? 1 : 0;
    }
    evidence.hazard = failures / travelled;
    evidence.blockedAt = solution.stuckAt;
    return evidence;
}

Rating judge(const Level& level, const Solution& solution, const LevelRater& rater, const PlayerPolicy& player,
             const Playtest* played, const Job& job) {
    Rating rating = rate(level, rater, job);
    const auto playtest = played != nullptr ? *played : simulate(level, player, gaugeOptions(solution), job);
    const auto evidence = playtest ? evidenceOf(level, rating.profile, solution, *playtest) : std::nullopt;
    if (evidence) {
        rating = refined(std::move(rating), *evidence, rater);
    }
    rating = withReasons(std::move(rating), level, rater);
    if (evidence && evidence->isBeaten) {
        const auto stuck = std::ranges::count(playtest->runs, Fate::Stuck, &play::Run::fate);
        if (const auto inTen = 10 * stuck / std::max(1, evidence->runs); inTen > 1) {
            rating.reasons[Aspect::Difficulty] += fmt::format(" {} in 10 get stuck.", inTen);
        }
    }
    return rating;
}

} // namespace triptych::levels
