#pragma once

#include <functional>
#include <string>
#include <vector>

namespace triptych::levels {

/// One row of a report: what was measured, and its figures by name.
struct Finding {
    std::string section;
    std::string subject;
    std::vector<std::pair<std::string, double>> figures;
};

/// Takes findings as they come, so that a long evaluation shows its results early.
using Report = std::function<void(const Finding&)>;

} // namespace triptych::levels
