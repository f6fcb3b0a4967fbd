#include "core/io/files.h"
#include "tests/fuzz/targets.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;

TEST_CASE("Every seed of the fuzzers is read, and no input that once found a fault does so again") {
    for (const auto& [name, target] : test::allTargets()) {
        for (const auto& entry : std::filesystem::directory_iterator(test::fixturePath("fuzz/corpus") / name)) {
            INFO(entry.path());
            bool wasRead = false;
            CHECK_NOTHROW(wasRead = test::survives(target, readFile(entry.path())));
            CHECK((wasRead || !entry.path().filename().string().starts_with("seed")));
        }
    }
}
