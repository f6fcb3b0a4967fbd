#include "app/cli/reporter.h"

#include "core/common/system.h"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <iostream>
#include <mutex>
#include <thread>

namespace triptych::cli {
namespace {

/// On a terminal, progress redraws one line, which must go before anything else is printed.
void eraseProgress() {
    if (os::errorsGoToTerminal()) {
        std::cerr << "\r\033[K";
    }
}

} // namespace

void Reporter::result(const Json& json, std::string_view text) const {
    if (printsJson_ || !text.empty()) {
        print({&std::cout, printsJson_ ? dumpJson(json) : std::string(text)});
    }
}

void Reporter::heading(std::string_view text) const {
    if (!printsJson_) {
        result({}, text);
    }
}

void Reporter::note(std::string_view text) const {
    print({&std::cerr, std::string(text)});
}

void Reporter::print(Line line) const {
    if (heldBack_) {
        heldBack_->push_back(std::move(line));
        return;
    }
    eraseProgress();
    *line.stream << line.text << '\n' << std::flush;
}

void Reporter::attempt(const std::filesystem::path& file, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        refuse(file, error);
    }
}

void Reporter::attemptEach(std::span<const std::filesystem::path> files, const Work& work) {
    shareOut(files.size(),
             [&](std::size_t index, Reporter& own) { own.attempt(files[index], [&] { work(files[index], own); }); });
}

void Reporter::shareOut(std::size_t count, const std::function<void(std::size_t, Reporter&)>& work) {
    if (count == 1) {
        work(0, *this);
        return;
    }
    std::vector<std::promise<Reporter>> outcomes(count);
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            Reporter own(printsJson_);
            own.heldBack_ = std::make_shared<std::vector<Line>>();
            own.attempt({}, [&] { work(index, own); });
            outcomes[index].set_value(std::move(own));
        }
    };
    constexpr unsigned kMostThreads = 8; // Each may hold a large level.
    std::vector<std::jthread> threads(std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads));
    std::ranges::generate(threads, [&] { return std::jthread(serve); });
    for (std::promise<Reporter>& outcome : outcomes) {
        const Reporter own = outcome.get_future().get();
        refusedAny_ = refusedAny_ || own.refusedAny_;
        for (Line& line : std::exchange(*own.heldBack_, {})) {
            print(std::move(line));
        }
    }
}

void Reporter::refuse(const std::filesystem::path& file, const std::exception& error, const Json& keys) {
    refusedAny_ = true;
    const auto* placed = dynamic_cast<const Error*>(&error);
    const std::filesystem::path named = placed != nullptr ? placed->place().file : std::filesystem::path();
    const std::string message = named.empty() ? describe({file}, error.what()) : error.what();
    note("error: " + message);
    Json json{{"file", (file.empty() ? named : file).string()}, {"error", message}};
    json.update(keys);
    result(json, {});
}

void Reporter::failCheck(std::string_view why) {
    failedCheck_ = true;
    note(fmt::format("failed: {}", why));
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
            pace->next = Clock::now() + std::chrono::milliseconds(os::errorsGoToTerminal() ? 100 : 15'000);
            eraseProgress();
            std::cerr << fmt::format("{:3.0f}%  {}{}", 100 * fraction, step, os::errorsGoToTerminal() ? "" : "\n");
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
