#include "core/levels/rating/rating.h"

#include "core/levels/rating/windows.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kWidestRatedGap = 3;
constexpr int kMostRatedEnemies = 15;
constexpr int kMostRatedCannons = 8;
constexpr std::size_t kBatch = 64;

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
          "A gap is {0} tiles wide, and no rated level has one wider than {2}. The scores are less sure; the "
          "simulated clear rate judges jumps better.");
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
        doubts.add(0.15F, "No rated level has ladders or spikes. The scores ignore ladders and read spikes as "
                          "spiky enemies.");
    }
    if (windows.front().area.y != windows.back().area.y) {
        doubts.add(0.15F, "The level is taller than the rated levels, which are one screen high. The scores are "
                          "less sure.");
    }
    if (roles != level.tiles) {
        doubts.add(0.15F, "The scores read the game's own kinds as the standard roles that are most like them.");
    }
    if (level.movement != Movement{}) {
        doubts.add(0.15F, "The scores assume the default movement, not this level's own.");
    }
    return doubts;
}

} // namespace

Scores Rating::scores() const {
    Scores values;
    std::ranges::transform(overall.values, values.values.begin(), &Estimate::value);
    return values;
}

std::vector<float> Rating::curve(Aspect aspect, int columns) const {
    std::vector<float> sums(static_cast<std::size_t>(columns));
    std::vector<float> weights(sums.size());
    for (const auto& [area, scores] : sections) {
        for (int column = std::max(0, area.x); column < std::min(columns, area.right()); ++column) {
            const auto depth = static_cast<float>(std::min(column - area.x + 1, area.right() - column));
            sums[static_cast<std::size_t>(column)] += depth * depth * scores[aspect];
            weights[static_cast<std::size_t>(column)] += depth * depth;
        }
    }
    // Columns that no section covers take the score of the last covered one, or of the first.
    const auto first = std::ranges::find_if(weights, [](float weight) { return weight > 0; });
    float score = first == weights.end() ? overall[aspect].value
                                         : sums[static_cast<std::size_t>(first - weights.begin())] / *first;
    for (std::size_t column = 0; column < sums.size(); ++column) {
        score = weights[column] > 0 ? sums[column] / weights[column] : score;
        sums[column] = score;
    }
    return sums;
}

Rating rate(const Level& level, const LevelRater& rater, const Job& job) {
    const std::vector<Window> windows = windowsOf(level, job);
    Rating rating;
    Scores total;
    for (std::size_t first = 0; first < windows.size(); first += kBatch) {
        job.throwIfCancelled();
        const auto batch = std::span(windows).subspan(first, std::min(kBatch, windows.size() - first));
        std::vector<TileGrid> tiles;
        std::ranges::transform(batch, std::back_inserter(tiles), &Window::tiles);
        for (Scores scores : rater.predict(tiles)) {
            for (const Aspect aspect : kAspects) {
                scores[aspect] = onScale(scores[aspect]);
                total[aspect] += scores[aspect];
            }
            rating.sections.push_back({windows[rating.sections.size()].area, scores});
        }
    }
    Doubts doubts = doubtsAbout(level, windows);
    for (const Aspect aspect : kAspects) {
        const float value = total[aspect] / static_cast<float>(windows.size());
        const float margin = rater.margins()[aspect] * doubts.widening;
        rating.overall[aspect] = {.value = value, .low = onScale(value - margin), .high = onScale(value + margin)};
    }
    rating.warnings = std::move(doubts.warnings);
    return rating;
}

} // namespace triptych::levels
