#include "core/games/graph/game_file.h"
#include "core/io/resources.h"
#include "core/web/cartridge.h"
#include "core/web/moment.h"
#include "tests/app/web/browser.h"
#include "tests/app/web/page_file.h"
#include "tests/core/games/toy_game.h"
#include "tests/support/program.h"
#include "widgets/render/web/game_look.h"

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

using namespace triptych;
using test::Browser;
using test::PageFile;

namespace {

/// Has the page play the solver's route, and holds each moment against this build's. Returns the tick of the win.
int replay(Browser& browser, const PageFile& page, std::size_t level) {
    const Json moments = browser.evaluate(fmt::format(R"({{
        arcade.frame = () => {{}}; // The test is its clock now.
        arcade.begin({}, "watching");
        const moments = [];
        while (!arcade.life.isOver && moments.length < arcade.life.level.route.length) {{
            arcade.tick();
            moments.push(arcade.life.engine.moment({{x: 0, y: 0, width: 1000, height: 1000}}));
        }}
        JSON.stringify(moments);
    }})",
                                                      level));
    const nlohmann::json there = nlohmann::json::parse(moments.get<std::string>());
    const auto arena = web::loadCartridge(page.bytes(level, "cartridge"));
    const auto world = arena->begin();
    for (const char buttons : page.bytes(level, "route")) {
        world->step(buttons);
        const auto here = nlohmann::json::parse(web::describeMoment(*world, {0, 0, 1000, 1000}));
        if (const nlohmann::json& same = there.at(world->tick() - 1); here != same) {
            FAIL("the page differs in tick " << world->tick() << ": " << nlohmann::json::diff(here, same));
        }
    }
    REQUIRE_FALSE(there.empty());
    CHECK(there.back()["outcome"] == "won");
    return there.back()["tick"];
}

void checkQuietAndOffline(const Browser& browser) {
    CAPTURE(browser.problems());
    CHECK(browser.problems().empty());
    CHECK_FALSE(browser.requests().empty());
    for (const std::string& address : browser.requests()) {
        CAPTURE(address);
        CHECK(((address.starts_with("file:") && address.ends_with(".html")) || address == "data:,"));
    }
}

struct FlatLevel {
    FlatLevel() {
        browser.open(
            PageFile::writtenBy({"level", "convert", folder.write("flat.txt", test::kFlatLevel)}, folder / "flat.html")
                .path);
    }

    /// The middle of an element.
    Json placeOf(const std::string& selector, int finger) {
        Json place = browser.evaluate(fmt::format(
            "{{ const box = document.querySelector(`{}`).getBoundingClientRect(); ({{x: box.x + box.width / 2, y: "
            "box.y + box.height / 2}}) }}",
            selector));
        place["id"] = finger;
        return place;
    }

    test::TempFolder folder;
    Browser browser;
};

/// On a busy machine a jump can be over before the next question reaches the page, so the page keeps watch.
constexpr auto kWatchForJump = R"(globalThis.hasJumpedRight = false;
    setInterval(() => {
        const hero = arcade.life.now.hero;
        hasJumpedRight ||= hero.vx > 0 && !hero.onGround && hero.y < 40;
    }, 4))";

} // namespace

TEST_CASE("In a browser the solver's route wins a level on the same tick") {
    Browser browser;
    const test::TempFolder folder;
    const std::string meadow = resourcePath("examples/levels/meadow.txt");
    const std::string waterworks = resourcePath("examples/levels/waterworks.tmx");
    using Arguments = std::vector<std::string>;
    for (const Arguments& level : {Arguments{meadow},
                                   {waterworks},
                                   {meadow, "--game", "nimble", "--moves", "double-jump,dash"},
                                   {folder.write("flat.txt", test::kFlatLevel), "--game", "platformer"}}) {
        CAPTURE(level);
        const auto verb = [&](Arguments words) { return words.append_range(level), words; };
        const PageFile page = PageFile::writtenBy(verb({"level", "convert"}), folder / "level.html");
        browser.open(page.path);
        CHECK(replay(browser, page, 0) == test::runTriptych(verb({"level", "solve", "--json"})).lines().at(0)["ticks"]);
    }
    checkQuietAndOffline(browser);
}

TEST_CASE("In a browser the solver's routes win a blend's levels, and each bundled game's, on the same tick") {
    Browser browser;
    const test::TempFolder folder;
    std::vector<std::filesystem::path> games = games::bundledGames();
    games.push_back(folder / "blend.game");
    REQUIRE(test::runTriptych({"game", "expand", "seahorse", "mr-rescue", "-o", games.back()}).status == 0);
    for (const std::filesystem::path& game : games) {
        CAPTURE(game);
        const std::size_t count = game == games.back() ? 3 : 1;
        const PageFile page = PageFile::writtenBy({"game", "export", game, "--levels", std::to_string(count), "-o"},
                                                  folder / "game.html");
        REQUIRE(page.game["levels"].size() == count);
        browser.open(page.path);
        for (std::size_t level = 0; level < count; ++level) {
            CHECK(replay(browser, page, level) == std::ssize(page.bytes(level, "route")));
        }
    }
    checkQuietAndOffline(browser);
}

TEST_CASE("A page shows the score and hit points, and a hero who is hurt, or grown") {
    Browser browser;
    const test::TempFolder folder;
    const games::GameGraph game = games::toy::richGame();
    const games::GameLevel level =
        games::toy::level({"                          L     ", //
                           "M    B  /X\\    ^        *    F  ", "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"});
    const games::Stage stage(game, level);
    play::Life route;
    for (games::World world(stage); world.running() && world.tick() < 2000; world.step(route.back())) {
        route.push_back(world.kills() == 0 ? bit(play::Button::Shoot, world.tick() % 20 == 0) : play::kRight);
    }
    web::Gallery gallery;
    const std::array levels{web::PageLevel{.cartridge = web::packCartridge(web::RuledLevel{game, level}),
                                           .route = route,
                                           .look = web::lookOf(game, level, gallery, {})}};
    const PageFile page(folder.write("rich.html", web::pageHtml({"Rich"}, levels, gallery.atlas())));
    browser.open(page.path);

    CHECK(browser.evaluate(R"(arcade.begin(0, "watching");
        while (!arcade.life.isOver && !arcade.life.now.hero.blinks) arcade.tick();
        arcade.frame(0);
        [element("health").textContent, element("score").textContent])") == Json::array({"♥♥♡", "Score 200"}));
    CHECK(replay(browser, page, 0) == std::ssize(route));
    CHECK(browser.evaluate("arcade.life.now.hero.stature") > 1);
    checkQuietAndOffline(browser);
}

TEST_CASE("Names stay text in a page") {
    Browser browser;
    const test::TempFolder folder;
    const std::string name = "<!--<script><img src=x onerror=hacked=1> {script} &amp; \"é";
    const std::string title = "</script></title>" + name;
    folder.write(name + ".txt", test::kFlatLevel);
    folder.write("b.txt", test::kFlatLevel);
    browser.open(PageFile::writtenBy(
                     {"level", "convert", folder.path(), "--title", title, "--description", title, "--credit", title},
                     folder / "page.html")
                     .path);
    CHECK(browser.evaluate("document.title") == title);
    CHECK(browser.evaluate("element('heading').textContent") == title);
    CHECK(browser.evaluate("element('text').textContent") == title);
    CHECK(browser.evaluate("element('credit').textContent").get<std::string>().starts_with(title));
    CHECK(browser.evaluate("element('levels').textContent").get<std::string>().contains(name));
    CHECK(browser.evaluate("[document.images.length, document.scripts.length, typeof hacked]") ==
          Json{0, 2, "undefined"});
    checkQuietAndOffline(browser);
}

TEST_CASE_METHOD(FlatLevel, "A page is played with the keyboard, sounds, and pauses") {
    browser.evaluate(R"(globalThis.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (time) { ++notes; start.call(this, time); }; 0)");
    CHECK(browser.evaluate("element('controls').textContent").get<std::string>().contains("Jump"));
    const auto tap = [&](const char* key) { browser.setKey(key, true), browser.setKey(key, false); };
    tap("Enter");
    tap("Escape");
    const Json tick = browser.evaluate("arcade.life.now.tick");
    CHECK(browser.evaluate("new Promise((go) => setTimeout(go, 200)).then(() => arcade.life.now.tick)") == tick);
    tap("Escape");
    browser.setKey("ArrowRight", true);
    CHECK(browser.eventually("element('heading').textContent === 'Cleared!'"));
    CHECK(browser.evaluate("element('text').textContent").get<std::string>().contains("1 collected"));
    CHECK(browser.evaluate("arcade.life.scenery[2 * 24 + 5] === 0 && arcade.life.level.scenery[2 * 24 + 5] > 0") ==
          true);
    CHECK(browser.evaluate("notes") > 0);
    checkQuietAndOffline(browser);
}

TEST_CASE_METHOD(FlatLevel, "A page is played with two thumbs") {
    browser.call("Emulation.setTouchEmulationEnabled", {{"enabled", true}, {"maxTouchPoints", 2}});
    const auto touch = [&](const char* type, const Json& fingers) {
        browser.call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", fingers}});
    };
    touch("touchStart", Json::array({placeOf("#choices button", 0)}));
    touch("touchEnd", Json::array());
    REQUIRE(browser.eventually("arcade.mode === 'playing' && arcade.life.now.hero.onGround"));
    browser.evaluate(kWatchForJump);
    touch("touchStart", Json::array({placeOf("#stick [data-button='2']", 0), placeOf("#actions span", 1)}));
    CHECK(browser.eventually("hasJumpedRight"));
    touch("touchEnd", Json::array());
    CHECK(browser.eventually("!document.querySelector('#pad .held')"));
    checkQuietAndOffline(browser);
}

TEST_CASE_METHOD(FlatLevel, "A page is played with a gamepad") {
    browser.evaluate(R"(globalThis.pad = {axes: [0, 0], buttons: [{pressed: true}]};
        navigator.getGamepads = () => [null, pad]; 0)");
    REQUIRE(browser.eventually("arcade.mode === 'playing'"));
    browser.evaluate("pad.buttons[0].pressed = false");
    REQUIRE(browser.eventually("arcade.life.now.tick > 5 && arcade.life.now.hero.onGround"));
    browser.evaluate(kWatchForJump);
    browser.evaluate("pad.axes[0] = 1; pad.buttons[0].pressed = true");
    CHECK(browser.eventually("hasJumpedRight"));
    checkQuietAndOffline(browser);
}
