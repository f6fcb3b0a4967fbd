#pragma once

#include "core/io/json.h"
#include "models/common/device.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace triptych::bench {

/// Repeated measurements of one thing.
struct Samples {
    std::vector<double> values;

    void add(double value) { values.push_back(value); }
    double median() const;
    double p95() const;
    double worst() const;
    double total() const;
};

enum class Figure : std::uint8_t { Median, P95, Worst, Total, Ratio };

/// A ratio is to reach the limit, and any other figure to stay within it.
struct Target {
    Figure figure = Figure::Median;
    double limit = 0;
};

/// One line of the report.
struct Row {
    std::string name; ///< For scripts, such as "stroke-200".
    std::string work; ///< For people: what was done, and to what.
    Samples samples;
    std::string baselineWork; ///< Empty if there is no baseline.
    Samples baseline;
    std::vector<Target> targets;
    std::string unit = "ms";
    Json details = Json::object(); ///< Further keys, such as how many levels were solved.

    /// The ratio is the baseline's median over this row's.
    double valueOf(Figure figure) const;
    bool meets(const Target& target) const;
};

/// What a group of rows has to hand. Inputs that are empty stand for the bundled ones.
struct Bench {
    std::uint64_t seed = 0;
    Device device = Device::Auto;
    bool isQuick = false;
    std::filesystem::path levels;
    std::vector<std::filesystem::path> maps;
    std::filesystem::path cards;
    std::filesystem::path video;
    std::filesystem::path sprites;
    std::filesystem::path scratch; ///< A folder that goes when the run ends.
    std::function<void(const Row&)> report;

    /// How often to repeat a measurement.
    int repeats(int usually) const { return isQuick ? std::min(usually, 1) : usually; }
};

using Clock = std::chrono::steady_clock;

/// All times are on the wall clock.
double millisecondsSince(Clock::time_point start);
double millisecondsFor(const std::function<void()>& work);
Samples timeEach(int runs, const std::function<void(int run)>& work);

/// The most memory that this process has held at once.
double peakMegabytes();
/// The most that it holds during the work, beyond what it held before.
double megabytesFor(const std::function<void()>& work);

} // namespace triptych::bench
