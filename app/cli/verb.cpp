#include "app/cli/verb.h"

#include "widgets/common/offscreen.h"

#include <QGuiApplication>

#include <array>

namespace triptych::cli {

VerbGroup::VerbGroup(CLI::App& program, const std::string& name, const std::string& summary, int& exitStatus)
    : group_(program.add_subcommand(name, summary)->require_subcommand(1)), exitStatus_(&exitStatus) {}

CLI::App& VerbGroup::add(const std::string& name, const std::string& summary, Action action) {
    return addVerb(*group_, name, summary, *exitStatus_, std::move(action));
}

CLI::App& addVerb(CLI::App& parent, const std::string& name, const std::string& summary, int& exitStatus,
                  Action action) {
    const auto context = std::make_shared<Context>();
    CLI::App& verb = *parent.add_subcommand(name, summary);
    const std::string common = "Options of every verb";
    verb.add_flag_callback(
            "--json", [context] { context->reporter = Reporter(true); }, "Print one JSON object a line")
        ->group(common);
    verb.add_option("--seed", context->seed, "The same seed gives the same result (default 0)")->group(common);
    addDeviceOption(verb, context->device).group(common);
    verb.callback([context, action = std::move(action), &exitStatus] {
        try {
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
