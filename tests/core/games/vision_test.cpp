#include "core/common/random.h"
#include "core/games/learning/lesson.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/frame_picker.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/sheet.h"
#include "core/io/files.h"
#include "tests/core/games/toy_film.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;

namespace {

/// In how many frames the CSV has the hero exactly where it was, with the video's scale and margin applied.
int framesWithHero(const Film& film, std::span<const toy::Shot> shots, double scale = 1, int margin = 0) {
    const std::string csv = detectionsCsv(film, SpriteSet(toy::sprites()));
    int found = 0;
    for (int frame = 0; const toy::Shot& shot : shots) {
        found += csv.contains(fmt::format("\n{},hero,{},{}\n", frame++, margin + std::lround(scale * shot.hero.x),
                                          std::lround(scale * shot.hero.y)));
    }
    return found;
}

Film watchToy(const std::filesystem::path& video) {
    return watch(video, SpriteSet(toy::sprites()), {}, {});
}

} // namespace

TEST_CASE("Vision finds the player, the camera and the map, from sprites that face one way") {
    const test::TempFolder folder;
    const auto shots = toy::play(240, 1);
    const Footage footage = toy::footageOf(toy::save(shots, folder / "play.mkv"));
    const Clip& clip = footage.clips.front();

    CHECK(framesWithHero(clip.film, shots) == 240);
    CHECK(footage.playerEntity() == footage.entityOf[toy::Hero]);
    CHECK(footage.entityOf[footage.sprites.mirrorOf[toy::Hero]] == footage.playerEntity());
    CHECK(footage.entities[footage.entityOf[toy::Ground]].kind == Entity::Kind::Tile);
    REQUIRE(shots.back().camera.x > 64);
    CHECK(std::ranges::equal(clip.camera.positions, shots, {}, {}, &toy::Shot::camera));
    REQUIRE(clip.scenes.size() == 1);
    for (const Piece& piece : clip.scenes.front().pieces) {
        const NodeId node = footage.entities[piece.entity].sprites.front();
        CHECK(std::ranges::contains(toy::longLevel().placements, Placement{node % 5, piece.cell}));
    }
}

TEST_CASE("Hashed search finds every whole sprite that trying each place does") {
    const SpriteSet sprites(toy::sprites());
    const Picture frame = toy::play(60, 2).back().frame;
    const auto matcher = makeExactMatcher(sprites);
    const auto placeOf = [](const Match& match) { return std::tuple(match.sprite, match.x, match.y); };
    const std::vector<Match> hashed = matcher->search(frame);
    int whole = 0;
    for (int sprite = 0; sprite < sprites.size(); ++sprite) {
        const Template& pattern = matcher->templates()[sprite];
        for (int place = 0; !pattern.plain && place < frame.width * frame.height; ++place) {
            const auto match = matcher->verify(sprite, place % frame.width, place / frame.width);
            if (match && match->agreeing == std::ssize(pattern.pixels)) {
                ++whole;
                CHECK(std::ranges::count(hashed, placeOf(*match), placeOf) == 1);
            }
        }
    }
    CHECK(whole > 10);
}

TEST_CASE("A half-hidden sprite is still found") {
    auto shot = toy::play(1, 0).front();
    stamp(shot.frame, Picture::blank(12, 6, rgb(1, 2, 3)), shot.hero.x, shot.hero.y);
    const SpriteSet sprites(toy::sprites());
    const auto found = Detector(sprites, false).detect(shot.frame);
    REQUIRE(found.front().sprite == toy::Hero);
    CHECK(Point{found.front().x, found.front().y} == shot.hero);
    CHECK(found.front().percent < 80);
}

TEST_CASE("The scale of an enlarged, letterboxed video is found") {
    const double scale = GENERATE(2.0, 2.5);
    const test::TempFolder folder;
    const auto shots = toy::play(12, 1);
    auto enlarged = shots;
    for (toy::Shot& shot : enlarged) {
        const Picture large =
            resized(shot.frame, static_cast<int>(scale * toy::kWidth), static_cast<int>(scale * toy::kHeight));
        shot.frame = Picture::blank(large.width + 80, large.height, rgb(0, 0, 0));
        stamp(shot.frame, large, 40, 0);
    }
    const Film film = watchToy(toy::save(enlarged, folder / "large.mkv"));
    CHECK(film.calibration.framing.scale() == scale);
    CHECK(framesWithHero(film, shots, scale, 40) == 12);
}

TEST_CASE("Noise and another palette are matched with a tolerance") {
    const test::TempFolder folder;
    auto shots = toy::play(20, 2);
    Random random;
    for (toy::Shot& shot : shots) {
        for (Colour& colour : shot.frame.pixels) {
            colour = mix(mix(colour, rgb(255, 200, 150), 0.06F), static_cast<Colour>(random.next()), 0.08F);
        }
    }
    const Film film = watchToy(toy::save(shots, folder / "noisy.mkv"));
    CHECK(film.calibration.tolerant);
    CHECK(film.matchRate > 0.9);
    CHECK(framesWithHero(film, shots) == 20);
}

TEST_CASE("A sheet with a background colour is cut and masked") {
    Picture sheet = Picture::blank(120, 30, rgb(255, 0, 255));
    for (int left = 2; const Sprite& sprite : toy::sprites()) {
        stamp(sheet, sprite.picture, std::exchange(left, left + 20), 3);
    }
    CHECK(std::ranges::equal(cutSheet(sheet, "sheet"), toy::sprites(), {}, &Sprite::picture, &Sprite::picture));
}

TEST_CASE("A box is cut to its figure") {
    const toy::Shot shot = toy::play(1, 0).front();
    const auto sprites = toy::sprites();
    const Picture boxed = cutFromFrame(shot.frame, {shot.hero.x - 4, shot.hero.y - 4, 20, 22});
    CHECK(fingerprint(boxed) == fingerprint(sprites[toy::Hero].picture));
}

TEST_CASE("A cut starts a new scene, and a status bar is left out") {
    const test::TempFolder folder;
    auto shots = toy::play(260, 1);
    std::ranges::move(toy::play(60, 2), std::back_inserter(shots));
    for (toy::Shot& shot : shots) {
        stamp(shot.frame, toy::sprites()[toy::Coin].picture, 5, 3);
    }
    const Footage footage = toy::footageOf(toy::save(shots, folder / "two lives.mkv"));
    const Clip& clip = footage.clips.front();
    REQUIRE(clip.scenes.size() == 2);
    CHECK(clip.scenes.back().begin == 260);
    CHECK_FALSE(detectionsCsv(clip.film, footage.sprites).contains(",coin,5,3\n"));
}

TEST_CASE("The user's corrections overrule vision") {
    const test::TempFolder folder;
    Lesson lesson{{toy::save(toy::play(240, 1), folder / "play.mkv")}, toy::sprites()};
    const Viewing viewing = view(lesson, {});
    lesson.group({"ground", "ledge"});
    lesson.watching.ignored = {{0, 144, toy::kWidth, 16}};
    lesson.playerSprites = {"walker"};
    const Footage footage = review(viewing, lesson, {});
    CHECK(footage.entityOf[toy::Ground] == footage.entityOf[toy::Ledge]);
    CHECK(footage.playerEntity() == footage.entityOf[toy::Walker]);
    CHECK(std::ranges::max(footage.clips.front().film.frames.front(), {}, &Detection::y).y == 128);
}

TEST_CASE("A folder of frames is read in the order of its numbers, and any frame can be picked") {
    const test::TempFolder folder;
    const auto shots = toy::play(12, 1);
    for (int frame = 0; frame < 12; ++frame) {
        folder.write(fmt::format("frames/{}.png", frame), encodePng(shots[frame].frame));
    }
    CHECK(framesWithHero(watchToy(folder / "frames"), shots) == 12);
    FramePicker picker;
    for (const int frame : {10, 2, 99}) {
        CHECK(picker.pick(folder / "frames", frame, {}).picture == shots[std::min(frame, 11)].frame);
    }
}

TEST_CASE("Bad footage is named, and a truncated video is used as far as it goes") {
    const test::TempFolder folder;
    auto shots = toy::play(60, 1);
    const std::string bytes = readFile(toy::save(shots, folder / "whole.mkv"));
    const Film film = watchToy(folder.write("half.mkv", bytes.substr(0, bytes.size() / 2)));
    CHECK((film.frameCount() > 10 && film.frameCount() < 40));
    REQUIRE(film.warnings.size() == 1);
    CHECK_THAT(film.warnings.front(), ContainsSubstring("half.mkv ends early"));

    CHECK_THROWS_WITH(watchToy(folder.write("notes.mkv", "not a video")), ContainsSubstring("notes.mkv: not a video"));
    shots.resize(4);
    for (toy::Shot& shot : shots) {
        shot.frame = Picture::blank(toy::kWidth, toy::kHeight, toy::kSky);
    }
    CHECK_THROWS_WITH(watchToy(toy::save(shots, folder / "sky.mkv")), ContainsSubstring("none of the sprites appears"));
}

TEST_CASE("A button log reads the same however it was saved, and its other columns are never read") {
    const test::TempFolder folder;
    const char* text =
        GENERATE("frame,left,jump,camera_x,player_y,on_ground,events\n0,1,0,?,?,?,?\n1,0,1,?,?,?,?\n",
                 "\xEF\xBB\xBFMy run\r\n\r\nFrame;Left;JUMP;Camera X\r\n1;FALSE;TRUE;2,5\r\n0;TRUE;;0\r\n",
                 "Time,left,jump,Notes\n0.02,x,,first try\n0.03,,on,\n", "left\tjump\n1.0\t0\n\n0\t1\n");
    std::vector<std::string> warnings;
    const ButtonLog log = readButtonLog(folder.write("run.inputs.csv", text), warnings);
    CHECK(warnings.size() == (std::string_view(text).contains("Notes") ? 2 : 0));
    CHECK(log.columns == std::vector<std::string>{"left", "jump"});
    CHECK(log.rows == std::vector<std::uint64_t>{1, 2});
    CHECK_THROWS_WITH(readButtonLog(folder.write("bad.csv", "frame,jump\n0,0\n1,7\n"), warnings),
                      ContainsSubstring("bad.csv:3") && ContainsSubstring("\"jump\" must be 0 or 1"));
}
