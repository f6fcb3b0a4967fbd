#include "core/io/input_guard.h"

#include <triptych/error.h>

#include <mutex>
#include <optional>
#include <set>

namespace triptych {
namespace {

std::mutex mutex;
std::optional<std::set<std::filesystem::path>> inputs;
std::set<std::filesystem::path> outputs;

} // namespace

InputGuard::InputGuard() {
    const std::scoped_lock lock(mutex);
    inputs.emplace();
}

InputGuard::~InputGuard() {
    const std::scoped_lock lock(mutex);
    inputs.reset();
    outputs.clear();
}

void InputGuard::noteInput(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex);
    std::error_code absent;
    // A level's settings and a training's checkpoint are read in order to be brought up to date.
    if (inputs && !outputs.contains(file) && file.extension() != ".triptych" && file.extension() != ".checkpoint" &&
        is_regular_file(file, absent)) {
        inputs->insert(file);
    }
}

void InputGuard::claimOutput(const std::filesystem::path& output) {
    refuseIfInput(output);
    const std::scoped_lock lock(mutex);
    if (inputs) {
        outputs.insert(output);
    }
}

void InputGuard::refuseIfInput(const std::filesystem::path& output) {
    const std::scoped_lock lock(mutex);
    std::error_code absent;
    // Writing makes missing folders, after which "new/../a.txt" is "a.txt".
    const auto target = inputs ? weakly_canonical(absolute(output, absent), absent) : std::filesystem::path();
    if (!exists(target, absent)) {
        return;
    }
    for (const std::filesystem::path& input : *inputs) {
        if (equivalent(input, target, absent)) {
            throw Error({output}, "this would overwrite the input " + input.string() + ". Choose another name");
        }
    }
}

} // namespace triptych
