#include "core/common/system.h"

#include <cstdlib>

#ifdef _WIN32

#include <windows.h>
// This one needs the other first.
#include <psapi.h>

namespace triptych::os {

std::filesystem::path ownBinary() {
    static const wchar_t anchor = 0;
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, &anchor,
                       &module);
    std::wstring name(UNICODE_STRING_MAX_CHARS, 0);
    name.resize(GetModuleFileNameW(module, name.data(), UNICODE_STRING_MAX_CHARS));
    return name;
}

std::error_code becomeProgram(const std::filesystem::path& program, char** /*arguments*/) {
    // Windows has no exec, and passes one line instead of arguments. So the line goes on as it came.
    std::wstring line = GetCommandLineW();
    STARTUPINFOW startup{};
    GetStartupInfoW(&startup);
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child)) {
        return {static_cast<int>(GetLastError()), std::system_category()};
    }
    SetConsoleCtrlHandler(nullptr, TRUE); // Ctrl+C is for the child.
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    std::exit(static_cast<int>(status));
}

void setDefaultVariable(const char* name, const char* value) {
    if (std::getenv(name) == nullptr) {
        _putenv_s(name, value);
    }
}

void prepareTerminal() {
    SetConsoleOutputCP(CP_UTF8);
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

bool hasDesktop() {
    return true;
}

void lowerThreadPriority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void keepFreedMemory() {}
void releaseFreedMemory() {}

std::size_t peakBytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

void resetPeakBytes() {}

} // namespace triptych::os

#else

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>

namespace triptych::os {

std::error_code becomeProgram(const std::filesystem::path& program, char** arguments) {
    execv(program.c_str(), arguments);
    return {errno, std::generic_category()};
}

void setDefaultVariable(const char* name, const char* value) {
    setenv(name, value, 0);
}

void prepareTerminal() {}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace triptych::os

#ifdef __APPLE__

#include <pthread/qos.h>

namespace triptych::os {

std::filesystem::path ownBinary() {
    static const char anchor = 0;
    Dl_info symbol{};
    dladdr(&anchor, &symbol);
    return std::filesystem::canonical(symbol.dli_fname);
}

bool hasDesktop() {
    return true;
}

void lowerThreadPriority() {
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INITIATED, 0); // The window's thread is one class above.
}

void keepFreedMemory() {}
void releaseFreedMemory() {}

std::size_t peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

void resetPeakBytes() {}

} // namespace triptych::os

#else

#include <link.h>
#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace triptych::os {

std::filesystem::path ownBinary() {
    static const char anchor = 0;
    Dl_info symbol{};
    void* module = nullptr;
    dladdr1(&anchor, &symbol, &module, RTLD_DL_LINKMAP);
    const char* library = module == nullptr ? "" : static_cast<const link_map*>(module)->l_name;
    return std::filesystem::canonical(*library == '\0' ? "/proc/self/exe" : library);
}

bool hasDesktop() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
}

void lowerThreadPriority() {
    // A batch thread does not take the core of the thread that wakes it. If either call fails, nothing is lost.
    constexpr int kNiceness = 5;
    const sched_param parameters{};
    sched_setscheduler(0, SCHED_BATCH, &parameters);
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
}

void keepFreedMemory() {
    constexpr int kGibibyte = 1 << 30;
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, kGibibyte);
}

void releaseFreedMemory() {
    malloc_trim(0);
}

std::size_t peakBytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    std::size_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

void resetPeakBytes() {
    malloc_trim(0); // Or freed memory would be used again unseen.
    std::ofstream("/proc/self/clear_refs") << '5';
}

} // namespace triptych::os

#endif
#endif
