#include "app/cli/level_goals.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::cli {
namespace {

using namespace levels;

float parseScore(std::string_view text, float least, float most) {
    const auto value = parseNumber(text.starts_with('+') ? text.substr(1) : text);
    if (!value || *value < least || *value > most) {
        throw CLI::ValidationError("--goal", fmt::format("\"{}\" is not a number from {} to {}", text, least, most));
    }
    return static_cast<float>(*value);
}

GoalMaker parseCurve(std::string_view text) {
    std::vector<float> points;
    for (const std::string_view point : split(text, ',')) {
        points.push_back(parseScore(point, kLowestScore, kHighestScore));
    }
    return [points](const Map& map, const Scores&) {
        FollowCurve curve;
        for (int column = 0; column < map.width; ++column) {
            const auto [before, beyond] = std::div(column * static_cast<int>(points.size() - 1), map.width);
            curve.difficulty.emplace_back(std::lerp(points[before],
                                                    points[std::min<std::size_t>(before + 1, points.size() - 1)],
                                                    static_cast<float>(beyond) / static_cast<float>(map.width)));
        }
        return curve;
    };
}

} // namespace

Area parseRange(std::string_view text, const std::string& option) {
    const auto ends = split(text, ':');
    const auto first = parseInteger(ends.front());
    const auto last = parseInteger(ends.back());
    if (ends.size() != 2 || !first || !last || *first < 0 || *last < *first ||
        *last == std::numeric_limits<int>::max()) {
        throw CLI::ValidationError(option, fmt::format("\"{}\" is not a range of columns such as 10:25", text));
    }
    return {*first, 0, *last - *first + 1, 0};
}

GoalMaker parseGoal(const std::string& text) {
    const auto sides = split(text, '=');
    const std::string name = toLower(trim(sides.front()));
    const std::string_view value = trim(sides.back());
    const auto* aspect = std::ranges::find(kAspects, name, [](Aspect each) { return keyOf(each); });
    if (name == "beatable") {
        return [](const Map&, const Scores&) { return MakeBeatable{}; };
    }
    if (sides.size() == 2 && name == "curve") {
        return parseCurve(value);
    }
    if (sides.size() == 2 && name == "fill") {
        return [columns = parseRange(value, "--goal")](const Map& map, const Scores&) {
            return FillArea{{columns.x, 0, columns.width, map.height}};
        };
    }
    if (sides.size() != 2 || aspect == kAspects.end()) {
        throw CLI::ValidationError(
            "--goal", "write it as difficulty=+1.5, fun=+1, aesthetics=6, curve=2,4,7, fill=10:40 or beatable");
    }
    const bool relative = value.starts_with('+') || value.starts_with('-');
    const float number = relative ? parseScore(value, -8, 8) : parseScore(value, kLowestScore, kHighestScore);
    return [=](const Map&, const Scores& present) {
        return ShiftScore{*aspect, relative ? number : number - present[*aspect]};
    };
}

void ProposalOptions::addOptions(CLI::App& verb) {
    const auto addLocks = [this](const std::vector<std::string>& ranges) {
        std::ranges::transform(ranges, std::back_inserter(locks),
                               [](const std::string& range) { return parseRange(range, "--lock"); });
    };
    verb.add_option_function<std::vector<std::string>>("--lock", addLocks,
                                                       "Columns X0:X1 to leave alone, both included; may be repeated")
        ->allow_extra_args(false);
    verb.add_option("--count", count, "How many (default 1)")->check(CLI::Range(1, 100));
    verb.add_option("-o,--output", folder, "The folder to write them to")->required();
    verb.add_option("--model", model, "Rating weights to use instead of the shipped ones");
    verb.add_option("--taste", taste, "A taste to follow, from the window or `level learn-taste`")
        ->check(CLI::ExistingFile);
}

std::set<int> ProposalOptions::lockedColumnsOf(const Map& map) const {
    std::set<int> columns = map.lockedColumns;
    for (const Area lock : locks) {
        for (int column = lock.x; column < std::min(lock.right(), map.width); ++column) {
            columns.insert(column);
        }
    }
    return columns;
}

} // namespace triptych::cli
