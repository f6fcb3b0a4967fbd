#pragma once

#include <cstddef>
#include <filesystem>
#include <system_error>

/// What each system does in its own way, and neither Qt nor the standard library covers.
namespace triptych::os {

/// The file that holds this code: the program, or the library that another program has loaded.
std::filesystem::path ownBinary();

/// Hands this process's work, terminal and exit status to another program. Returns only if that cannot start, with
/// the reason. `arguments` are those of main().
std::error_code becomeProgram(const std::filesystem::path& program, char** arguments);

/// Sets a variable of the environment, unless the user has.
void setDefaultVariable(const char* name, const char* value);

/// Makes the terminal take UTF-8 and escape codes.
void prepareTerminal();
bool errorsGoToTerminal();

/// Whether there is somewhere to open a window.
bool hasDesktop();

/// Lets other threads go before this one.
void lowerThreadPriority();

/// Asks the allocator not to hand freed memory back to the system. Only glibc's takes the hint.
void keepFreedMemory();
/// Hands it back now. Left to itself, glibc's keeps as much for each thread as that has ever needed.
void releaseFreedMemory();

/// The most memory that this process has held at once.
std::size_t peakBytes();
/// Counts that from now on. Only Linux can; elsewhere the old peak stands.
void resetPeakBytes();

} // namespace triptych::os
