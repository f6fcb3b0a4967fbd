// Faults that these tests can bring about only on Linux.
#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/support/read_only.h"
#include <triptych/error.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("A save that runs out of room leaves the old file, and no litter") {
    const test::TempFolder folder;
    const auto file = folder.write("a.txt", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
        writeFileAtomically(file, std::string(GENERATE(2000, 100'000), 'n'));
    } catch (const Error& error) {
        message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK_THAT(message, ContainsSubstring("a.txt"));
    CHECK(readFile(file) == "old");
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 1);
}

TEST_CASE("A read-only folder refuses a save by its reason, and keeps the old file") {
    const test::TempFolder folder;
    const auto file = folder.write("a.txt", "old");
    const test::ReadOnly locked(folder.path());
    const auto target = folder / GENERATE("a.txt", "new.txt", "new/a.txt");
    CHECK_THROWS_WITH(writeFileAtomically(target, "new"),
                      ContainsSubstring(target) && ContainsSubstring("Permission denied"));
    CHECK(readFile(file) == "old");
}

TEST_CASE("A name in an old encoding is read, and never saved under another") {
    const test::TempFolder folder;
    rename(folder.write("a.txt", "old"), folder / "caf\xE9.txt");
    CHECK(readFile(folder / "caf\xE9.txt") == "old");
    CHECK_THROWS_WITH(writeFileAtomically(folder / "caf\xE9.txt", "new"), ContainsSubstring("not in UTF-8"));
}

TEST_CASE("A process killed while it saves leaves a whole file") {
    constexpr std::size_t kSize = 1'000'000;
    const test::TempFolder folder;
    const auto file = folder.write("a.txt", std::string(kSize, 'a'));
    const pid_t saver = fork();
    if (saver == 0) {
        for (int round = 0; round < 10'000; ++round) {
            writeFileAtomically(file, std::string(kSize, static_cast<char>('b' + round % 20)));
        }
        _exit(0);
    }
    REQUIRE(saver > 0);
    while (readFile(file).starts_with('a')) {
        std::this_thread::yield();
    }
    std::this_thread::sleep_for(std::chrono::microseconds(GENERATE(0, 300, 1100, 2700)));
    kill(saver, SIGKILL);
    waitpid(saver, nullptr, 0);
    const std::string left = readFile(file);
    CHECK(std::ranges::count(left, left.at(0)) == kSize);
}
