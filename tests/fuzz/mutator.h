#pragma once

#include "core/common/random.h"

#include <string>

namespace triptych::test {

/// Changes one value or one branch of a text, and leaves its syntax whole. Random bytes mostly break the syntax, and
/// so try the JSON and XML libraries instead of the readers behind them.
std::string mutateStructure(const std::string& input, Random& random);

} // namespace triptych::test
