#include "core/games/explain/description.h"

#include "core/common/mapped.h"
#include "core/games/explain/inheritance.h"
#include "core/games/explain/wording.h"
#include "core/games/runtime/world.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

constexpr std::size_t kMostVerbs = 3;
constexpr std::size_t kMostHabits = 3;

/// It takes many words to say little.
bool isDetail(const Mechanic& mechanic) {
    static constexpr auto kDetails =
        std::to_array<std::string_view>({"high-jump", "knockback", "invulnerability", "score", "transform"});
    return mechanic.name.ends_with("-enemies") || std::ranges::contains(kDetails, mechanic.name);
}

/// The verbs of the mechanics that are worth telling, moves first. A detail is told only for want of anything else.
/// Running, jumping and the goal have sentences of their own.
std::vector<std::string> verbsOf(std::vector<Mechanic> mechanics, std::size_t most) {
    std::erase_if(mechanics, [](const Mechanic& m) { return m.name == "run" || m.name == "jump" || m.name == "goal"; });
    if (std::ranges::all_of(mechanics, isDetail)) {
        most = 1;
    } else {
        std::erase_if(mechanics, isDetail);
    }
    std::ranges::stable_partition(mechanics, &Mechanic::isMove);
    mechanics.resize(std::min(mechanics.size(), most));
    return mapped(mechanics, [](const Mechanic& m) { return std::string(m.verb); });
}

std::string likenesses(const Game& game, const Inheritance& inheritance, const std::string& hero) {
    std::vector<std::string> clauses;
    for (std::size_t parent = 0; parent < inheritance.fromParent.size(); ++parent) {
        if (const auto verbs = verbsOf(inheritance.fromParent[parent], kMostVerbs); !verbs.empty()) {
            clauses.push_back(inWords(verbs) + " like " + game.recipe->sources[parent]->name);
        }
    }
    if (const auto verbs = verbsOf(inheritance.common, kMostVerbs); clauses.size() < 2 && !verbs.empty()) {
        clauses.push_back(inWords(verbs) + " like its parents");
    }
    if (const auto verbs = verbsOf(inheritance.fresh, 2 * kMostVerbs); !verbs.empty()) {
        clauses.push_back(inWords(verbs) + (game.recipe ? ", as no parent does" : ""));
    }
    return clauses.empty() ? "" : fmt::format("{} {}.", hero, join(clauses, "; it "));
}

/// " (faster than any parent)", if it is clearly outside their range.
std::string beyond(float Abilities::* ability, const Abilities& own, std::span<const Abilities> parents,
                   std::string_view more, std::string_view less) {
    constexpr float kMargin = 1.05F;
    if (parents.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(mapped(parents, ability));
    if (own.*ability <= kMargin * most && kMargin * own.*ability >= least) {
        return {};
    }
    return fmt::format(" ({} than {} parent)", own.*ability > most ? more : less,
                       parents.size() == 2 ? "either" : "any");
}

std::string handling(const Game& game, const std::string& subject) {
    const Abilities own = measureAbilities(*game.graph);
    std::vector<Abilities> parents;
    if (game.recipe) {
        parents = mapped(game.recipe->sources, [](const SharedGraph& source) { return measureAbilities(*source); });
    }
    const std::string runs = own.topSpeed < 0.05F
                                 ? "cannot run"
                                 : fmt::format("runs at {:.1f} tiles a second{}", own.topSpeed,
                                               beyond(&Abilities::topSpeed, own, parents, "faster", "slower"));
    const std::string jumps = own.jumpHeight < 0.05F
                                  ? "cannot jump"
                                  : fmt::format("jumps {:.1f} tiles high{}", own.jumpHeight,
                                                beyond(&Abilities::jumpHeight, own, parents, "higher", "lower"));
    return fmt::format("{} {} and {}.", subject, runs, jumps);
}

std::string news(const Game& game) {
    std::vector<std::string> habits = changedHabits(game);
    habits.resize(std::min(habits.size(), kMostHabits));
    return habits.empty() ? "" : join(habits, "; ") + '.';
}

std::string losses(const Game& game, const Inheritance& inheritance) {
    std::vector<std::string> clauses;
    for (std::size_t parent = 0; parent < inheritance.lost.size(); ++parent) {
        std::vector<Mechanic> moves = inheritance.lost[parent];
        std::erase_if(moves, [](const Mechanic& m) { return !m.isMove; });
        if (const auto verbs = verbsOf(moves, 2); !verbs.empty()) {
            clauses.push_back(
                fmt::format("Unlike {}, it never {}.", game.recipe->sources[parent]->name, join(verbs, " or ")));
        }
    }
    return join(clauses, " ");
}

std::string quest(const GameGraph& game) {
    static constexpr std::array<std::string_view, kDirectionCount> kWays{"on the right", "on the left", "at the top",
                                                                         "at the bottom"};
    std::vector<std::string> dangers;
    for (const NodeId thing : harmfulThings(game)) {
        if (turnsUp(game, thing)) {
            dangers.push_back(game.nodes[thing].name);
        }
    }
    const std::string_view way = kWays.at(std::to_underlying(game.direction));
    return dangers.empty() ? fmt::format("Reach the goal {}; nothing that you meet hurts.", way)
                           : fmt::format("Reach the goal {}, and beware of {}.", way, inWords(dangers, 3));
}

std::string paragraphOf(const Game& game) {
    const GameGraph& graph = *game.graph;
    if (graph.player() == kNoNode) {
        return "It has no player.";
    }
    const Inheritance inheritance = inheritanceOf(game);
    const std::string& hero = graph.nodes[graph.player()].name;
    const std::string opening = likenesses(game, inheritance, hero);
    std::vector<std::string> sentences{opening, handling(game, opening.empty() ? hero : "It"),
                                       losses(game, inheritance), news(game), quest(graph)};
    std::erase(sentences, "");
    return join(sentences, " ");
}

} // namespace

std::string lineageOf(const Game& game) {
    const auto nameOf = [](const SharedGraph& source) { return source->name; };
    return game.recipe ? "A blend of " + inWords(mapped(game.recipe->sources, nameOf)) : "";
}

Description describeGame(const Game& game) {
    return {game.graph->name, lineageOf(game), paragraphOf(game), controlsOf(*game.graph)};
}

} // namespace triptych::games
