#pragma once

#include "core/io/json.h"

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

/// Runs the built program with no display, as a user's script would.
Outcome runTriptych(const std::vector<std::string>& arguments);

} // namespace triptych::test
