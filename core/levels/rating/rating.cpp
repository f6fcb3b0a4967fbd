#include "core/levels/rating/rating.h"

#include "core/levels/rating/windows.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kWidestRatedGap = 3;
constexpr int kMostRatedEnemies = 15;
constexpr int kMostRatedCannons = 8;
constexpr std::size_t kBatch = 64;

/// A level that wins half its votes gets the fun of an average rated level, and one that wins three in four 1.5 more.
constexpr float kUsualFun = 5.3F;
constexpr float kFunPerLogOdds = 1.35F;
/// The odds of failing an ordinary rated level. The windows have learned what people make of that much.
constexpr float kRatedOdds = 0.8F;
/// How many columns to each side an obstacle shows on the curve, and the length of level that the curve imagines.
constexpr int kCurveRadius = 8;
/// A short level is imagined less long, or its curve would lie far above its gauge.
constexpr float kCurveColumns = 140;
constexpr float kShortCurveColumns = 75;

float onScale(float score) {
    return std::clamp(score, kLowestScore, kHighestScore);
}

/// Reasons to trust a rating less, and by how much they widen its intervals.
struct Doubts {
    std::vector<std::string> warnings;
    float widening = 1;

    void add(float amount, std::string warning) {
        widening = std::min(2.0F, widening + amount);
        warnings.push_back(std::move(warning));
    }
};

/// What a window may have more of than any rated level. It is counted at every stroke, and a whole Census is slow.
struct Extremes {
    int widestGap = 0;
    int enemies = 0;
    int cannons = 0;

    static Extremes of(const TileGrid& window) {
        Extremes extremes;
        for (int column = 0, gap = 0; column < window.width(); ++column) {
            gap = isGap(window, column) ? gap + 1 : 0;
            extremes.widestGap = std::max(extremes.widestGap, gap);
        }
        const std::span<const Tile, kWindowColumns * kWindowRows> tiles(window.values()); // A known size vectorises.
        int flowerPipes = 0;
        for (const Tile tile : tiles) {
            extremes.enemies += isEnemy(tile) ? 1 : 0;
            extremes.cannons += tile == Tile::CannonHead ? 1 : 0;
            flowerPipes += tile == Tile::FlowerPipe ? 1 : 0;
        }
        (flowerPipes > 0 ? window.area() : Area{}).forEach([&](Cell cell) {
            extremes.enemies += window[cell] == Tile::FlowerPipe && growsFlower(window, cell) ? 1 : 0;
        });
        return extremes;
    }
};

void doubtExtremes(const std::vector<Window>& windows, Doubts& doubts) {
    std::vector<Extremes> counts;
    std::ranges::transform(windows, std::back_inserter(counts), Extremes::of, &Window::tiles);
    const auto check = [&](int Extremes::* count, int limit, fmt::format_string<const int&, const int&, int&> text) {
        const auto worst = std::ranges::max_element(counts, {}, count);
        if (const int number = (*worst).*count; number > limit) {
            const int column = std::max(0, windows[static_cast<std::size_t>(worst - counts.begin())].area.x);
            const float excess = static_cast<float>(number - limit) / static_cast<float>(limit);
            doubts.add(std::min(0.6F, 0.15F + (0.25F * excess)), fmt::format(text, number, column, limit));
        }
    };
    check(&Extremes::widestGap, kWidestRatedGap,
          "A gap is {0} tiles wide, and no rated level has one wider than {2}. The scores are less sure.");
    check(&Extremes::enemies, kMostRatedEnemies,
          "The 40 columns from column {1} hold {0} enemies, and no rated level has more than {2}. The scores are "
          "less sure.");
    check(&Extremes::cannons, kMostRatedCannons,
          "The 40 columns from column {1} hold {0} cannons, and no rated level has more than {2}. The scores are "
          "less sure.");
}

Doubts doubtsAbout(const Level& level, const std::vector<Window>& windows) {
    Doubts doubts;
    doubtExtremes(windows, doubts);
    const TileGrid roles = level.roles();
    const auto has = [&](Tile tile) { return std::ranges::contains(roles.values(), tile); };
    if (has(Tile::Ladder) || has(Tile::Spikes)) {
        doubts.add(0.15F, "No rated level has ladders or spikes. The scores are less sure.");
    }
    if (windows.front().area.y != windows.back().area.y) {
        doubts.add(0.15F, "The level is taller than the rated levels, which are one screen high. The scores are "
                          "less sure.");
    }
    if (roles != level.tiles) {
        doubts.add(0.15F, "The scores read the game's own kinds as the standard roles that are most like them.");
    }
    if (level.movement != Movement{}) {
        doubts.add(0.15F, "Fun and aesthetics assume the default movement, not this level's own.");
    }
    return doubts;
}

/// Nobody has rated a long level, so this scale is a choice: one player in three fails at 2.8, two in three at 4.7, and
/// nineteen in twenty at 7.1.
float difficultyAt(float oddsOfFailing) {
    constexpr float kMildOdds = 0.6F;
    constexpr float kSteepness = 0.42F;
    return std::lerp(kHighestScore, kLowestScore,
                     std::pow(1 + (std::max(0.0F, oddsOfFailing) / kMildOdds), -kSteepness));
}

/// Nearly the greater of two scores, but one that rises with both.
float harderOf(float a, float b) {
    constexpr float kSharpness = 6;
    const float sum = std::pow(a - kLowestScore, kSharpness) + std::pow(b - kLowestScore, kSharpness);
    return onScale(kLowestScore + std::pow(sum, 1 / kSharpness));
}

Scores meanOfWindows(const Rating& rating) {
    Scores mean;
    for (const Section& window : rating.windows) {
        for (const Aspect aspect : kAspects) {
            mean[aspect] += window.scores[aspect] / static_cast<float>(rating.windows.size());
        }
    }
    return mean;
}

void setScores(Rating& rating, const Scores& scores) {
    for (const Aspect aspect : kAspects) {
        const float value = onScale(scores[aspect]);
        rating.overall[aspect] = {value, onScale(value - rating.margins[aspect]),
                                  onScale(value + rating.margins[aspect])};
    }
}

float sumOf(std::span<const float> values) {
    return std::reduce(values.begin(), values.end());
}

/// For each column, the share of the runs that came there and ended there. By counts alone, the start would look worst.
std::vector<float> deadlinessOf(const Evidence& evidence, bool runsLeft) {
    constexpr int kFewRuns = 8;
    std::vector<float> shares(evidence.failures.size());
    int alive = evidence.runs;
    for (std::size_t step = 0; step < shares.size(); ++step) {
        const std::size_t column = runsLeft ? shares.size() - 1 - step : step;
        shares[column] = static_cast<float>(evidence.failures[column]) / static_cast<float>(alive + kFewRuns);
        alive -= evidence.failures[column];
    }
    return shares;
}

/// Sets the scores and the sections from the windows, the hazards and the log-odds of winning a vote.
void conclude(Rating& rating, const WholeLevelModel& model, float vote) {
    const Scores mean = meanOfWindows(rating);
    const auto difficultyOf = [](const Section& window) { return window.scores[Aspect::Difficulty]; };
    const float hardest = difficultyOf(std::ranges::max(rating.windows, {}, difficultyOf));
    const float rated = rating.profile.isPlain ? kRatedOdds * (1 - rating.profile.longness()) : 0;
    Scores scores = mean;
    scores[Aspect::Difficulty] =
        std::lerp(mean[Aspect::Difficulty], harderOf(hardest, difficultyAt(sumOf(rating.hazards) - rated)),
                  model.difficultyTrust);
    scores[Aspect::Fun] =
        std::lerp(mean[Aspect::Fun], kUsualFun + (kFunPerLogOdds * vote), model.funTrust * rating.profile.longness());
    setScores(rating, scores);

    rating.sections = rating.windows;
    for (auto& [area, local] : rating.sections) {
        const Area inside = area.intersected({0, area.y, static_cast<int>(rating.hazards.size()), area.height});
        const float odds =
            sumOf(std::span(rating.hazards).subspan(inside.x, inside.width)) * kCurveColumns / kWindowColumns;
        local[Aspect::Difficulty] = rating.windows.size() == 1
                                        ? scores[Aspect::Difficulty]
                                        : std::max(local[Aspect::Difficulty], difficultyAt(odds));
        local[Aspect::Fun] = onScale(local[Aspect::Fun] + scores[Aspect::Fun] - mean[Aspect::Fun]);
    }
}

} // namespace

Scores Rating::scores() const {
    Scores values;
    std::ranges::transform(overall.values, values.values.begin(), &Estimate::value);
    return values;
}

std::vector<float> Rating::curve(Aspect aspect, int columns) const {
    if (aspect != Aspect::Difficulty || hazards.empty()) {
        return curveThrough(sections, aspect, columns);
    }
    std::vector<float> curve(columns);
    for (int source = 0; source < std::ssize(hazards); ++source) {
        const int end = hazards[source] > 0 ? std::min(columns, source + kCurveRadius) : 0;
        for (int column = std::max(0, source - kCurveRadius); column < end; ++column) {
            const float nearness = 1 - (static_cast<float>(std::abs(column - source)) / kCurveRadius);
            curve[column] += hazards[source] * nearness * nearness;
        }
    }
    const float length = std::lerp(kShortCurveColumns, kCurveColumns, profile.longness());
    for (float& value : curve) {
        value = difficultyAt(value * length * 3 / (2 * kCurveRadius));
    }
    return curve;
}

Rating rate(const Level& level, const LevelRater& rater, const Job& job) {
    const Layout layout = Layout::of(level, job);
    const std::vector<Window> windows = windowsOf(layout, job);
    Rating rating;
    for (std::size_t first = 0; first < windows.size(); first += kBatch) {
        job.throwIfCancelled();
        const auto batch = std::span(windows).subspan(first, std::min(kBatch, windows.size() - first));
        std::vector<TileGrid> tiles;
        std::ranges::transform(batch, std::back_inserter(tiles), &Window::tiles);
        for (Scores scores : rater.predict(tiles)) {
            std::ranges::transform(scores.values, scores.values.begin(), onScale);
            rating.windows.push_back({windows[rating.windows.size()].area, scores});
        }
    }
    Doubts doubts = doubtsAbout(level, windows);
    rating.warnings = std::move(doubts.warnings);
    rating.margins = rater.margins();
    for (float& margin : rating.margins.values) {
        margin *= doubts.widening;
    }
    rating.profile = Profile::of(layout, rating.windows);

    const WholeLevelModel* model = rater.wholeLevel();
    if (model == nullptr) {
        rating.sections = rating.windows;
        setScores(rating, meanOfWindows(rating));
        return rating;
    }
    rating.hazards.resize(level.tiles.width());
    for (const auto& [danger, first, last, amount] : rating.profile.obstacles) {
        for (int column = std::max(0, first); column <= std::min(last, level.tiles.width() - 1); ++column) {
            rating.hazards[column] +=
                model->odds[std::to_underlying(danger)] * amount / static_cast<float>(1 + last - first);
        }
    }
    conclude(rating, *model, model->vote(rating.profile.appeals));
    return rating;
}

Rating refined(Rating quick, const Evidence& evidence, const LevelRater& rater) {
    const WholeLevelModel* model = rater.wholeLevel();
    if (model == nullptr) {
        return quick;
    }
    const std::vector<Cell>& trail = quick.profile.trail;
    const std::vector<float> deadly = deadlinessOf(evidence, !trail.empty() && trail.back().x < trail.front().x);
    const float scale = model->playedFactor * evidence.hazard / std::max(1e-6F, sumOf(deadly));
    // Only in plain levels is it known that where the simulated player does well, people do too.
    const float least = quick.profile.isPlain ? 0 : 1 - (scale * sumOf(deadly) / std::max(1e-6F, sumOf(quick.hazards)));
    const float kept = std::max(model->quickFactor, least);
    for (auto&& [hazard, share] : std::views::zip(quick.hazards, deadly)) {
        hazard = (kept * hazard) + (scale * share);
    }
    conclude(quick, *model,
             model->vote(quick.profile.appeals) + (evidence.isBeaten ? model->ifBeaten : model->ifNotBeaten));
    quick.evidence = evidence;
    return quick;
}

} // namespace triptych::levels
