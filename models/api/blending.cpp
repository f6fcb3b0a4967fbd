#include "core/common/mapped.h"
#include "core/exchange/exchange.h"
#include "core/games/expansion/edits.h"
#include "core/games/expansion/expand.h"
#include "core/games/explain/description.h"
#include "core/games/explain/naming.h"
#include "core/games/level_model/sampling.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/games/learned_game.h"
#include "models/api/access.h"
#include <triptych/games.h>

namespace triptych {

using detail::Access;

namespace {

games::Game originalOf(const Game& game) {
    if (!game.isLearned()) {
        throw Error(game.name() + " is a game definition, and this needs a learned game or a blend");
    }
    return levels::castLevel({.game = Access::definitionOf(game)}, {}).original;
}

Level levelOf(const games::Game& game, const games::Trial& trial, std::string source) {
    if (trial.level.columns == 0) {
        throw Error(trial.verdict);
    }
    return Access::levelOf(levels::mapFromLevel(games::toEditorLevel(game, trial.level, std::move(source))));
}

float weightOf(std::string_view quality, double weight) {
    detail::requireWithin(quality, weight, 0, 1);
    return static_cast<float>(weight);
}

} // namespace

Level sampleLevel(const Game& learned, std::uint64_t seed, const Monitor& monitor) {
    const games::Game game = originalOf(learned);
    const games::Trial trial =
        detail::monitored(monitor, [&](const Job& job) { return games::sampleLevel(*game.graph, seed, job); });
    return levelOf(game, trial, Access::definitionOf(learned)->source);
}

std::string descriptionOf(const Game& learned) {
    return games::describeGame(originalOf(learned)).paragraph;
}

void saveGame(const Game& learned, const std::filesystem::path& file) {
    games::saveGame(file, originalOf(learned));
}

BlendResult blend(const std::vector<Game>& learned, const BlendOptions& options, const Monitor& monitor) {
    const games::ExpansionRequest request{
        .sources = mapped(learned, [](const Game& game) { return originalOf(game).graph; }),
        .taste = {weightOf("novelty", options.novelty), weightOf("surprise", options.surprise),
                  weightOf("playability", options.playability)},
        .seed = options.seed};
    const games::Expansion found =
        detail::monitored(monitor, [&](const Job& job) { return games::expand(request, job); });
    const games::Game unnamed = games::Game::from(found.path.back().blend);
    const Level level = levelOf(games::withName(unnamed, games::coinName(unnamed)), found.trial, {});
    return {.game = level.game(),
            .level = level,
            .playable = found.trial.playable,
            .verdict = found.trial.verdict,
            .novelty = found.appraisal.novelty,
            .surprise = found.appraisal.surprise,
            .value = found.appraisal.value};
}

} // namespace triptych
