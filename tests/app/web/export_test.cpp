#include "core/games/explain/description.h"
#include "core/games/graph/graph_json.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"
#include "core/web/cartridge.h"
#include "core/web/packing.h"
#include "tests/app/web/page_file.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;
using test::PageFile;
using test::runTriptych;

namespace {

constexpr QRgb kOwnColour = 0xFF12'FE34;

/// A stand-in may take a picture's colours, but not this run of them.
constexpr std::array<QRgb, 4> kOwnPattern{kOwnColour, 0xFFFE'1234, 0xFF34'12FE, kOwnColour};

bool shows(const PageFile& page, std::span<const QRgb> run) {
    const QImage atlas = page.atlas().convertToFormat(QImage::Format_ARGB32);
    return std::ranges::contains_subrange(
        std::span(reinterpret_cast<const QRgb*>(atlas.constBits()), atlas.sizeInBytes() / sizeof(QRgb)), run);
}

/// A Tiled map of 24 by 12 cells, with a floor, before a picture of the user's.
std::filesystem::path mapBefore(const QImage& picture, const test::TempFolder& folder) {
    REQUIRE(picture.save(QString::fromStdString(folder / "secret.png")));
    return folder.write("own.tmx", fmt::format(R"(<map orientation="orthogonal" width="24" height="12" tilewidth="{0}"
        tileheight="{0}"><tileset firstgid="1" name="Mine" tilewidth="{0}" tileheight="{0}" tilecount="1" columns="1">
        <image source="secret.png"/></tileset><imagelayer name="Sky"><image source="secret.png"/></imagelayer>
        <objectgroup name="Things"><object type="solid" x="0" y="{1}" width="{2}" height="{0}"/></objectgroup></map>)",
                                               picture.width() / 24, picture.height() / 12 * 11, picture.width()));
}

} // namespace

TEST_CASE("Packing keeps all of a game and of a level but their pixels") {
    for (const std::filesystem::path& file : games::bundledGames()) {
        const games::GameGraph game = *games::loadGame(file).graph;
        const games::GameGraph unpacked = web::unpack<games::GameGraph>(web::pack(game)).value();
        CHECK(toJson(unpacked) == toJson(game));
        const games::Picture& picture = game.nodes.front().picture;
        CHECK(unpacked.nodes.front().picture == games::Picture{picture.width, picture.height});
    }
    const levels::Level level = flatten(levels::openMap(resourcePath("examples/levels/waterworks.tmx")).map);
    REQUIRE_FALSE(level.fixtures.movers.empty());
    const std::string bytes = web::pack(level);
    levels::Level unpacked = web::unpack<levels::Level>(bytes).value();
    CHECK(unpacked.game->kinds.size() == level.game->kinds.size());
    CHECK(web::pack(unpacked) == bytes);
    unpacked.game = level.game;
    CHECK(unpacked == level);
    CHECK_FALSE(web::unpack<levels::Level>(bytes + '\0'));
    CHECK_FALSE(web::unpack<levels::Level>(bytes.substr(0, bytes.size() / 2)));
    CHECK(web::loadCartridge("\x07") == nullptr);
}

TEST_CASE("A game's page has several levels, and its own art only if that is asked for") {
    const test::TempFolder folder;
    games::GameGraph game = *games::loadNamed("platformer").graph;
    games::Picture& hero = game.nodes[game.player()].picture;
    std::ranges::copy(kOwnPattern, hero.pixels.begin());
    game.credit = "By me";
    saveGame(folder / "mine.game", games::Game::from(game));

    const PageFile page = PageFile::writtenBy({"game", "export", folder / "mine.game", "-o"}, folder / "a.html");
    CHECK(page.html.size() < 2'000'000);
    CHECK(page.game["title"] == game.name);
    CHECK(page.game["credit"] == "By me");
    CHECK(page.game["description"] == describeGame(games::Game::from(game)).paragraph);
    REQUIRE(page.game["levels"].size() == 5);
    CHECK(page.bytes(0, "cartridge") != page.bytes(1, "cartridge"));
    CHECK_FALSE(page.bytes(0, "cartridge").contains(web::pack(kOwnColour)));
    CHECK_FALSE(shows(page, kOwnPattern));
    CHECK(shows(PageFile::writtenBy({"game", "export", folder / "mine.game", "--own-art", "--levels", "1", "-o"},
                                    folder / "b.html"),
                kOwnPattern));

    const std::string level = folder.write("flat.txt", test::kFlatLevel);
    const PageFile cast =
        PageFile::writtenBy({"level", "convert", level, "--game", folder / "mine.game"}, folder / "c.html");
    CHECK_FALSE(shows(cast, kOwnPattern));
    CHECK(shows(PageFile::writtenBy({"level", "convert", level, "--game", folder / "mine.game", "--own-art"},
                                    folder / "d.html"),
                kOwnPattern));
}

TEST_CASE("A level's page has its own art only if that is asked for, and names no file") {
    const test::TempFolder folder;
    QImage picture(24 * 16, 12 * 16, QImage::Format_RGB32);
    picture.fill(kOwnColour);
    const std::string map = mapBefore(picture, folder);
    const std::string game = folder.write(
        "secret.json",
        R"({"format": "triptych-game-definition", "version": 1, "name": "Mine", "hero": {"picture": "secret.png"}})");

    const PageFile plain = PageFile::writtenBy({"level", "convert", map, "--game", game}, folder / "a.html");
    const PageFile own = PageFile::writtenBy({"level", "convert", map, "--game", game, "--own-art"}, folder / "b.html");
    CHECK_FALSE(shows(plain, {{kOwnColour}}));
    CHECK(shows(own, {{kOwnColour}}));
    CHECK_FALSE((own.html + own.bytes(0, "cartridge")).contains("secret"));
}

TEST_CASE("A page that would pass 2 MB is refused with the reason") {
    const test::TempFolder folder;
    QImage noise(24 * 48, 12 * 48, QImage::Format_RGB32);
    std::minstd_rand bits; // NOLINT(bugprone-random-generator-seed): any noise will do.
    std::generate_n(reinterpret_cast<QRgb*>(noise.bits()), noise.width() * noise.height(),
                    [&] { return 0xFF00'0000U | bits(); });
    const std::string map = mapBefore(noise, folder);
    const std::string page = folder.write("page.html", "as it was");

    const test::Outcome refusal = runTriptych({"level", "convert", map, page, "--own-art"});
    CHECK(refusal.status == 1);
    CHECK_THAT(refusal.errors,
               ContainsSubstring("must stay under 2.00 MB: its art takes 2.") && ContainsSubstring("stand-in art"));
    CHECK(readFile(page) == "as it was");
    CHECK(runTriptych({"level", "convert", map, page}).status == 0);
}

TEST_CASE("A folder's page has its levels in order, and says what is wrong with any") {
    const test::TempFolder folder;
    folder.write("10.txt", test::kFlatLevel);
    folder.write("2.txt", "--------------------------\n-M----------------------F-\nXXX--------------------XXX\n");
    folder.write("3.tmx", "<map");
    const test::Outcome outcome = runTriptych({"level", "convert", folder.path(), folder / "all.html", "--json"});
    REQUIRE(outcome.status == 0);
    const Json result = outcome.lines().at(0);
    CHECK(result["levels"] == Json::array({"2", "10"}));
    CHECK(result["bytes"] == file_size(folder / "all.html"));
    CHECK_THAT(result["warnings"].dump(),
               ContainsSubstring("3 is left out") && ContainsSubstring("The solver did not win 2."));

    CHECK(runTriptych({"level", "convert", folder / "3.tmx", folder / "none.html"}).status == 1);
    CHECK_FALSE(exists(folder / "none.html"));
    CHECK(runTriptych({"level", "convert", folder / "10.txt", folder / "10.tmx", "--own-art"}).status == 2);
}

TEST_CASE("A bundled game's art is Triptych's own, so its page keeps it") {
    const test::TempFolder folder;
    CHECK(PageFile::writtenBy({"game", "export", "platformer", "--levels", "1", "-o"}, folder / "a.html").html ==
          PageFile::writtenBy({"game", "export", "platformer", "--levels", "1", "--own-art", "-o"}, folder / "b.html")
              .html);
}
