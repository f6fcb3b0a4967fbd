#include "core/levels/suggest/suggestions.h"

#include "core/levels/map/roles.h"
#include "core/levels/rating/remembering_rater.h"
#include "core/levels/suggest/aim.h"
#include "core/levels/suggest/draft.h"
#include <triptych/error.h>

#include <cmath>
#include <unordered_map>

namespace triptych::levels {
namespace {

constexpr int kCandidatesPerStep = 10;
constexpr int kTriesPerMove = 60;
constexpr int kMostSteps = 24;
constexpr int kMostFailedSteps = 3;
constexpr float kCloseEnough = 0.12F;
/// What a move must gain, in points within its own window, to be worth the clutter.
constexpr float kLeastGain = 0.03F;
constexpr int kColumnsPerFilling = 4;
/// In points of a score.
constexpr float kTasteWeight = 0.1F;

/// Climbs toward the goal: at each step it tries a few moves and keeps the best that leaves the level beatable.
class Designer {
public:
    Designer(const Aim& aim, const Bounds& bounds, const LevelRater& rater, Theme favourite, Random random)
        : aim_(&aim), bounds_(&bounds), rater_(&rater), favourite_(favourite), random_(random) {}

    /// With `quota` it makes that many moves, helpful or not; without, it stops when moves stop helping.
    Draft improve(Draft draft, Thoroughness thoroughness, std::optional<int> quota, const Job& job) {
        Rating rating = rate(draft.level, *rater_, job);
        const auto screens = std::max(1.0F, static_cast<float>(rating.sections.size()) / 5);
        for (int step = 0, failed = 0; step < quota.value_or(kMostSteps) && failed < kMostFailedSteps; ++step) {
            const float distance = aim_->distance(rating);
            if (distance < kCloseEnough) {
                break;
            }
            // A long level needs many moves to shift its mean, so while far off it takes several at once.
            const int moves = quota ? 1 : static_cast<int>(std::clamp((screens - 1) * distance, 1.0F, screens));
            std::vector<Candidate> candidates = propose(draft, rating, moves, job);
            const auto taken = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
                return (quota || candidate.distance < distance - (kLeastGain * static_cast<float>(moves) / screens)) &&
                       solve(candidate.draft.level, thoroughness, job).beatable == Beatable::Yes;
            });
            failed = taken == candidates.end() ? failed + 1 : 0;
            if (taken != candidates.end()) {
                draft = std::move(taken->draft);
                rating = std::move(taken->rating);
            }
        }
        return draft;
    }

private:
    struct Candidate {
        Draft draft;
        Rating rating;
        float distance = 0;
    };

    /// Candidates, nearest the goal first.
    std::vector<Candidate> propose(const Draft& draft, const Rating& rating, int moves, const Job& job) {
        const std::vector<float> needs = aim_->needs(rating);
        const bool aboutDifficulty = std::ranges::any_of(needs, [](float need) { return need != 0; });
        std::vector<Cell> footings;
        std::vector<double> weights;
        const TileGrid roles = draft.level.roles();
        roles.area().forEach([&](Cell cell) {
            if (isStandable(roles, cell) && bounds_->allows(cell) && (!aboutDifficulty || needs[cell.x] != 0)) {
                footings.push_back(cell);
                weights.push_back(aboutDifficulty ? needs[cell.x] * needs[cell.x] : 1);
            }
        });
        std::vector<Candidate> candidates;
        for (int count = 0; count < kCandidatesPerStep && !footings.empty(); ++count) {
            Draft next = draft;
            for (int tried = 0; tried < kTriesPerMove * moves && next.moves.size() < draft.moves.size() + moves;
                 ++tried) {
                const Cell footing = footings[random_.weighted(weights)];
                tryMove(next, footing, needs[footing.x]);
            }
            if (next.moves.size() > draft.moves.size()) {
                Rating rated = rate(next.level, *rater_, job);
                const float distance = aim_->distance(rated);
                candidates.push_back({std::move(next), std::move(rated), distance});
            }
        }
        std::ranges::stable_sort(candidates, {}, &Candidate::distance);
        return candidates;
    }

    void tryMove(Draft& draft, Cell footing, float need) {
        std::vector<double> weights;
        for (const Move& move : designMoves()) {
            // Difficulty is changed by moves that a designer would expect to change it, and not by whatever else
            // happens to sway the model.
            const bool suits = need == 0 || static_cast<float>(move.danger) * need > 0;
            const bool repeats =
                need == 0 && std::ranges::count(draft.moves, move.summary) > draft.level.tiles.width() / 32;
            weights.push_back(suits ? (move.theme == favourite_ ? 5 : 1) * (repeats ? 0.05 : 1) : 0);
        }
        const Move& move = designMoves()[random_.weighted(weights)];
        draft.tryMove(move.summary, *bounds_, [&](TileGrid& tiles) {
            const TileGrid before = bounds_->repertoire().canReshape() ? TileGrid() : tiles;
            return isStandable(tiles, footing) && move.make({&tiles, footing, &random_, &bounds_->repertoire()}) &&
                   std::ranges::none_of(differences(before, tiles),
                                        [&](Cell cell) { return isFloor(before[cell]) || isFloor(tiles[cell]); });
        });
    }

    const Aim* aim_;
    const Bounds* bounds_;
    const LevelRater* rater_;
    Theme favourite_;
    Random random_;
};

void requireSensible(const Goal& goal, const Level& level, const Solution& solution) {
    if (!solution.ends) {
        throw Error(solution.reason + " Suggestions are checked by playing them.");
    }
    if (std::holds_alternative<MakeBeatable>(goal) && solution.beatable == Beatable::Yes) {
        throw Error("The level can already be beaten.");
    }
    if (const auto* fill = std::get_if<FillArea>(&goal);
        fill != nullptr && fill->area.intersected(level.tiles.area()).empty()) {
        throw Error("The area to fill lies outside the level.");
    }
    if (const auto* curve = std::get_if<FollowCurve>(&goal);
        curve != nullptr && std::ranges::none_of(curve->difficulty, &std::optional<float>::has_value)) {
        throw Error("The target curve is empty.");
    }
}

/// One request's search.
class Workshop {
public:
    Workshop(const Map& map, const Request& request, const LevelRater& rater, const Job& job)
        : map_(&map), request_(&request), job_(&job), rater_(rater), level_(flatten(map)), bounds_(map, request),
          original_(rate(level_, rater_, job)), aim_(request.goal, original_, map.width) {
        const Solution solution = solve(level_, Thoroughness::Full, job);
        requireSensible(request.goal, level_, solution);
        beatable_ = solution.beatable == Beatable::Yes;
        const bool intricate = beatable_ && solve(level_, Thoroughness::Quick, job).beatable != Beatable::Yes;
        thoroughness_ = intricate ? Thoroughness::Full : Thoroughness::Quick;
        if (const auto* shift = std::get_if<ShiftScore>(&request.goal);
            request.player != nullptr && shift != nullptr && shift->aspect == Aspect::Difficulty && shift->change > 0) {
            if (solution.beatable == Beatable::No) {
                throw Error("The level cannot be beaten, so nothing is harder. Make it beatable first.");
            }
            if (const Repertoire& own = bounds_.repertoire();
                !own.canReshape() && own.kindsFor(Tile::Walker).empty() && own.kindsFor(Tile::Spikes).empty()) {
                throw Error("The level has no enemy or hazard of its own to add more of, and its ground is drawn by "
                            "hand. Place one, or let the generator build a part anew.");
            }
            clearRate_ = clearRateOf(level_);
        }
    }

    std::optional<Suggestion> attempt(Theme favourite, Random random) const {
        std::optional<Draft> draft = Draft{.level = level_};
        std::optional<int> quota;
        if (const auto* fill = std::get_if<FillArea>(&request_->goal)) {
            const Area area = fill->area.intersected(map_->area());
            quota = 1 + (area.width / kColumnsPerFilling);
            draft->tryMove("+ ground", bounds_, [&](TileGrid& tiles) { return layGround(tiles, area, random); });
        }
        if (!beatable_ || !draft->moves.empty()) {
            draft = madeBeatable(std::move(*draft), bounds_, random, *job_);
        }
        if (draft && !std::holds_alternative<MakeBeatable>(request_->goal)) {
            draft = Designer(aim_, bounds_, rater_, favourite, random)
                        .improve(std::move(*draft), thoroughness_, quota, *job_);
        }
        return draft ? realise(std::move(*draft), random) : std::nullopt;
    }

    /// Lower is better.
    float rankOf(const Suggestion& suggestion) const {
        return std::holds_alternative<MakeBeatable>(request_->goal)
                   ? static_cast<float>(suggestion.changed.size())
                   : aim_.distance(suggestion.rating) - (kTasteWeight * request_->taste.liking(suggestion.impression));
    }

private:
    /// Puts a draft into the map's own tiles, and checks what came of that: a map may not take every change.
    std::optional<Suggestion> realise(Draft draft, Random& random) const {
        Map map = *map_;
        const std::vector<std::string> added = bounds_.repertoire().apply(map, draft.level.tiles, random);
        const Level level = flatten(map);
        if (!bounds_.allows(level_.tiles, level.tiles) ||
            solve(level, thoroughness_, *job_).beatable != Beatable::Yes ||
            (clearRate_ && clearRateOf(level) > *clearRate_)) {
            return std::nullopt;
        }
        if (!bounds_.repertoire().isClassic()) {
            std::erase_if(draft.moves, [](const std::string& summary) {
                return std::ranges::any_of(
                    designMoves(), [&](const Move& move) { return move.addsThings && move.summary == summary; });
            });
            std::ranges::transform(added, std::back_inserter(draft.moves),
                                   [](const std::string& name) { return "+ " + name; });
        }
        Mix change = mixOf(level.roles(), map.area());
        change.add(mixOf(level_.roles(), map.area()), -1);
        const std::string deletions = deletionsBetween(*map_, map);
        return Suggestion{std::move(map), rate(level, rater_, *job_), differences(level_.tiles, level.tiles),
                          deletions.empty() ? draft.summary() : deletions + " (" + draft.summary() + ")",
                          impressionOf(change, {})};
    }

    double clearRateOf(const Level& level) const {
        const auto played = simulate(level, *request_->player, request_->playtest, *job_);
        return played ? played->rateOf(Fate::Cleared) : 0;
    }

    const Map* map_;
    const Request* request_;
    const Job* job_;
    RememberingRater rater_;
    Level level_;
    Bounds bounds_;
    Rating original_;
    Aim aim_;
    bool beatable_ = false;
    std::optional<double> clearRate_; ///< The level's own, if that must not rise.
    Thoroughness thoroughness_ = Thoroughness::Quick;
};

} // namespace

std::vector<Suggestion> suggest(const Map& map, const Request& request, const LevelRater& rater, const Job& job) {
    constexpr std::array kThemes{Theme::Enemies, Theme::Obstacles, Theme::Rewards, Theme::Scenery};
    const Workshop workshop(map, request, rater, job);
    Random random(request.seed);
    std::vector<Suggestion> found;
    const int wanted = std::max(request.count, 3); // The best of a few is better than the first.
    for (int tried = 0; tried < (2 * wanted) + 2 && std::ssize(found) < wanted; ++tried) {
        job.progress(static_cast<double>(found.size()) / wanted);
        auto suggestion = workshop.attempt(kThemes[tried % kThemes.size()], random.fork());
        if (suggestion && !std::ranges::contains(found, suggestion->changed, &Suggestion::changed)) {
            found.push_back(std::move(*suggestion));
        }
    }
    std::ranges::stable_sort(found, {}, [&](const Suggestion& suggestion) { return workshop.rankOf(suggestion); });
    found.resize(std::min<std::size_t>(found.size(), request.count));
    return found;
}

} // namespace triptych::levels
