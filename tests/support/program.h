#pragma once

#include "core/io/json.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace triptych::test {

struct Outcome {
    int status = -1;
    std::string output;
    std::string errors;

    /// Standard output, parsed as one JSON object a line.
    std::vector<Json> lines() const;
};

struct Circumstances {
    std::map<std::string, std::string> variables;
    /// A cap on the program's data, except in sanitized builds, which reserve terabytes.
    std::optional<std::uint64_t> memoryBytes;
};

/// Runs the built program with no display, as a user's script would.
Outcome runTriptych(const std::vector<std::string>& arguments, const Circumstances& circumstances = {});

} // namespace triptych::test
