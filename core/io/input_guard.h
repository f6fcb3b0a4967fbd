#pragma once

#include <filesystem>

namespace triptych {

/// While one lives, no file that the program has read can be written over, under any name.
class InputGuard {
public:
    InputGuard();
    ~InputGuard();
    InputGuard(const InputGuard&) = delete;
    InputGuard& operator=(const InputGuard&) = delete;

    /// Whatever reads or writes a file calls these. Without a guard they do nothing.
    static void noteInput(const std::filesystem::path& file);
    /// Throws Error.
    static void refuseIfInput(const std::filesystem::path& output);
    /// The same, for a writer that will now read the old bytes. That does not make them an input.
    static void claimOutput(const std::filesystem::path& output);
};

} // namespace triptych
