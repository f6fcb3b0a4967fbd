#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/table.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "tests/support/files.h"
#include "tests/support/read_only.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

using namespace triptych;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("Errors name the file, the place and the cause") {
    const Table table = parseTable("name,fun\na,1\nb,lots\n", "a.csv");
    CHECK_THROWS_WITH(table.number(table.rows.at(1), 1), ContainsSubstring("a.csv:3") && ContainsSubstring("lots"));
    CHECK_THROWS_WITH(parseJson("{\n\"a\": ]", {"a.json"}), ContainsSubstring("a.json:2:"));
    CHECK_THROWS_WITH(parseXml("<a>\n<b></a>", "a.xml"), ContainsSubstring("a.xml:2:"));
    CHECK_THROWS_WITH(readFile("no such file"), ContainsSubstring("no such file") && ContainsSubstring("No such file"));
}

TEST_CASE("Words are parted by any white space, no-break spaces too") {
    CHECK(splitWords("\u00a0 a\u00a0b\t\n\u00a9é\u00a0") == std::vector<std::string>{"a", "b", "\u00a9é"});
    CHECK(splitWords(" \u00a0").empty());
}

TEST_CASE("Deep nesting is refused, and XML entities are not expanded") {
    CHECK_THROWS_WITH(parseJson(std::string(100, '[') + std::string(100, ']'), {}), ContainsSubstring("64"));
    CHECK(parseXml(R"(<!DOCTYPE a [<!ENTITY big "boom">]><a>&big;</a>)", "a.xml").child_value("a") == "&big;"s);
}

TEST_CASE("Archives and encodings round-trip, and damage is refused") {
    const test::TempFolder folder;
    const std::string bytes = "a\0\xFF b"s;
    const Archive entries{{"set", bytes}, {"art/é.png", ""}};
    writeZip(folder / "a.zip", entries);
    CHECK(readZip(folder / "a.zip") == entries);
    CHECK_THROWS_AS(readZip(folder.write("b.zip", readFile(folder / "a.zip").substr(0, 40))), Error);
    CHECK(inflateBytes(deflateBytes(bytes, GENERATE(Wrapper::Zlib, Wrapper::Gzip)), "a", 100) == bytes);
    CHECK(encodeBase64("Man!") == "TWFuIQ==");
    CHECK(decodeBase64(encodeBase64(bytes)) == bytes);
    CHECK_FALSE(decodeBase64("a*b"));
}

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
