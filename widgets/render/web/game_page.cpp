#include "core/common/mapped.h"
#include "core/games/explain/description.h"
#include "core/games/level_model/sampling.h"
#include "core/games/runtime/world.h"
#include "core/web/cartridge.h"
#include "widgets/render/web/game_look.h"
#include "widgets/render/web/pages.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::web {
namespace {

using namespace games;

/// Different levels that the solver has won, the quickest first.
std::vector<Trial> wonLevels(const GameGraph& game, LevelChoice choice, const Job& job) {
    constexpr int kSpareDraws = 4; // So many may fail in a row.
    std::vector<Trial> won;
    std::string verdict;
    for (int failures = 0; std::ssize(won) < choice.count && failures < kSpareDraws;) {
        job.progress(static_cast<double>(won.size()) / choice.count, fmt::format("sampling level {}", won.size() + 1));
        const std::optional<GameLevel> inHand = std::exchange(choice.inHand, {});
        Trial trial = inHand ? judgeLevel(game, *inHand) : sampleLevel(game, choice.seed++, job);
        if (trial.route.empty() || std::ranges::contains(won, trial.level, &Trial::level)) {
            verdict = trial.verdict;
            ++failures;
        } else {
            const Stage stage(game, trial.level);
            trial.route.resize(World(stage).replay(trial.route).size() - 1); // Its last move may outlast the win.
            won.push_back(std::move(trial));
            failures = 0;
        }
    }
    if (won.empty()) {
        throw Error(fmt::format("the solver won no level of {}, so there is nothing to play. {}", game.name, verdict));
    }
    std::ranges::stable_sort(won, {}, [](const Trial& trial) { return trial.route.size(); });
    return won;
}

} // namespace

Caption captionOf(const Game& game) {
    const Description description = describeGame(game);
    return {description.name, description.paragraph, game.graph->credit};
}

Page gamePage(const Game& game, const PageOptions& options, const LevelChoice& choice, const Job& job) {
    constexpr std::array kFinishes{"on the right", "on the left", "at the top", "at the bottom"}; // By Direction.
    const GameGraph& graph = *game.graph;
    const GameGraph drawn = asDrawn(game, options.usesOwnArt);
    Gallery gallery;
    std::vector<PageLevel> levels;
    for (const Trial& trial : wonLevels(graph, choice, job)) {
        levels.push_back({.name = fmt::format("Level {}", levels.size() + 1),
                          .aim = fmt::format("Reach the finish, {}", kFinishes.at(std::to_underlying(graph.direction))),
                          .cartridge = packCartridge(RuledLevel{graph, trial.level}),
                          .route = trial.route,
                          .controls = pageControlsOf(graph),
                          .look = lookOf(drawn, trial.level, gallery, job)});
    }
    Page page{pageHtml(options.caption, levels, gallery.atlas()), mapped(levels, &PageLevel::name)};
    if (std::ssize(levels) < choice.count) {
        page.notes.push_back(
            fmt::format("The solver won only {} of the {} levels that were asked for.", levels.size(), choice.count));
    }
    return page;
}

} // namespace triptych::web
