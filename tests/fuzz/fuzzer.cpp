#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>

/// libFuzzer calls this with each input. TRIPTYCH_FUZZ names the target.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace triptych::test;
    static const char* const name = std::getenv("TRIPTYCH_FUZZ");
    static const FuzzTarget target = allTargets().at(name == nullptr ? "" : name);
    survives(target, {reinterpret_cast<const char*>(data), size});
    return 0;
}
