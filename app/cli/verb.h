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

/// Adds a verb with --json, --seed and --device; add its own options to the result. What the action throws is
/// reported as a refusal, except CLI::ValidationError, which is wrong usage.
CLI::App& addVerb(CLI::App& parent, const std::string& name, const std::string& summary, int& exitStatus,
                  Action action);

/// One of `level`, `card` and `game`.
class VerbGroup {
public:
    VerbGroup(CLI::App& program, const std::string& name, const std::string& summary, int& exitStatus);

    /// See addVerb().
    CLI::App& add(const std::string& name, const std::string& summary, Action action);

private:
    CLI::App* group_;
    int* exitStatus_;
};

CLI::Option& addDeviceOption(CLI::App& command, Device& device);

/// Fonts and image formats work while the result lives. It needs no display.
[[nodiscard]] std::shared_ptr<void> startOffscreenGraphics();

} // namespace triptych::cli
