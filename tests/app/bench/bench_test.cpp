#include "app/bench/measure.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using test::runTriptych;

TEST_CASE("The benchmark measures every row with no display and no data") {
    const test::Outcome outcome = runTriptych({"bench", "--quick", "--json"});
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    std::map<std::string, Json> rows;
    for (const Json& row : outcome.lines()) {
        for (const char* key : {"work", "unit", "samples", "median", "p95", "worst", "total", "targets"}) {
            CHECK(row.contains(key));
        }
        rows[row.at("row")] = row;
    }
    for (const char* name :
         {"stroke-200", "stroke-2000",  "block-painting-200", "block-painting-2000", "block-typing", "block-searching",
          "solver",     "simulation",   "completion-1",       "completion-8",        "detection",    "detection-clip",
          "expansion",  "canvas-zoom",  "canvas-pan",         "canvas-drag",         "start",        "memory",
          "print",      "print-memory", "learning",           "learning-memory",     "proposals"}) {
        INFO(name);
        CHECK(rows.at(name).at("targets").at(0).at("met").is_boolean());
    }
    for (const char* name : {"rating-200", "rating-2000", "solver", "simulation", "completion-8", "detection",
                             "expansion", "growth-levels", "growth-cards", "growth-video", "growth-graphs-memory"}) {
        INFO(name);
        CHECK(rows.at(name).contains("ratio"));
        CHECK(rows.at(name).at("baseline").contains("median"));
    }
    CHECK(rows.at("stroke-200").at("strokes_that_painted") == 1);
    CHECK(rows.at("solver").at("solved") == 15);
    for (const char* name : {"generator-learning", "generator-new", "generator-fill"}) {
        CHECK(rows.at(name).at("targets").at(0).at("met").is_boolean());
    }
}

TEST_CASE("Rows can be picked, and a bad input costs only its own") {
    const test::Outcome outcome =
        runTriptych({"bench", "--quick", "--only", "solver,expansion", "--levels", "/absent"});
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.contains("/absent"));
    CHECK(outcome.output.contains("expansion"));
    CHECK_FALSE(outcome.output.contains("canvas"));
    CHECK(runTriptych({"bench", "--only", "nothing"}).status == 2);
}

TEST_CASE("A row's figures and verdicts follow from its samples") {
    using bench::Figure;
    bench::Row row{.baseline = {{505}}};
    for (int value = 100; value >= 1; --value) {
        row.samples.add(value);
    }
    CHECK(row.valueOf(Figure::Median) == 50.5);
    CHECK(row.valueOf(Figure::P95) == 95);
    CHECK(row.valueOf(Figure::Worst) == 100);
    CHECK(row.valueOf(Figure::Total) == 5050);
    CHECK(row.meets({Figure::P95, 95}));
    CHECK_FALSE(row.meets({Figure::Worst, 95}));
    CHECK(row.meets({Figure::Ratio, 10}));
    CHECK_FALSE(row.meets({Figure::Ratio, 11}));
}
