#include "core/common/mapped.h"
#include "core/common/random.h"
#include "core/games/expansion/edits.h"
#include "core/games/learning/lesson_file.h"
#include "core/games/learning/replay.h"
#include "core/games/learning/rules/buttons.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/screen.h"
#include "core/games/learning/vision/sheet.h"
#include "core/io/resources.h"
#include "tests/core/games/toy_recording.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include <ranges>

using namespace triptych;
using namespace triptych::games;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

template <>
struct Catch::StringMaker<Box> {
    static std::string convert(const Box& box) {
        return fmt::format("{} × {} at {}, {}", box.width, box.height, box.x, box.y);
    }
};

namespace {

Footage footageFor(const Lesson& lesson) {
    return review(view(lesson, {}), lesson, {});
}

/// The share of the shots in which the player's feet were found within 2 px. The film began `lead` frames before them.
double shareFound(const Footage& footage, std::span<const toy::Shot> shots, int lead = 0) {
    const Clip& clip = footage.clips.front();
    const Picture hero = toy::sprites()[toy::Hero].picture;
    int near = 0;
    for (int tick = 0; tick < clip.film.frameCount(); ++tick) {
        const int frame = clip.film.videoFrames[tick] - lead;
        if (const auto& seen = clip.player[tick]; seen && frame >= 0 && !clip.film.isFilledIn(tick)) {
            const Point camera = clip.camera.positions[tick];
            near += std::abs(static_cast<int>(seen->x) - camera.x - shots[frame].hero.x - hero.width / 2) <= 2 &&
                    std::abs(static_cast<int>(seen->y) - camera.y - shots[frame].hero.y - hero.height) <= 2;
        }
    }
    return near / static_cast<double>(shots.size());
}

Picture noise(int width, int height, Random& random) {
    Picture picture = Picture::blank(width, height);
    std::ranges::generate(picture.pixels, [&] { return rgb(random.between(0, 255), random.between(0, 255), 90); });
    return picture;
}

} // namespace

TEST_CASE("A screen recording alone gives the game's picture, its player and its rules") {
    const test::TempFolder folder;
    const auto shots = toy::playFine(360, 1);
    const Footage footage = footageFor({{toy::screenRecording(shots, folder / "screen.mkv")}});
    const Framing& framing = footage.clips.front().film.calibration.framing;
    CHECK(framing.area == toy::kWindow);
    CHECK(framing.width == toy::kWidth);
    CHECK(framing.height == toy::kHeight);
    CHECK(footage.sprites.tileSize == toy::game().tileSize);
    CHECK(shareFound(footage, shots) > 0.9);

    const LearnedGame learned = learnGame(footage, "Toy", 0, {});
    CHECK(measureAbilities(learned.graph).topSpeed == Approx(measureAbilities(toy::game()).topSpeed).epsilon(0.2));
    CHECK(measureAbilities(learned.graph).jumpHeight == Approx(measureAbilities(toy::game()).jumpHeight).epsilon(0.2));
    const Replay replay(learned, footage);
    CHECK(replay.faithfulShare() > replay.coastingShare() + 0.15F);
}

TEST_CASE("Given sprites are found in a smoothed recording, at its true scale") {
    const test::TempFolder folder;
    const auto shots = toy::playFine(90, 1);
    const Footage footage =
        footageFor({{toy::screenRecording(shots, folder / "screen.mkv")}, toy::sprites(toy::fineGame())});
    CHECK(footage.clips.front().film.calibration.framing.scale() == Approx(toy::kZoom));
    CHECK(shareFound(footage, shots) > 0.9);
}

TEST_CASE("The game is found in a window, beside a camera's picture") {
    Random random(1);
    const Picture wallpaper = resized(noise(9, 5, random), 960, 720);
    const Box game{70, 80, 576, 576};
    std::vector<Picture> frames;
    for (const Picture& frame : sampleFrames(resourcePath("games/sample/platformer.mkv"), 10, 40, {})) {
        Picture& desktop = frames.emplace_back(wallpaper);
        stamp(desktop, Picture::blank(game.width + 8, game.height + 28, rgb(220, 220, 225)), game.x - 4, game.y - 24);
        stamp(desktop, cropped(toy::asRecorded(frame), {toy::kWindow.x, toy::kWindow.y, game.width, game.height}),
              game.x, game.y);
        stamp(desktop, noise(160, 120, random), 760, 540);
    }
    const Framing framing = findScreen(frames, 0, {});
    CHECK(framing.area == game);
    CHECK(framing.width == 256);
}

TEST_CASE("A title and a status bar are passed over") {
    constexpr int kTitle = 60;
    const test::TempFolder folder;
    Random random(1);
    const Picture lettering = resized(noise(30, 3, random), 120, 12);
    auto shots = toy::playFine(240, 1);
    for (toy::Shot& shot : shots) {
        stamp(shot.frame, Picture::blank(toy::kWidth, 18, rgb(30, 30, 60)), 0, 0);
        stamp(shot.frame, lettering, 8, 3);
    }
    std::vector<toy::Shot> film(kTitle, {Picture::blank(toy::kWidth, toy::kHeight, rgb(90, 20, 40))});
    std::ranges::for_each(film, [&](toy::Shot& shot) { stamp(shot.frame, lettering, 36, 70); });
    film.append_range(shots);

    const Footage footage = footageFor({{toy::screenRecording(film, folder / "screen.mkv")}});
    const Film& watched = footage.clips.front().film;
    CHECK(watched.idleSeconds == Approx(kTitle / toy::game().ticksPerSecond).margin(0.2));
    CHECK(
        std::ranges::any_of(watched.statusBar, [](const Box& bar) { return bar.contains(60, 8) && bar.height < 24; }));
    CHECK(shareFound(footage, shots, kTitle) > 0.85);
}

TEST_CASE("Footage of no game, or of a game that stands still, is refused with its cause") {
    const test::TempFolder folder;
    Random random(1);
    std::vector<toy::Shot> snow(40);
    std::ranges::for_each(snow, [&](toy::Shot& shot) { shot.frame = noise(toy::kWidth, toy::kHeight, random); });
    CHECK_THROWS_WITH(view({{toy::save(snow, folder / "snow.mkv", false)}}, {}),
                      ContainsSubstring("snow.mkv") && ContainsSubstring("not footage of a side-view game"));
    const std::vector<toy::Shot> paused(90, toy::play(1, 0).front());
    CHECK_THROWS_WITH(view({{toy::save(paused, folder / "paused.mkv", false)}}, {}), ContainsSubstring("being played"));
}

TEST_CASE("Sprites that were saved on a background match as if they had none") {
    const test::TempFolder folder;
    const auto sprites = toy::sprites();
    Picture backed =
        Picture::blank(sprites[toy::Hero].picture.width + 4, sprites[toy::Hero].picture.height + 2, rgb(255, 255, 255));
    stamp(backed, sprites[toy::Hero].picture, 2, 1);
    folder.write("sprites/hero.png", encodePng(backed));
    folder.write("sprites/ground.png", encodePng(sprites[toy::Ground].picture));
    const auto read = readSprites(folder / "sprites");
    CHECK(read.front().picture == sprites[toy::Ground].picture);
    CHECK(opaqueCount(read.back().picture) == opaqueCount(sprites[toy::Hero].picture));
}

TEST_CASE("Without a log, climbing and shooting are told from the film") {
    const test::TempFolder folder;
    const GameGraph game = toy::richGame();
    std::vector<std::string> rows(2, "------------------------");
    rows.append_range(std::vector<std::string>(6, "---H--------------------"));
    rows.emplace_back("---M--------------------");
    rows.emplace_back("XXXXXXXXXXXXXXXXXXXXXXXX");
    play::Life life;
    const auto hold = [&](Buttons buttons, int ticks) { life.insert(life.end(), ticks, buttons); };
    hold(0, 6);
    for (int shot = 0; shot < 4; ++shot) {
        hold(bit(Button::Shoot), 2);
        hold(0, 24);
    }
    hold(bit(Button::Up), 30);
    GameLevel level = toy::level(rows);
    level.placements.push_back({toy::Ladder, level.start});
    const auto shots = toy::film(game, level, std::array{life});
    Lesson lesson{{toy::save(shots, folder / "play.mkv", false)}, toy::sprites(game)};
    lesson.classify({"hero"}, Entity::Kind::Player);
    const Footage footage = footageFor(lesson);

    const std::vector<Moment> moments = episodesOf(footage, measureStance(footage)).at(0).moments;
    const auto presses = [&](Button button) {
        return std::ranges::count_if(moments | std::views::pairwise, [button](const auto& pair) {
            return !holds(std::get<0>(pair).buttons, button) && holds(std::get<1>(pair).buttons, button);
        });
    };
    CHECK(presses(Button::Shoot) == 4);
    CHECK(presses(Button::Up) == 1);
    CHECK(presses(Button::Jump) == 0);
}

TEST_CASE("A further clip keeps the user's corrections, names and rules") {
    const test::TempFolder folder;
    Lesson lesson{{toy::save(toy::play(200, 1), folder / "first.mkv")}, toy::sprites()};
    lesson.classify({"coin"}, Entity::Kind::Ignored);
    lesson.watching.ignored = {{0, 0, 20, 10}};
    Game game = withLesson(learnGame(footageFor(lesson), "Toy", 0, {}).graph, lesson, {});
    GameGraph edited = *game.graph;
    const Rule own{{{Fact::Held, Button::Down}}, {{Change::Vanish}}};
    edited.nodes[edited.player()].name = "Pip";
    edited.nodes[edited.player()].rules.push_back(own);
    game.graph = std::make_shared<const GameGraph>(edited);
    saveGame(folder / "toy.game", game);

    const Game before = loadGame(folder / "toy.game");
    Lesson resumed = lessonOf(before, folder / "toy.game");
    CHECK(resumed.looksAlike(lesson));
    CHECK(resumed.watching == lesson.watching);
    resumed.videos.push_back(toy::save(toy::play(200, 2), folder / "second.mkv"));
    const GameGraph after = *withLesson(learnGame(footageFor(resumed), "Toy", 0, {}).graph, resumed, before).graph;
    CHECK(after.nodes[after.player()].name == "Pip");
    CHECK(std::ranges::contains(after.nodes[after.player()].rules, own));
    CHECK_FALSE(std::ranges::contains(after.nodes, Role::Pickup, &Node::role));
    CHECK_THAT(after.report.front(), ContainsSubstring("2 clips"));

    CHECK_THROWS_WITH(lessonOf(withStandInArt(before), "shared.game"), ContainsSubstring("learn it again"));
}

TEST_CASE("Sprites that were found keep their names when a clip is added") {
    const test::TempFolder folder;
    Lesson lesson{{toy::screenRecording(toy::playFine(150, 1), folder / "first.mkv")}};
    const Footage first = footageFor(lesson);
    REQUIRE(first.playerEntity() >= 0);
    const std::string hero = first.sprites.sprites[first.entities[first.playerEntity()].sprites.front()].name;
    lesson.videos.push_back(toy::screenRecording(toy::playFine(60, 2), folder / "second.mkv"));
    lesson.classify({hero}, Entity::Kind::Ignored);
    const Footage both = footageFor(lesson);
    const auto sprite = std::ranges::find(both.sprites.sprites, hero, &Sprite::name) - both.sprites.sprites.begin();
    REQUIRE(sprite < both.sprites.size());
    CHECK(both.entities[both.entityOf[sprite]].kind == Entity::Kind::Ignored);
}

TEST_CASE("A lesson of version 1 opens whole") {
    const std::filesystem::path file = test::fixturePath("core/games/fixtures/lesson-v1.game");
    const Game game = loadGame(file);
    const Lesson lesson = lessonOf(game, file);
    CHECK(lesson.videos.at(0).filename() == "play.mkv");
    CHECK(lesson.sprites.size() == 15);
    CHECK(lesson.watching.ignored == std::vector<Box>{{0, 0, 40, 10}});
    CHECK(lesson.playerSprites == std::vector<std::string>{"hero_standing_16"});
    CHECK(lesson.groups.at(0) == std::vector<std::string>{"solid_1", "solid_2"});
    CHECK(lesson.kinds.at("coin_0") == Entity::Kind::Ignored);
    CHECK(withLesson(*game.graph, lesson, game).graph->ruleCount() == game.graph->ruleCount());
}

TEST_CASE("A game that is seen from above is told from a side view") {
    const test::TempFolder folder;
    const auto sprites = toy::sprites(toy::fineGame());
    const Picture room = toy::playFine(1, 1).front().frame;
    std::vector<toy::Shot> shots(600, {room});
    for (int tick = 0; toy::Shot& shot : shots) {
        stamp(shot.frame, sprites[toy::Walker].picture, 10 + std::abs(tick % 300 - 150),
              2 + 2 * std::abs(tick % 96 - 48));
        ++tick;
    }
    CHECK_THAT(std::string(footageFor({{toy::save(shots, folder / "above.mkv", false)}}).shortfall()),
               ContainsSubstring("not a side-view"));
}
