#include "app/cli/game_verbs.h"
#include "app/cli/verb.h"
#include "widgets/render/games/game_report.h"

#include <fmt/format.h>

namespace triptych::cli {

void addGameReportVerb(VerbGroup& group) {
    struct Options {
        std::filesystem::path game;
        std::filesystem::path output;
    };
    const auto options = std::make_shared<Options>();
    const auto report = [options](const Context& context) {
        games::SavedGame saved = games::loadWithSession(games::findGame(options->game));
        if (!saved.session.level) {
            saved.session.levelSeed = context.seed;
        }
        const auto graphics = startOffscreenGraphics();
        const games::Trial trial = games::writeReport(saved, options->output, context.reporter.job());
        const std::string& name = saved.game.graph->name;
        context.reporter.result({{"file", options->output.string()}, {"name", name}, {"playable", trial.playable}},
                                fmt::format("{}: a report on {}", options->output.string(), name));
    };
    CLI::App& verb =
        group.add("report", "Write a game's description, figures, rules and sources as one file to hand in",
                  [options, report](Context& c) { c.reporter.attempt(options->game, [&] { report(c); }); });
    verb.add_option("GAME", options->game, "A .game file, or the name of a bundled game")->required();
    verb.add_option("-o,--output", options->output, "The .html or .pdf to write")->required();
}

} // namespace triptych::cli
