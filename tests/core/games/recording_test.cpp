#include "core/common/random.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/sheet.h"
#include "core/games/learning/vision/timing.h"
#include "core/games/learning/vision/video.h"
#include "core/io/text.h"
#include "tests/core/games/toy_film.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ranges>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

namespace {

constexpr int kTicks = 200;

const SpriteSet& toySprites() {
    static const SpriteSet kSprites(toy::sprites());
    return kSprites;
}

/// The toy game, filmed with one frame a tick.
const Clip& cleanClip() {
    static const Clip kClip = [] {
        const test::TempFolder folder;
        return loadClip(toy::save(toy::play(kTicks, 1), folder / "play.mkv"), toySprites(), {}, {});
    }();
    return kClip;
}

/// The same play as a recorder caught it, by the tick and the time of each frame. Its log has a row for each tick.
Clip recorded(float statedRate, const std::vector<std::pair<int, double>>& frames) {
    Clip clip{{.path = "play.mkv", .framesPerSecond = statedRate, .calibration = cleanClip().film.calibration},
              cleanClip().log};
    Film& film = clip.film;
    for (const auto& [tick, time] : frames) {
        film.videoFrames.push_back(film.frameCount());
        film.times.push_back(time);
        film.repeats.push_back(!film.frames.empty() && film.frames.back() == cleanClip().film.frames[tick]);
        film.frames.push_back(cleanClip().film.frames[tick]);
    }
    keepGameTime(clip, toySprites());
    return clip;
}

/// The share of ticks in which the hero is within 2 px of where it really was.
double heroAccuracy(const Film& film) {
    const auto isHero = [](const Detection& found) { return toySprites().sprites[found.sprite].name == "hero"; };
    int near = 0;
    for (const auto& [seen, truth] : std::views::zip(film.frames, cleanClip().film.frames)) {
        const auto is = std::ranges::find_if(seen, isHero);
        const auto was = std::ranges::find_if(truth, isHero);
        near += is != seen.end() && std::abs(is->x - was->x) <= 2 && std::abs(is->y - was->y) <= 2 ? 1 : 0;
    }
    return 1.0 * near / kTicks;
}

std::string notesOn(const Clip& clip) {
    return join(clip.film.warnings, " ");
}

} // namespace

TEST_CASE("Footage with one frame a tick is left as it is") {
    CHECK(cleanClip().film.frameCount() == kTicks);
    CHECK(cleanClip().film.framesPerSecond == 30);
    CHECK(cleanClip().film.warnings.empty());
}

TEST_CASE("A game that was filmed faster than it runs is read at its own rate, with a log of ticks or of frames") {
    const int rate = GENERATE(40, 50, 60, 75, 120);
    const bool logsFrames = GENERATE(false, true);
    CAPTURE(rate, logsFrames);
    const test::TempFolder folder;
    const auto shots = toy::play(kTicks, 1);
    std::vector<toy::Shot> filmed;
    VideoWriter writer(folder / "fast.mkv", toy::kWidth, toy::kHeight, static_cast<float>(rate));
    for (int frame = 0; frame * 30 / rate < kTicks; ++frame) {
        writer.write(filmed.emplace_back(shots[frame * 30 / rate]).frame);
    }
    toy::save(logsFrames ? filmed : shots, folder / "fast.log.mkv");
    rename(folder / "fast.log.inputs.csv", folder / "fast.inputs.csv");
    writer.finish();

    const Clip clip = loadClip(folder / "fast.mkv", toySprites(), {}, {});
    CHECK(clip.film.framesPerSecond == 30);
    CHECK(clip.film.frameCount() == kTicks);
    CHECK(heroAccuracy(clip.film) == 1);
    CHECK(clip.log.rows == cleanClip().log.rows);
    CHECK_THAT(notesOn(clip), ContainsSubstring("read at 30 ticks a second"));
}

TEST_CASE("Frames that were lost are filled in, whether they left a gap or a repeat") {
    const bool leavesGaps = GENERATE(true, false);
    CAPTURE(leavesGaps);
    Random random(1);
    std::vector<std::pair<int, double>> frames{{0, 0}};
    for (int tick = 1; tick < kTicks; ++tick) {
        if (tick == kTicks - 1 || !random.chance(0.15)) {
            frames.emplace_back(tick, tick / 30.0);
        } else if (!leavesGaps) {
            frames.emplace_back(frames.back().first, tick / 30.0);
        }
    }
    const Clip clip = recorded(leavesGaps ? 25.5F : 30, frames);
    CHECK(clip.film.framesPerSecond == 30);
    CHECK(clip.film.frameCount() == kTicks);
    CHECK(heroAccuracy(clip.film) > 0.95);
    CHECK(clip.log.rows == cleanClip().log.rows);
    CHECK_THAT(notesOn(clip), ContainsSubstring("filled in"));
    CHECK(notesOn(clip).contains("variable frame rate") == leavesGaps);
}

TEST_CASE("Uneven timestamps add no ticks and take none away") {
    Random random(2);
    std::vector<std::pair<int, double>> frames;
    frames.reserve(kTicks);
    for (int tick = 0; tick < kTicks; ++tick) {
        frames.emplace_back(tick, (tick + random.uniform(0, 0.5)) / 30);
    }
    const Clip clip = recorded(30, frames);
    CHECK(clip.film.framesPerSecond == 30);
    CHECK(clip.film.frameCount() == kTicks);
    CHECK(heroAccuracy(clip.film) == 1);
}

TEST_CASE("Clips of different rates are brought to one, and say so") {
    std::vector<std::pair<int, double>> frames;
    for (int tick = 0; tick < kTicks; tick += 2) {
        frames.emplace_back(tick, tick / 30.0);
    }
    const Footage footage = analyse(toySprites(), {recorded(15, frames), cleanClip()}, {}, {});
    CHECK(footage.clips.front().film.framesPerSecond == 30);
    CHECK(heroAccuracy(footage.clips.front().film) > 0.9);
    CHECK_THAT(notesOn(footage.clips.front()), ContainsSubstring("15 ticks a second, and was resampled to the 30"));
    CHECK(notesOn(footage.clips.back()).empty());
}

TEST_CASE("A stretched picture is read as the game drew it") {
    const auto [width, height] = GENERATE(std::pair(384, 160), std::pair(560, 400), std::pair(384, 420));
    CAPTURE(width, height);
    const test::TempFolder folder;
    auto shots = toy::play(12, 1);
    for (toy::Shot& shot : shots) {
        shot.frame = resized(shot.frame, width, height);
    }
    const Film film = watch(toy::save(shots, folder / "wide.mkv"), toySprites(), {}, {});
    CHECK(film.calibration.framing.isStretched());
    CHECK(std::ranges::equal(film.frames, cleanClip().film.frames | std::views::take(12)));
}

TEST_CASE("A report claims no match for footage that taught next to nothing") {
    const test::TempFolder folder;
    const SpriteSet heroAlone({toy::sprites()[toy::Hero]});
    const Clip clip = loadClip(toy::save(toy::play(60, 1), folder / "play.mkv"), heroAlone, {}, {});
    const std::string report = join(learnGame(analyse(heroAlone, {clip}, {}, {}), "Game", 0, {}).graph.report, " ");
    CHECK_THAT(report, StartsWith("Too little was learned") && !ContainsSubstring("%"));
}

TEST_CASE("Ruled lines make no difference to a sheet") {
    const Colour page = GENERATE(rgb(255, 0, 255), Colour{0});
    const int thickness = GENERATE(1, 2);
    const bool isFramed = GENERATE(true, false);
    CAPTURE(page, thickness, isFramed);
    const int pitch = 20 + thickness;
    const int margin = isFramed ? thickness : 0;
    const auto sheetRuledIn = [&](Colour ink) {
        Picture sheet = Picture::blank(3 * pitch - thickness + 2 * margin, 2 * pitch - thickness + 2 * margin, ink);
        for (int index = 0; index < 6; ++index) {
            const Point corner{margin + index % 3 * pitch, margin + index / 3 * pitch};
            for (int y = 0; y < 20; ++y) {
                std::fill_n(&sheet.at(corner.x, corner.y + y), 20, page);
            }
            stamp(sheet, toy::sprites()[index % 5].picture, corner.x, corner.y + 2);
        }
        return cutSheet(sheet, "sheet");
    };
    const std::vector<Sprite> ruled = sheetRuledIn(toy::sprites()[toy::Hero].picture.at(6, 6));
    REQUIRE(ruled.size() == 6);
    CHECK(std::ranges::equal(ruled, sheetRuledIn(page), {}, &Sprite::picture, &Sprite::picture));
}

TEST_CASE("The tiles of a ruled sheet keep their own ground colour") {
    Picture tile = Picture::blank(16, 16, rgb(120, 84, 40));
    for (int speck = 0; speck < 4; ++speck) {
        stamp(tile, Picture::blank(2, 2, rgb(60, 40, 20)), 1 + 4 * speck, 2 + 3 * speck);
    }
    Picture sheet = Picture::blank(52, 18, rgb(0, 96, 96));
    for (const int left : {1, 18, 35}) {
        stamp(sheet, tile, left, 1);
    }
    CHECK(std::ranges::count(cutSheet(sheet, "sheet"), tile, &Sprite::picture) == 3);
}
