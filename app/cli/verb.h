#pragma once

#include "app/cli/reporter.h"
#include "models/common/device.h"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace triptych::cli {

/// What a running verb has to hand: the options that every verb takes, and its output.
struct Context {
    std::uint64_t seed = 0;
    Device device = Device::Auto;
    Reporter reporter{false};
};

using Action = std::function<void(Context&)>;

/// No verb writes over a file that it names or reads, unless this says that the run saves an input back in full.
using SavesBack = std::function<bool()>;
/// Whether these are one file, in one format.
bool isSameFile(const std::filesystem::path& input, const std::filesystem::path& output);

/// Adds a verb with --json, --seed and --device; add its own options to the result. What the action throws is
/// reported as a refusal, except CLI::ValidationError, which is wrong usage.
CLI::App& addVerb(CLI::App& parent, const std::string& name, const std::string& summary, int& exitStatus, Action action,
                  SavesBack savesBack = {});

/// Parses the command line by what `declare` adds, which also runs the verb. Returns the exit status.
int runProgram(const std::string& summary, int count, char** arguments,
               const std::function<void(CLI::App& program, int& exitStatus)>& declare);

/// One of `level`, `card` and `game`.
class VerbGroup {
public:
    VerbGroup(CLI::App& program, const std::string& name, const std::string& summary, int& exitStatus);

    /// See addVerb().
    CLI::App& add(const std::string& name, const std::string& summary, Action action, SavesBack savesBack = {});

private:
    CLI::App* group_;
    int* exitStatus_;
};

CLI::Option& addDeviceOption(CLI::App& command, Device& device);

/// Fonts and image formats work while the result lives. It needs no display.
[[nodiscard]] std::shared_ptr<void> startOffscreenGraphics();

} // namespace triptych::cli
