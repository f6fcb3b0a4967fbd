#pragma once

#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace triptych::test {

/// The first result of a verb.
inline Json resultOf(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Outcome outcome = runTriptych(arguments);
    INFO(outcome.errors);
    REQUIRE_FALSE(outcome.lines().empty());
    return outcome.lines().front();
}

/// The command line rounds to three places.
inline auto roundsTo(const Json& number) {
    return Catch::Matchers::WithinAbs(number.get<double>(), 0.00051);
}

inline auto says(const std::string& words) {
    return Catch::Matchers::MessageMatches(Catch::Matchers::ContainsSubstring(words));
}

} // namespace triptych::test
