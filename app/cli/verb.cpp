#include "app/cli/verb.h"

#include "core/common/system.h"
#include "core/games/learning/vision/button_log.h"
#include "core/io/files.h"
#include "core/io/input_guard.h"
#include "widgets/common/offscreen.h"

#include <QGuiApplication>

#include <array>
#include <iostream>

namespace triptych::cli {
namespace {

struct OutOfMemory : std::bad_alloc {
    const char* what() const noexcept override { return "there is not enough memory for this"; }
};

/// Refuses the output before the work begins, if the command line also names it as an input.
void guardNamedFiles(const CLI::App& verb) {
    std::vector<std::string> outputs;
    for (const CLI::Option* option : verb.get_options()) {
        const std::string name = option->get_name();
        if (name == "OUT" || name == "--output" || name == "--trace" || name == "--track" || name == "--replay" ||
            (name == "--level" && verb.get_name() == "check")) {
            outputs.append_range(option->results());
            continue;
        }
        for (const std::string& input : option->results()) {
            InputGuard::noteInput(input);
            if (name == "VIDEO") {
                InputGuard::noteInput(games::buttonLogPath(input));
            }
        }
    }
    std::ranges::for_each(outputs, InputGuard::refuseIfInput);
}

} // namespace

bool isSameFile(const std::filesystem::path& input, const std::filesystem::path& output) {
    std::error_code absent;
    return equivalent(input, output, absent) && suffixOf(input) == suffixOf(output);
}

int runProgram(const std::string& summary, int count, char** arguments,
               const std::function<void(CLI::App&, int&)>& declare) {
    constexpr int kWrongUsage = 2;
    std::set_new_handler([] { throw OutOfMemory(); }); // Every error's words reach the user.
    os::prepareTerminal();
    CLI::App program(summary, "triptych");
    int exitStatus = 0;
    try {
        declare(program, exitStatus);
        program.parse(count, arguments);
        return exitStatus;
    } catch (const CLI::Error& error) {
        return program.exit(error) == 0 ? 0 : kWrongUsage;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}

VerbGroup::VerbGroup(CLI::App& program, const std::string& name, const std::string& summary, int& exitStatus)
    : group_(program.add_subcommand(name, summary)->require_subcommand(1)), exitStatus_(&exitStatus) {}

CLI::App& VerbGroup::add(const std::string& name, const std::string& summary, Action action, SavesBack savesBack) {
    return addVerb(*group_, name, summary, *exitStatus_, std::move(action), std::move(savesBack));
}

CLI::App& addVerb(CLI::App& parent, const std::string& name, const std::string& summary, int& exitStatus, Action action,
                  SavesBack savesBack) {
    const auto context = std::make_shared<Context>();
    CLI::App& verb = *parent.add_subcommand(name, summary);
    const std::string common = "Options of every verb";
    verb.add_flag_callback(
            "--json", [context] { context->reporter = Reporter(true); }, "Print one JSON object a line")
        ->group(common);
    verb.add_option("--seed", context->seed, "The same seed gives the same result (default 0)")->group(common);
    addDeviceOption(verb, context->device).group(common);
    verb.callback([context, action = std::move(action), savesBack = std::move(savesBack), &verb, &exitStatus] {
        try {
            std::optional<InputGuard> guard;
            if (!savesBack || !savesBack()) {
                guard.emplace();
                guardNamedFiles(verb);
            }
            action(*context);
        } catch (const CLI::Error&) {
            throw;
        } catch (const std::exception& error) {
            context->reporter.refuse({}, error);
        }
        exitStatus = context->reporter.exitStatus();
    });
    return verb;
}

CLI::Option& addDeviceOption(CLI::App& command, Device& device) {
    const auto choose = [&device](const std::string& name) {
        device = name == "cpu" ? Device::Cpu : (name == "cuda" ? Device::Cuda : Device::Auto);
    };
    return *command.add_option_function<std::string>("--device", choose, "Where networks run (default auto)")
                ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
}

std::shared_ptr<void> startOffscreenGraphics() {
    struct Graphics {
        int count = 1;
        std::string name = "triptych";
        std::array<char*, 2> arguments{name.data(), nullptr};
        QGuiApplication application{count, arguments.data()};
    };
    useOffscreenPlatform();
    return std::make_shared<Graphics>();
}

} // namespace triptych::cli
