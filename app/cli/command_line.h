#pragma once

#include "models/common/device.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace triptych::cli {

using OpenWindow = std::function<int(const std::vector<std::filesystem::path>& files, Device device)>;

/// Runs the verb that the arguments name or, without one, calls `openWindow`. Returns the exit status.
int run(int count, char** arguments, const std::string& version, const OpenWindow& openWindow);

} // namespace triptych::cli
