#include "core/games/graph/unsettled.h"

#include "core/games/graph/mechanics.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

struct Doubt {
    Change change;
    std::string_view sentence; ///< {} lists the things that it is about
};

constexpr auto kDoubts = std::to_array<Doubt>({
    {Change::Hurt, "Never seen to hurt, and assumed to: {}. To settle it, film the player walking into each."},
    {Change::Endure, "{} was not seen to run out of hit points, and is given the fewest that the film allows. To "
                     "settle it, film one life from its start until it is lost to hits."},
    {Change::Shield, "{} was not seen to blink after a hit, so how long it is safe is assumed. To settle it, film it "
                     "staying against what hurt it."},
    {Change::Strike, "Never seen to fall to a shot, and assumed to: {}. To settle it, film the player shooting each."},
    {Change::Ride, "Never stood on, and assumed to carry: {}. To settle it, film the player jumping onto each."},
    {Change::Score, "A number floats up from {}. Numbers are not read, so the points are assumed."},
});

/// The thing that a rule waits for, or else its owner.
const std::string& subjectOf(const GameGraph& game, const Node& owner, const Rule& rule) {
    const auto meets = std::ranges::find_if(rule.conditions, [](const Condition& c) { return c.other != kNoNode; });
    return meets == rule.conditions.end() ? owner.name : game.nodes[meets->other].name;
}

} // namespace

std::vector<std::string> unsettledIn(const GameGraph& game) {
    std::vector<std::string> sentences;
    for (const Doubt& doubt : kDoubts) {
        std::vector<std::string> names;
        for (const Node& node : game.nodes) {
            for (const Rule& rule : node.rules) {
                if (rule.assumed && causes(rule, doubt.change)) {
                    names.push_back(subjectOf(game, node, rule));
                }
            }
        }
        if (!names.empty()) {
            sentences.push_back(fmt::format(fmt::runtime(doubt.sentence), join(names, ", ")));
        }
    }
    if (game.player() != kNoNode && harmfulThings(game).empty()) {
        sentences.emplace_back("Nothing was seen to hurt the player, and nothing seemed likely to. If something does, "
                               "film the player walking into it, and keep filming for a second or two.");
    }
    return sentences;
}

} // namespace triptych::games
