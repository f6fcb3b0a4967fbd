#include "core/games/learning/vision/picture_file.h"
#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Files by name, with the words in which each must be refused.
class Refusals {
public:
    void add(const std::string& name, std::string_view bytes, const std::string& words) {
        expected_.emplace_back(folder.write(name, bytes), words);
    }

    /// Gives them all to one run of the verb, which has 2 GB of memory.
    void check(std::vector<std::string> arguments) const {
        arguments.append_range(std::views::keys(expected_));
        arguments.emplace_back("--json");
        const test::Outcome outcome = test::runTriptych(arguments, {.memoryBytes = 2'000'000'000});
        INFO(outcome.errors);
        CHECK(outcome.status == 1);
        const std::vector<Json> lines = outcome.lines();
        REQUIRE(lines.size() == expected_.size());
        for (const auto& [line, expected] : std::views::zip(lines, expected_)) {
            CHECK_THAT(line.value("error", ""),
                       ContainsSubstring(expected.first) && ContainsSubstring(expected.second));
        }
    }

    test::TempFolder folder;

private:
    std::vector<std::pair<std::string, std::string>> expected_;
};

std::string repeated(std::string_view piece, std::size_t times) {
    std::string text;
    for (; times > 0; --times) {
        text += piece;
    }
    return text;
}

std::string tmx(int width, int height, std::string_view body) {
    return fmt::format(R"(<map width="{}" height="{}" tilewidth="8" tileheight="8">{}</map>)", width, height, body);
}

/// An archive whose directory says that each entry unpacks to 3.75 GiB.
std::string zipClaimingMuch(const test::TempFolder& folder, const Archive& entries) {
    writeZip(folder / "claims.zip", entries);
    std::string bytes = readFile(folder / "claims.zip");
    for (auto at = bytes.find("PK\1\2"); at != std::string::npos; at = bytes.find("PK\1\2", at + 1)) {
        bytes.replace(at + 24, 4, "\0\0\0\xF0"s);
    }
    return bytes;
}

std::string pngClaiming30000Square() {
    return games::encodePng(games::Picture::blank(1, 1)).replace(16, 8, "\0\0\x75\x30\0\0\x75\x30"s);
}

} // namespace

TEST_CASE("Levels beyond the limits are refused in 2 GB") {
    Refusals files;
    files.add("wide.txt", repeated("X", 10'001), "10000 x 512");
    files.add("tall.txt", repeated("X\n", 513), "10000 x 512");
    files.add("vast.txt", "X", "10000 x 512");
    resize_file(files.folder / "vast.txt", 3'000'000'000);
    files.add("vast.tmx", "<", "4 GiB");
    resize_file(files.folder / "vast.tmx", 5'000'000'000);
    files.add("claims.tmx", tmx(900'000'000, 900'000'000, ""), "10000 x 512");
    files.add("chunks.tmx",
              tmx(1, 1,
                  R"(<layer><data><chunk x="-9000" width="1" height="1"/>)"
                  R"(<chunk x="9000" width="1" height="1"/></data></layer>)"),
              "10000 x 512");
    files.add("layers.tmx", tmx(10'000, 512, repeated("<layer/>", 1000)), "4 GiB");
    files.add("bomb.tmx",
              tmx(2, 2,
                  fmt::format(R"(<layer><data encoding="base64" compression="zlib">{}</data></layer>)",
                              encodeBase64(deflateBytes(std::string(1'000'000, '\0'), Wrapper::Zlib)))),
              "more than the 4 tiles");
    files.add("deep.tmx", tmx(2, 2, repeated("<group>", 64) + repeated("</group>", 64)), "limit of 64");
    files.add("deep.tmj", repeated(R"({"layers":[)", 100'000), "limit of 64");
    files.add("claims.ldtk", R"({"defs": {}, "levels": [{"pxWid": 2000000000, "pxHei": 16, "layerInstances": []}]})",
              "10000 x 512");
    files.check({"level", "solve"});
}

TEST_CASE("Card files beyond the limits are refused in 2 GB") {
    Refusals files;
    files.add("many.csv", "name\n" + repeated("a\n", 20'000'000), "200,000 cards");
    files.add("many.json", "[" + repeated("{},", 200'000) + "{}]", "200,000 cards");
    files.add("wide.csv", "name" + repeated(",a", 20'000) + repeated("\nb", 100'000), "25,000,000 cells");
    files.add("deep.json", repeated("[", 100'000), "limit of 64");
    files.add("deep.cardset", repeated("[", 100'000), "limit of 64");
    files.add("deep.xml", repeated("<a>", 100'000) + repeated("</a>", 100'000), "limit of 64");
    files.add("bomb.json.gz", repeated(deflateBytes(std::string(1U << 22U, ' '), Wrapper::Gzip), 1200), "4 GiB");
    files.add("bomb.xlsx", zipClaimingMuch(files.folder, {{"a", "a"}, {"b", "b"}}), "4 GiB");
    files.add("lies.mse-set", zipClaimingMuch(files.folder, {{"set", repeated("a", 100)}}), "damaged");
    files.check({"card", "list"});
}

TEST_CASE("A packed card dump that is too large to hold is streamed") {
    const test::TempFolder folder;
    const std::string card = fmt::format(R"({{"name": "Owl", "padding": "{}"}})", std::string(1U << 20U, 'x'));
    const auto packed = [](const std::string& text) { return deflateBytes(text, Wrapper::Gzip); };
    const auto file = folder.write("all.json.gz", packed("[") + repeated(packed(card + ","), 65) + packed(card + "]"));
    CHECK(test::runTriptych({"card", "list", file, "--json"}).lines().size() == 66);
}

TEST_CASE("Games, pictures and video beyond the limits are refused in 2 GB") {
    Refusals games;
    games.add("bomb.game", zipClaimingMuch(games.folder, {{"a", "a"}, {"b", "b"}}), "4 GiB");
    Archive entries = readZip(resourcePath("games/platformer.game"));
    entries["sprites/0.png"] = pngClaiming30000Square();
    writeZip(games.folder / "a.zip", entries);
    games.add("picture.game", readFile(games.folder / "a.zip"), "4096 a side");
    games.check({"game", "check"});

    Refusals video; // Uncompressed video is only a line of text and then its pixels.
    video.add("wide.y4m", "YUV4MPEG2 W4098 H2 F30:1 C444\nFRAME\n" + std::string(4098UZ * 6, 'a'), "4096 a side");
    video.check(
        {"game", "detect", "--sprites", resourcePath("games/sample/platformer.sprites"), "-o", video.folder / "a.csv"});
}

TEST_CASE("Damaged video gets Triptych's own words alone") {
    const test::TempFolder folder;
    const auto video = folder.write("cut.mkv", readFile(resourcePath("games/sample/platformer.mkv")).substr(0, 300));
    const test::Outcome outcome =
        test::runTriptych({"game", "detect", video, "--sprites", resourcePath("games/sample/platformer.sprites"), "-o",
                           folder / "a.csv"});
    CHECK(outcome.errors == fmt::format("error: {}: not a video that can be decoded\n", video.string()));
}

TEST_CASE("No name in an archive or on a card leads out of the folder") {
    const test::TempFolder folder;
    writeZip(folder / "in/a.mse-set", {{"set", "mse_version: 2\ncard:\n\tname: ../../card\n\timage: ../art\n"},
                                       {"../art", "picture"},
                                       {"../../above", "text"},
                                       {folder / "absolute", "text"}});
    REQUIRE(test::runTriptych({"card", "convert", folder / "in/a.mse-set", folder / "in/out/b.xml"}).status == 0);
    std::set<std::string> written;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        written.insert(entry.path().lexically_relative(folder.path()));
    }
    CHECK(written == std::set<std::string>{"in", "in/a.mse-set", "in/out", "in/out/b.xml", "in/out/b-pics",
                                           "in/out/b-pics/....card.png"});
}
