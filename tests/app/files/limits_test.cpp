#include "core/games/learning/vision/picture_file.h"
#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QElapsedTimer>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

namespace {

/// The program has 2 GB of memory. Its time is printed for the record, and is no part of the test.
void checkRefusal(const std::vector<std::string>& arguments, const std::string& file, const std::string& words) {
    QElapsedTimer clock;
    clock.start();
    const test::Outcome outcome = test::runTriptych(arguments, {.memoryBytes = 2'000'000'000});
    fmt::println("{:5} ms to refuse {}", clock.elapsed(), file);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring(file) && ContainsSubstring(words));
}

/// Files by name, with the words in which each must be refused.
class Refusals {
public:
    void add(const std::string& name, std::string_view bytes, const std::string& words) {
        expected_.emplace_back(folder.write(name, bytes), words);
    }

    /// Gives each to the verb, last among its arguments.
    void check(const std::vector<std::string>& verb) {
        for (const auto& [file, words] : std::exchange(expected_, {})) {
            std::vector<std::string> arguments = verb;
            arguments.push_back(file);
            checkRefusal(arguments, std::filesystem::path(file).filename(), words);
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
    files.add("claims.ldtk", R"({"defs": {}, "levels": [{"pxWid": 90000000, "pxHei": 16, "layerInstances": []}]})",
              "10000 x 512");
    files.add("absurd.ldtk", R"({"defs": {}, "levels": [{"pxWid": 2000000000, "pxHei": 16, "layerInstances": []}]})",
              "limit of 100000000");
    const std::string tiles = repeated("1,", (10'001UZ * 512) - 1) + "1";
    files.add("full.tmx", tmx(10'001, 512, R"(<layer><data encoding="csv">)" + tiles + "</data></layer>"),
              "10000 x 512");
    files.add("full.tmj",
              R"({"width": 10001, "height": 512, "tilewidth": 8, "tileheight": 8, "layers": [{"data": [)" + tiles +
                  "]}]}",
              "10000 x 512");
    files.check({"level", "solve"});

    const std::string meadow = resourcePath("examples/levels/meadow.txt");
    checkRefusal({"level", "generate", "--like", meadow, "--columns", "10001", "-o", files.folder / "out"},
                 "meadow.txt", "10000 x 512");
}

TEST_CASE("Whatever goes with a level or a set is refused when nested too deep") {
    Refusals files;
    const std::string deep = repeated("[", 100'000);
    const std::string level = files.folder.write("a.txt", "M--F\nXXXX\n");
    const std::string cards = files.folder.write("a.csv", "name,type\nOwl,Instant\n");
    const std::string out = files.folder / "out";
    for (const auto& [name, verb] : std::map<std::string, std::vector<std::string>>{
             {"definition.json", {"level", "solve", level, "--game"}},
             {"a.world", {"level", "report", "-o", out + ".html"}},
             {"a.tiled-project", {"level", "report", "-o", out + ".html"}},
             {"taste.json", {"level", "generate", "--like", level, "-o", out, "--taste"}},
             {"schema.json", {"card", "list", cards, "--game"}},
             {"a.cardframe", {"card", "render", cards, "-o", out + ".pdf", "--frame"}}}) {
        files.add(name, deep, "limit of 64");
        files.check(verb);
    }
    for (const char* settings : {"a.txt.triptych", "project.triptych"}) {
        const auto file = files.folder.write(settings, deep);
        checkRefusal({"level", "solve", level}, settings, "limit of 64");
        remove(file);
    }
}

TEST_CASE("Card files beyond the limits are refused in 2 GB") {
    Refusals files;
    files.add("many.csv", "name\n" + repeated("a\n", 20'000'000), "200,000 cards");
    files.add("many.json", "[" + repeated("{},", 200'000) + "{}]", "200,000 cards");
    const auto justTooMany = [](std::string_view card) { return repeated(card, 200'001); };
    const std::string owl = R"({"name": "Owl", "manaCost": "{1}{U}", "types": ["Creature"], "text": "Flying"})";
    files.add("full.csv", "name,cost,type,text\n" + justTooMany("Owl,1U,Creature,Flying\n"), "200,000 cards");
    files.add("full.txt", justTooMany("Owl {1}{U}\nCreature\nFlying\n\n"), "200,000 cards");
    files.add("full.json", "[" + justTooMany(owl + ",") + "{}]", "200,000 cards");
    files.add("full.jsonl", justTooMany(owl + "\n"), "200,000 cards");
    files.add("full.cardset",
              R"({"format": "triptych-cardset", "version": 1, "game": "magic", "cards": [)" + justTooMany(owl + ",") +
                  "{}]}",
              "200,000 cards");
    files.add("full.xml",
              "<cockatrice_carddatabase><cards>" + justTooMany("<card><name>Owl</name><text>Flying</text></card>") +
                  "</cards></cockatrice_carddatabase>",
              "200,000 cards");
    files.add("full.mse-set",
              packZip({{"set", "mse_version: 2\n" + justTooMany("card:\n\tname: Owl\n\trule_text: Flying\n")}},
                      Packing::Deflated),
              "200,000 cards");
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
    const auto gameWith = [](const std::string& entry, const std::string& bytes) {
        Archive entries = readZip(resourcePath("games/platformer.game"));
        entries[entry] = bytes;
        return packZip(entries, Packing::Stored);
    };
    games.add("picture.game", gameWith("sprites/0.png", pngClaiming30000Square()), "4096 a side");
    games.add("graph.game", gameWith("graph.json", repeated("[", 100'000)), "limit of 64");
    games.add("session.game", gameWith("session.json", repeated("[", 100'000)), "limit of 64");
    games.check({"game", "report", "-o", games.folder / "a.html"});

    Refusals video; // Uncompressed video is only a line of text and then its pixels.
    const std::string wide = "YUV4MPEG2 W4098 H2 F30:1 C444\nFRAME\n" + std::string(4098UZ * 6, 'a');
    const std::string out = video.folder / "a.game";
    video.add("wide.y4m", wide, "4096 a side");
    video.check(
        {"game", "detect", "--sprites", resourcePath("games/sample/platformer.sprites"), "-o", video.folder / "a.csv"});
    video.add("wide.y4m", wide, "4096 a side");
    video.check({"game", "learn", "-o", out});
    const auto frame = video.folder.write("frames/1.png", pngClaiming30000Square());
    checkRefusal({"game", "learn", frame.parent_path(), "-o", out}, "1.png", "4096 a side");
    video.add("sheet.png", pngClaiming30000Square(), "4096 a side");
    video.check({"game", "learn", resourcePath("games/sample/platformer.mkv"), "-o", out, "--sprites"});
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
