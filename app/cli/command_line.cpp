#include "app/cli/command_line.h"

#include "app/cli/bench_verb.h"
#include "app/cli/card_verbs.h"
#include "app/cli/game_verbs.h"
#include "app/cli/level_verbs.h"
#include "app/cli/verb.h"

namespace triptych::cli {

int run(int count, char** arguments, const std::string& version, const OpenWindow& openWindow) {
    constexpr int kWrongUsage = 2;
    CLI::App program("Triptych: a design studio for levels, cards and games. Without a verb, it opens the window.",
                     "triptych");
    program.set_version_flag("--version", "Triptych " + version);
    program.require_subcommand(0, 1);
    std::vector<std::filesystem::path> files;
    program.add_option("FILE", files, "Files to open, each in its pane");
    Device device = Device::Auto;
    addDeviceOption(program, device);

    int exitStatus = 0;
    VerbGroup level(program, "level", "Rate, solve and convert platformer levels", exitStatus);
    addLevelVerbs(level);

    VerbGroup card(program, "card", "Complete, check and convert cards", exitStatus);
    addCardVerbs(card);

    VerbGroup game(program, "game", "Learn games from video and blend them", exitStatus);
    addGameVideoVerbs(game);
    addGameGraphVerbs(game);

    addBenchVerb(program, exitStatus);

    try {
        program.parse(count, arguments);
    } catch (const CLI::Error& error) {
        return program.exit(error) == 0 ? 0 : kWrongUsage;
    }
    return program.get_subcommands().empty() ? openWindow(files, device) : exitStatus;
}

} // namespace triptych::cli
