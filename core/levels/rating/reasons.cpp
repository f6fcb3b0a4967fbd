#include "core/levels/rating/reasons.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace triptych::levels {
namespace {

/// The widest place that a sentence names.
constexpr int kPlaceColumns = 12;
constexpr float kLeastNamedPoints = 0.1F;
constexpr float kLeastNamedVote = 0.08F;

std::string counted(int count, std::string_view one, std::string_view many) {
    constexpr std::array kWords{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
    return fmt::format("{} {}", count < std::ssize(kWords) ? kWords[count] : std::to_string(count),
                       count == 1 ? one : many);
}

std::string sentence(std::string words) {
    words.front() = static_cast<char>(std::toupper(words.front()));
    return words + ".";
}

std::string columnsText(int first, int last) {
    return first == last ? fmt::format("column {}", first) : fmt::format("columns {}–{}", first, last);
}

/// The columns in a row that hold the most of something.
struct Peak {
    int first = 0;
    int last = 0;
    float sum = 0;

    template <typename Number>
    static Peak of(const std::vector<Number>& values) {
        Peak best;
        for (int first = 0; first < std::ssize(values); ++first) {
            const int end = std::min<int>(first + kPlaceColumns, std::ssize(values));
            const auto sum =
                values[first] > 0 ? static_cast<float>(std::reduce(&values[first], values.data() + end)) : 0;
            best = sum > best.sum ? Peak{first, end - 1, sum} : best;
        }
        while (best.last > best.first && values[best.last] <= 0) {
            --best.last;
        }
        return best;
    }
};

/// Such as "two jumps at columns 40–46".
struct Culprits {
    std::string text;
    bool areSeveral = true;

    Culprits(const Profile& profile, Peak peak) {
        constexpr int kSlack = 2;
        std::array<int, kDangerNames.size()> counts{};
        for (const auto& [danger, first, last, amount] : profile.obstacles) {
            const bool isSpread = danger == Danger::Enemies && profile.enemies == 0;
            counts[std::to_underlying(danger)] +=
                !isSpread && last >= peak.first - kSlack && first <= peak.last + kSlack ? 1 : 0;
        }
        const auto [enemies, gaps, landings, climbs] = counts;
        if (gaps > 0 && enemies > 0) {
            text = counted(gaps, "jump", "jumps") + " and " + counted(enemies, "enemy", "enemies");
        } else if (gaps + enemies > 0) {
            text = gaps > 0 ? counted(gaps, "jump", "jumps") : counted(enemies, "enemy", "enemies");
        } else {
            text = climbs > 0 ? "the climbs and drops" : "the hazards";
        }
        areSeveral = gaps + enemies != 1;
        text += " at " + columnsText(peak.first, peak.last);
    }
};

std::string reasonForDifficulty(const Rating& rating) {
    const std::optional<Evidence>& evidence = rating.evidence;
    if (evidence && evidence->blockedAt) {
        return fmt::format("No player gets past column {}.", evidence->blockedAt->x);
    }
    if (evidence) {
        const Peak peak = Peak::of(evidence->failures);
        if (const long inTen = std::lround(10 * peak.sum / static_cast<float>(evidence->runs)); inTen > 0) {
            const Culprits culprits(rating.profile, peak);
            return sentence(fmt::format("{} end{} {} run{} in 10", culprits.text, culprits.areSeveral ? "" : "s", inTen,
                                        inTen == 1 ? "" : "s"));
        }
    }
    const std::vector<float>& hazards = rating.hazards;
    if (hazards.empty()) {
        const Area area = std::ranges::max(rating.windows, {}, [](const Section& window) {
                              return window.scores[Aspect::Difficulty];
                          }).area;
        return sentence(fmt::format("it is the mean along the level, which is hardest at {}",
                                    columnsText(std::max(0, area.x), area.right() - 1)));
    }
    if (rating.profile.enemies == 0 && rating.overall[Aspect::Difficulty].value < kLowestScore + 0.3F) {
        return "Little on the way can cost a life.";
    }
    const Culprits culprits(rating.profile, Peak::of(hazards));
    return sentence(fmt::format("{} {} the hardest part", culprits.text, culprits.areSeveral ? "are" : "is"));
}

std::string phraseFor(Appeal appeal, bool isAboveUsual, const Profile& profile) {
    const auto percent = std::lround(100 * (1 - profile.appeals[std::to_underlying(Appeal::Variety)]));
    const std::string_view only = isAboveUsual ? "" : "only ";
    const auto amount = [&](int count, std::string_view one, std::string_view many) {
        return fmt::format("{}{}", count > 0 ? only : "having ", counted(count, one, many));
    };
    switch (appeal) {
    case Appeal::Variety:
        return isAboveUsual ? "its variety" : fmt::format("repetition in {}% of its columns", percent);
    case Appeal::Enemies:
        return amount(profile.enemies, "enemy", "enemies");
    case Appeal::Rewards:
        return amount(profile.rewards, "reward", "rewards");
    case Appeal::Junk:
        return isAboveUsual ? counted(profile.junk, "thing", "things") + " out of reach" : "having little out of reach";
    case Appeal::Gaps:
        return isAboveUsual ? "its many or wide gaps" : "its fair gaps";
    case Appeal::Clutter:
        return isAboveUsual ? "its clutter of lone tiles" : "its tidy ground";
    }
    std::unreachable();
}

std::string reasonFromVotes(const Profile& profile, const WholeLevelModel& model) {
    const Appeals parts = model.partsOfVote(profile.appeals);
    const auto [worst, best] = std::ranges::minmax_element(parts);
    const auto phrase = [&](const float* part) {
        const auto index = part - parts.data();
        return phraseFor(static_cast<Appeal>(index), profile.appeals[index] > model.usual[index], profile);
    };
    const bool gains = *best >= kLeastNamedVote;
    if (*worst > -kLeastNamedVote) {
        return gains ? fmt::format("It gains most by {}.", phrase(&*best)) : "It is much like an average long level.";
    }
    return gains ? fmt::format("It gains by {}, and loses by {}.", phrase(&*best), phrase(&*worst))
                 : fmt::format("It loses most by {}.", phrase(&*worst));
}

struct Group {
    std::string_view name;
    bool (*holds)(Tile);
};

constexpr std::array kGroups{
    Group{"enemies", isEnemy},
    Group{"coins", [](Tile tile) { return tile == Tile::Coin; }},
    Group{"bricks and boxes", isBrickOrBox},
    Group{"pipes", isPipe},
    Group{"cannons", isCannon},
    Group{"platforms", [](Tile tile) { return tile == Tile::Platform || tile == Tile::Backdrop; }},
};

/// Takes each group of things out of the best window in turn, and names the one that the network misses most.
std::string reasonFromWindows(const Rating& rating, const Level& level, std::span<const Window> windows,
                              const LevelRater& rater, Aspect aspect) {
    const auto best =
        std::ranges::max_element(rating.windows, {}, [&](const Section& window) { return window.scores[aspect]; });
    const Window& window = windows[best - rating.windows.begin()];
    std::vector<TileGrid> variants(1 + kGroups.size(), window.tiles);
    for (std::size_t group = 0; group < kGroups.size(); ++group) {
        TileGrid& tiles = variants[group + 1];
        tiles.area().forEach(
            [&](Cell cell) { tiles[cell] = kGroups[group].holds(tiles[cell]) ? Tile::Air : tiles[cell]; });
    }
    const std::vector<Scores> scores = rater.predict(variants);
    const auto least = std::ranges::min_element(scores.begin() + 1, scores.end(), {},
                                                [&](const Scores& each) { return each[aspect]; });
    const float gain = scores.front()[aspect] - (*least)[aspect];
    if (gain < kLeastNamedPoints) {
        return "There is little in it besides the ground.";
    }
    const std::string_view name = kGroups[least - scores.begin() - 1].name;
    return windows.size() == 1 || window.area.width >= level.tiles.width()
               ? sentence(fmt::format("{} add the most, {:.1f} points", name, gain))
               : sentence(fmt::format("{} add {:.1f} points at {}", name, gain,
                                      columnsText(std::max(0, window.area.x), window.area.right() - 1)));
}

} // namespace

Rating withReasons(Rating rating, const Level& level, const LevelRater& rater) {
    const std::vector<Window> windows = windowsOf(level);
    const WholeLevelModel* model = rater.wholeLevel();
    rating.reasons[Aspect::Difficulty] = reasonForDifficulty(rating);
    if (model == nullptr || model->funTrust * rating.profile.longness() < 0.5F) {
        rating.reasons[Aspect::Fun] = reasonFromWindows(rating, level, windows, rater, Aspect::Fun);
    } else if (rating.evidence && !rating.evidence->isBeaten) {
        rating.reasons[Aspect::Fun] = "People vote against a level that they cannot finish.";
    } else {
        rating.reasons[Aspect::Fun] = reasonFromVotes(rating.profile, *model);
    }
    rating.reasons[Aspect::Aesthetics] = reasonFromWindows(rating, level, windows, rater, Aspect::Aesthetics);
    return rating;
}

} // namespace triptych::levels
