#include "app/cli/command_line.h"

#include "app/cli/card_verbs.h"
#include "app/cli/game_verbs.h"
#include "app/cli/level_verbs.h"
#include "app/cli/verb.h"
#include "core/common/system.h"

namespace triptych::cli {
namespace {

/// Adds a verb that another program carries out, so that the studio builds and starts without it.
void addVerbOf(const std::string& name, CLI::App& parent, const std::string& verb, const std::string& summary,
               char** arguments) {
    parent.add_subcommand(verb, summary)->preparse_callback([=](std::size_t) {
        const auto own = os::ownBinary();
        const auto program = (own.parent_path() / name).replace_extension(own.extension());
        throw Error({program}, "cannot be started: " + os::becomeProgram(program, arguments).message() +
                                   ". In a checkout, `./run build " + name + "` makes it");
    });
}

} // namespace

int run(int count, char** arguments, const std::string& version, const OpenWindow& openWindow) {
    std::vector<std::filesystem::path> files;
    Device device = Device::Auto;
    const auto declare = [&](CLI::App& program, int& exitStatus) {
        program.set_version_flag("--version", "Triptych " + version);
        program.require_subcommand(0, 1);
        program.add_option("FILE", files, "Files to open, each in its pane");
        addDeviceOption(program, device);
        program.callback(
            [&] { exitStatus = program.get_subcommands().empty() ? openWindow(files, device) : exitStatus; });

        VerbGroup level(program, "level", "Rate, solve and convert platformer levels", exitStatus);
        addLevelVerbs(level);

        VerbGroup card(program, "card", "Complete, check and convert cards", exitStatus);
        addCardVerbs(card);

        VerbGroup game(program, "game", "Learn games from video and blend them", exitStatus);
        addGameVideoVerbs(game);
        addGameGraphVerbs(game);
        addGameReportVerb(game);

        for (const auto& [group, verb, summary] : std::initializer_list<std::array<const char*, 3>>{
                 {"level", "evaluate", "Score the models, the paper's and some baselines on rated levels"},
                 {"level", "evaluate-generator", "Score the level generator beside other methods"},
                 {"level", "filters", "Draw the patches that most excite each filter of the rating model"},
                 {"card", "train", "Train a model that completes cards"},
                 {"card", "train-flavor", "Train a model that writes flavour text, and score it"},
                 {"card", "train-judge", "Teach a card model to judge strength, balance, colours and names"},
                 {"card", "train-words", "Learn what names, flavour text and briefs say about a card"},
                 {"card", "evaluate", "Score a model on the cards that its training held out"}}) {
            addVerbOf("triptych-lab", *program.get_subcommand(group), verb, summary, arguments);
        }
        addVerbOf("triptych-bench", program, "bench", "Time the studio's work beside its baselines and targets",
                  arguments);
    };
    return runProgram("Triptych: a design studio for levels, cards and games. Without a verb, it opens the window.",
                      count, arguments, declare);
}

} // namespace triptych::cli
