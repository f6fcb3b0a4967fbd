#include "core/common/mapped.h"
#include "core/common/views.h"
#include "core/io/text.h"
#include "core/levels/games/learned_game.h"
#include "core/levels/map/roles.h"
#include "core/levels/solver/solver.h"
#include "core/web/cartridge.h"
#include "widgets/render/web/game_look.h"
#include "widgets/render/web/map_look.h"
#include "widgets/render/web/pages.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::web {
namespace {

using namespace levels;

std::vector<Control> controlsOf(const Level& level, Buttons used) {
    const auto can = [&](Movement::Moves move) { return level.movement.can(move); };
    const auto has = [&](const auto& test) {
        return std::ranges::any_of(level.tiles.values(), [&](Tile tile) { return test(level.game->kind(tile)); });
    };
    const bool swims = has([](const Kind& kind) { return kind.has(Liquid); });
    const bool climbs = can(Movement::Climb) && has([](const Kind& kind) { return kind.has(Climbable); });
    const bool shoots = level.game->shot && has([](const Kind& kind) { return holdsPowerUp(kind.role); });
    std::vector<std::string> jumps;
    for (const auto& [move, words] :
         {std::pair(Movement::DoubleJump, "again in the air"), {Movement::WallJump, "off walls too"}}) {
        if (can(move)) {
            jumps.emplace_back(words);
        }
    }
    std::vector<Control> controls{{Button::Right, "Move"},
                                  {Button::Jump, "Jump", join(jumps, ", ")},
                                  {Button::Up, climbs ? "Climb" : "Swim", climbs && swims ? "or swim" : ""},
                                  {Button::Run, "Run", shoots ? "or throw fire, once you have it" : ""},
                                  {Button::Action, "Dash"}};
    if (can(Movement::DropThrough)) {
        controls.push_back({Button::Down, "Drop", "through a platform"});
    }
    std::erase_if(controls, [&](const Control& control) { return !holds(used, control.button); });
    return controls;
}

std::string aimOf(const Level& level, const play::Arena& arena) {
    const play::Errands errands = arena.begin()->errands();
    const std::string way = level.game->engine || errands.keys.empty() ? "Reach" : "Keys open doors. Reach";
    return errands.musts.empty() ? way + " the flag" : "Collect everything, then reach the flag";
}

/// A learned game brings its own figures. The things that it lacks keep those of the standard roles.
void recast(Look& look, const Definition& definition, const CastLevel& cast, bool usesOwnArt, Gallery& gallery) {
    const games::GameGraph drawn = asDrawn(cast.original, usesOwnArt);
    std::vector<Figure> figures;
    figures.reserve(cast.game.nodes.size());
    for (games::NodeId node = 0; node < cast.game.nodeCount(); ++node) {
        figures.push_back(node < drawn.nodeCount() ? figureOf(drawn, node, gallery)
                                                   : look.things[std::to_underlying(definition.engine->kindOf(node))]);
    }
    look.hero = {figures[drawn.player()]};
    look.heroHeight = 0;
    look.things = std::move(figures);
}

PageLevel pageLevelOf(const NamedMap& named, const Level& level, const Ends& ends, bool usesOwnArt, Gallery& gallery,
                      const Job& job) {
    std::optional<CastLevel> cast = level.game->engine ? std::optional(castLevel(level, ends)) : std::nullopt;
    PageLevel result{.name = named.name,
                     .cartridge = cast ? packCartridge(RuledLevel{cast->game, cast->level, ends})
                                       : packCartridge(TunedLevel{level, ends})};
    const std::unique_ptr<play::Arena> arena = loadCartridge(result.cartridge);
    result.aim = aimOf(level, *arena);
    result.controls = cast ? pageControlsOf(cast->game) : controlsOf(level, arena->buttons());
    result.look = lookOf(named.map, level, *arena->begin(), usesOwnArt, gallery, job);
    if (cast) {
        recast(result.look, *level.game, *cast, usesOwnArt, gallery);
    }
    return result;
}

} // namespace

Page levelPage(std::span<const NamedMap> maps, const PageOptions& options, const Job& job) {
    Page page;
    Gallery gallery;
    std::vector<PageLevel> levels;
    for (const auto& [index, named] : enumerated(maps)) {
        job.progress(static_cast<double>(index) / static_cast<double>(maps.size()), named.name);
        const Level level = flatten(named.map);
        const auto ends = findEnds(level);
        if (!ends) {
            if (maps.size() == 1) {
                throw Error(ends.error());
            }
            page.notes.push_back(fmt::format("{} is left out. {}", named.name, ends.error()));
            continue;
        }
        levels.push_back(pageLevelOf(named, level, *ends, options.usesOwnArt, gallery, job));
        Solution solution = solve(level, Thoroughness::Full, job);
        if (solution.beatable == Beatable::Yes) {
            levels.back().route = std::move(solution.inputs);
        } else {
            page.notes.push_back(fmt::format("The solver did not win {}. {}", named.name, solution.reason));
        }
        for (const std::string& caveat : solution.caveats) {
            if (!std::ranges::contains(page.notes, caveat)) {
                page.notes.push_back(caveat);
            }
        }
    }
    if (levels.empty()) {
        throw Error(maps.empty() ? "there is no level to play" : "no level can be played. " + page.notes.front());
    }
    page.html = pageHtml(options.caption, levels, gallery.atlas());
    page.levels = mapped(levels, &PageLevel::name);
    return page;
}

} // namespace triptych::web
