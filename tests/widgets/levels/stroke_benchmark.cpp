#include "core/io/resources.h"
#include "core/levels/rating/statistics.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/panels/gauge.h"

#include <catch2/generators/catch_generators.hpp>

#include <ctime>
#include <format>
#include <iostream>

using namespace triptych;
using namespace triptych::levels;

namespace {

double cpuMilliseconds(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
}

std::string summaryOf(std::vector<double> times) {
    std::ranges::sort(times);
    return std::format("median {:.1f} ms, 95th percentile {:.1f} ms", medianOf(times), times[times.size() * 95 / 100]);
}

} // namespace

// Hidden, as it only measures: build/release/test_level_widgets "[benchmark]"
TEST_CASE_METHOD(Studio, "The work of a stroke, until its ratings are on screen", "[.benchmark]") {
    const int columns = GENERATE(200, 2000);
    const TileGrid meadow = test::levelIn(resourcePath("examples/levels/meadow.txt")).tiles;
    Level level = test::flatLevel(columns);
    Area{4, 0, columns - 8, 16}.forEach([&](Cell cell) { level.tiles[cell] = meadow[{4 + (cell.x % 94), cell.y}]; });
    pane.openLevel(level, "Long");
    choose(Tile::Coin);
    settled();
    std::vector<double> window;
    std::vector<double> allThreads;
    for (int stroke = 0; stroke < 100; ++stroke) {
        const double windowStart = cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID);
        const double processStart = cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID);
        click({5 + (stroke % 25), 1 + (stroke / 25)});
        QApplication::processEvents();
        window.push_back(cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID) - windowStart);
        while (!pane.analysis().rating) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QApplication::processEvents();
        allThreads.push_back(cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - processStart);
        settled();
    }
    std::cout << std::format("{} columns: the window's thread is held for a {}; all threads together work for a {}\n",
                             columns, summaryOf(window), summaryOf(allThreads));
}
