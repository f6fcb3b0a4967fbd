#include "core/games/explain/naming.h"

#include "core/games/expansion/edits.h"
#include "core/games/explain/inheritance.h"
#include "core/games/runtime/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace triptych::games {
namespace {

/// A mechanic as the first and as the last word of a title.
struct Emblem {
    std::string_view mechanic;
    std::string_view first;
    std::string_view last;
};
/// Those that a player notices most come first.
constexpr auto kEmblems = std::to_array<Emblem>({
    {"shoot", "Blaster", "Blaster"},
    {"climb", "Ladder", "Climber"},
    {"stomp", "Stomp", "Stomper"},
    {"wall-jump", "Wall", "Ninja"},
    {"air-jump", "Sky", "Flapper"},
    {"glide", "Feather", "Glider"},
    {"spring", "Spring", "Springer"},
    {"ride", "Lift", "Rider"},
    {"bounce", "Bounce", "Bouncer"},
    {"sprint", "Turbo", "Sprinter"},
    {"power-up", "Power", "Giant"},
    {"throw", "Toss", "Thrower"},
    {"slope", "Hill", "Rambler"},
    {"hit-points", "Iron", "Survivor"},
    {"collect", "Treasure", "Collector"},
    {"high-jump", "Vault", "Vaulter"},
    {"jump", "Leap", "Jumper"},
    {"run", "Road", "Runner"},
});

struct Quality {
    float Abilities::* ability;
    std::string_view more;
    std::string_view less;
};
constexpr std::array kQualities{Quality{&Abilities::topSpeed, "Swift", "Steady"},
                                Quality{&Abilities::jumpHeight, "Soaring", "Heavy"},
                                Quality{&Abilities::airTime, "Floaty", "Snappy"}};

/// Words for the ways in which the player is unlike the mean of its parents, most marked first.
std::vector<std::string> adjectivesFor(const Game& blend) {
    constexpr float kNoticeable = 0.08F;
    const Abilities own = measureAbilities(*blend.graph);
    std::vector<Abilities> parents;
    for (const SharedGraph& source : blend.recipe->sources) {
        if (source->player() != kNoNode) {
            parents.push_back(measureAbilities(*source));
        }
    }
    std::multimap<float, std::string_view, std::greater<>> marked;
    for (const Quality& quality : kQualities) {
        float usual = 0;
        for (const Abilities& parent : parents) {
            usual += parent.*quality.ability / static_cast<float>(parents.size());
        }
        if (const float excess = usual > 0 ? own.*quality.ability / usual - 1 : 0; std::abs(excess) > kNoticeable) {
            marked.emplace(std::abs(excess), excess > 0 ? quality.more : quality.less);
        }
    }
    std::vector<std::string> words;
    for (const auto& [size, word] : marked) {
        words.push_back(std::string(word) + ' ');
    }
    words.emplace_back();
    return words;
}

/// A mechanic that can lend a word, and where it came from.
struct Lender {
    std::string first;
    std::string_view last;
    int parent = -1; ///< -1 if it is not one parent's alone
    int rank = 0;
};

/// Shooting is named after what is shot.
std::string firstWord(const GameGraph& game, const Emblem& emblem, const Mechanic& mechanic) {
    for (const Effect& effect : game.rule(mechanic.rules.front()).effects) {
        if (emblem.mechanic == "shoot" && effect.change == Change::Spawn &&
            !game.nodes[effect.other].name.contains(' ')) {
            return game.nodes[effect.other].name;
        }
    }
    return std::string(emblem.first);
}

std::vector<Lender> lendersOf(const Game& blend) {
    const Inheritance inheritance = inheritanceOf(blend);
    std::vector<Lender> lenders;
    const auto add = [&](std::span<const Mechanic> mechanics, int parent, int handicap) {
        for (const Mechanic& mechanic : mechanics) {
            if (const auto* emblem = std::ranges::find(kEmblems, mechanic.name, &Emblem::mechanic);
                emblem != kEmblems.end()) {
                lenders.push_back({firstWord(*blend.graph, *emblem, mechanic), emblem->last, parent,
                                   handicap + static_cast<int>(emblem - kEmblems.begin())});
            }
        }
    };
    add(inheritance.fresh, -1, 0);
    for (int parent = 0; parent < std::ssize(inheritance.fromParent); ++parent) {
        add(inheritance.fromParent[parent], parent, 0);
    }
    add(inheritance.common, -1, kEmblems.size() / 3);
    std::ranges::stable_sort(lenders, {}, &Lender::rank);
    return lenders;
}

} // namespace

std::vector<std::string> fittingNames(const Game& blend) {
    constexpr int kOneParentsOnly = 12;
    constexpr int kLesserAdjective = 3;
    const std::vector<Lender> lenders = lendersOf(blend);
    const std::vector<std::string> adjectives = adjectivesFor(blend);
    std::multimap<int, std::string> ranked;
    for (auto first = lenders.begin(); first != lenders.end(); ++first) {
        for (auto last = first + 1; last != lenders.end(); ++last) {
            int rank = first->rank + last->rank + (first->parent == last->parent ? kOneParentsOnly : 0);
            for (const std::string& adjective : adjectives) {
                ranked.emplace(rank, fmt::format("{}{} {}", adjective, first->first, last->last));
                rank += kLesserAdjective;
            }
        }
    }
    std::vector<std::string> names;
    names.reserve(ranked.size() + 1);
    for (auto& [rank, name] : ranked) {
        names.push_back(std::move(name));
    }
    if (names.empty()) {
        names.emplace_back("Still Life");
    }
    return names;
}

std::string coinName(const Game& blend, std::span<const std::string> taken) {
    const std::vector<std::string> names = fittingNames(blend);
    const auto free =
        std::ranges::find_if(names, [&](const std::string& n) { return !std::ranges::contains(taken, n); });
    return free == names.end() ? names.front() : *free;
}

Game withNameKeptTrue(const Game& before, const Game& edited) {
    const std::string& name = before.graph->name;
    if (!before.recipe || !edited.recipe || edited.graph->name != name ||
        !std::ranges::contains(fittingNames(before), name)) {
        return edited;
    }
    const std::vector<std::string> names = fittingNames(edited);
    return std::ranges::contains(names, name) ? edited : withName(edited, names.front());
}

} // namespace triptych::games
