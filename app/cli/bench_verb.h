#pragma once

#include "app/cli/verb.h"

namespace triptych::cli {

void addBenchVerb(CLI::App& program, int& exitStatus);

} // namespace triptych::cli
