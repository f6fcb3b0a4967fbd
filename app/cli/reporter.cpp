#include "app/cli/reporter.h"

#include <unistd.h>

#include <cmath>
#include <format>
#include <iostream>
#include <mutex>

namespace triptych::cli {
namespace {

bool showsOnTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

/// On a terminal, progress redraws one line, which must go before anything else is printed.
void eraseProgress() {
    if (showsOnTerminal()) {
        std::cerr << "\r\033[K";
    }
}

} // namespace

void Reporter::result(const Json& json, std::string_view text) const {
    if (printsJson_ || !text.empty()) {
        eraseProgress();
        std::cout << (printsJson_ ? dumpJson(json) : std::string(text)) << '\n' << std::flush;
    }
}

void Reporter::heading(std::string_view text) const {
    if (!printsJson_) {
        result({}, text);
    }
}

void Reporter::note(std::string_view text) const {
    eraseProgress();
    std::cerr << text << '\n';
}

void Reporter::attempt(const std::filesystem::path& file, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        refuse(file, error);
    }
}

void Reporter::refuse(const std::filesystem::path& file, const std::exception& error) {
    refusedAny_ = true;
    const auto* placed = dynamic_cast<const Error*>(&error);
    const std::filesystem::path named = placed != nullptr ? placed->place().file : std::filesystem::path();
    const std::string message = named.empty() ? describe({file}, error.what()) : error.what();
    note("error: " + message);
    result({{"file", (file.empty() ? named : file).string()}, {"error", message}}, {});
}

Job Reporter::job() const {
    using Clock = std::chrono::steady_clock;
    struct Pace {
        std::mutex mutex;
        Clock::time_point next = Clock::now() + std::chrono::milliseconds(500);
    };
    return Job({}, [pace = std::make_shared<Pace>()](double fraction, std::string_view step) {
        const std::scoped_lock lock(pace->mutex);
        if (Clock::now() >= pace->next) {
            pace->next = Clock::now() + std::chrono::milliseconds(showsOnTerminal() ? 100 : 15'000);
            eraseProgress();
            std::cerr << std::format("{:3.0f}%  {}{}", 100 * fraction, step, showsOnTerminal() ? "" : "\n");
        }
    });
}

double Stopwatch::elapsedMs() const {
    return rounded(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count());
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale;
}

} // namespace triptych::cli
