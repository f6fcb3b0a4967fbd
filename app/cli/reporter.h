#pragma once

#include "core/common/job.h"
#include "core/io/json.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace triptych::cli {

/// A verb's output: results on standard output, as JSON lines or for people; all else on standard error.
class Reporter {
public:
    explicit Reporter(bool printsJson) : printsJson_(printsJson) {}

    /// One result. `text` is printed without --json, unless it is empty.
    void result(const Json& json, std::string_view text) const;
    /// A line above results for people, which JSON does without.
    void heading(std::string_view text) const;
    /// A warning or a line of progress.
    void note(std::string_view text) const;

    /// Does the work for one input. If it throws, the input is reported as refused and the verb goes on.
    void attempt(const std::filesystem::path& file, const std::function<void()>& work);
    /// Attempts the inputs on all cores. Each has a reporter of its own, whose output is printed in their order.
    using Work = std::function<void(const std::filesystem::path& file, Reporter& reporter)>;
    void attemptEach(std::span<const std::filesystem::path> files, const Work& work);
    /// The same for numbered inputs.
    void shareOut(std::size_t count, const std::function<void(std::size_t index, Reporter& reporter)>& work);
    /// `keys` say more of which input it was.
    void refuse(const std::filesystem::path& file, const std::exception& error, const Json& keys = Json::object());

    /// Shows progress on standard error.
    Job job() const;

    /// A result is not what the user required.
    void failCheck(std::string_view why);

    int exitStatus() const { return refusedAny_ ? 1 : (failedCheck_ ? 3 : 0); }

private:
    struct Line {
        std::ostream* stream;
        std::string text;
    };

    void print(Line line) const;

    std::shared_ptr<std::vector<Line>> heldBack_; // Null if lines are printed at once.
    bool printsJson_;
    bool refusedAny_ = false;
    bool failedCheck_ = false;
};

/// For the `elapsed_ms` key.
class Stopwatch {
public:
    double elapsedMs() const;

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Keeps printed figures short.
double rounded(double value, int decimals = 3);

} // namespace triptych::cli
