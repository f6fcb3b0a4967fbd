#include "app/bench/measure.h"

#include "core/common/system.h"

#include <algorithm>
#include <cmath>

namespace triptych::bench {
namespace {

std::vector<double> sorted(std::vector<double> values) {
    std::ranges::sort(values);
    return values;
}

} // namespace

double Samples::median() const {
    const std::vector<double> order = sorted(values);
    return (order.at((order.size() - 1) / 2) + order.at(order.size() / 2)) / 2;
}

double Samples::p95() const {
    return sorted(values).at((values.size() * 95 - 1) / 100);
}

double Samples::worst() const {
    return sorted(values).at(values.size() - 1);
}

double Samples::total() const {
    return std::ranges::fold_left(values, 0.0, std::plus());
}

double Row::valueOf(Figure figure) const {
    switch (figure) {
    case Figure::Median:
        return samples.median();
    case Figure::P95:
        return samples.p95();
    case Figure::Worst:
        return samples.worst();
    case Figure::Total:
        return samples.total();
    case Figure::Ratio:
        break;
    }
    return baseline.median() / samples.median();
}

bool Row::meets(const Target& target) const {
    const double value = valueOf(target.figure);
    return target.figure == Figure::Ratio ? value >= target.limit : value <= target.limit;
}

double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double millisecondsFor(const std::function<void()>& work) {
    const Clock::time_point start = Clock::now();
    work();
    return millisecondsSince(start);
}

Samples timeEach(int runs, const std::function<void(int run)>& work) {
    Samples times;
    for (int run = 0; run < runs; ++run) {
        times.add(millisecondsFor([&] { work(run); }));
    }
    return times;
}

double peakMegabytes() {
    return static_cast<double>(os::peakBytes()) / 1e6;
}

double megabytesFor(const std::function<void()>& work) {
    os::resetPeakBytes();
    const double before = peakMegabytes();
    work();
    return peakMegabytes() - before;
}

} // namespace triptych::bench
