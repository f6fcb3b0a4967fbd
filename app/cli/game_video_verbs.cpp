#include "app/cli/game_verbs.h"
#include "app/cli/verb.h"
#include "core/common/mapped.h"
#include "core/games/graph/picture_png.h"
#include "core/games/learning/lesson_file.h"
#include "core/games/learning/replay.h"
#include "core/games/learning/report.h"
#include "core/games/learning/rules/prediction.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/timing.h"
#include "core/io/files.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"
#include "widgets/render/games/editor_camera.h"
#include "widgets/render/games/graph_export.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::cli {
namespace {

using namespace games;
using Path = std::filesystem::path;

struct Options {
    std::vector<Path> videos;
    Path sprites;
    Path game;
    Path output;
    Path maps;
    Path found;
    Path track;
    Path replay;
    std::optional<std::array<int, 4>> area;
    int tileSize = 0;
    bool keepsStatusBar = false;
    std::vector<std::string> leftOut;
    std::vector<std::vector<std::string>> groups;
    float scale = 0;
    std::vector<std::array<int, 4>> ignored;
    Path level;
    int horizon = 0;
    int seconds = 60;
    std::string name;
    std::string credit;
    std::string player;

    /// `options`, with whatever was given in place of what they had.
    WatchOptions watching(WatchOptions options = {}) const {
        options.scale = scale > 0 ? scale : options.scale;
        options.tileSize = tileSize > 0 ? tileSize : options.tileSize;
        options.area = area ? std::make_from_tuple<Box>(*area) : options.area;
        options.findsStatusBar &= !keepsStatusBar;
        for (const auto& [x, y, width, height] : ignored) {
            options.ignored.push_back({x, y, width, height});
        }
        return options;
    }
};

/// Returns the option for sprites.
CLI::Option* addWatchOptions(CLI::App& verb, Options& options) {
    verb.add_option("--area", options.area,
                    "Where the game lies: X,Y,WIDTH,HEIGHT in video pixels; found by itself if not given")
        ->delimiter(',')
        ->allow_extra_args(false);
    verb.add_option("--scale", options.scale, "Video pixels to a game pixel; found by itself if not given")
        ->check(CLI::Range(0.25, 64.0));
    verb.add_option("--ignore", options.ignored, "Ignore the screen area X,Y,WIDTH,HEIGHT, in game pixels")
        ->delimiter(',')
        ->allow_extra_args(false);
    return verb.add_option("--sprites", options.sprites, "A folder of sprites, or a sprite sheet");
}

/// Nothing, if they were refused.
std::optional<SpriteSet> spritesFor(const Options& options, Reporter& reporter) {
    std::optional<SpriteSet> sprites;
    reporter.attempt(options.sprites, [&] { sprites.emplace(readSprites(options.sprites)); });
    return sprites;
}

void detect(const Options& options, Reporter& reporter) {
    const auto sprites = spritesFor(options, reporter);
    if (!sprites) {
        return;
    }
    const Path& video = options.videos.front();
    reporter.attempt(video, [&] {
        const Stopwatch stopwatch;
        const Film film = watch(video, *sprites, options.watching(), reporter.job());
        writeFileAtomically(options.output, detectionsCsv(film, *sprites));
        for (const std::string& warning : film.warnings) {
            reporter.note(warning);
        }
        const Framing& framing = film.calibration.framing;
        const std::string down =
            framing.isStretched() ? fmt::format(" across and {:.3g} down", framing.scaleDown()) : "";
        const std::string verdict =
            film.isDoubtful ? "the matches are probably false"
                            : fmt::format("{:.0f}% of the detected sprites' pixels matched", 100 * film.matchRate);
        reporter.result({{"file", video.string()},
                         {"frames", film.frameCount()},
                         {"scale", rounded(framing.scale())},
                         {"scale_down", rounded(framing.scaleDown())},
                         {"doubtful", film.isDoubtful},
                         {"tolerant", film.calibration.tolerant},
                         {"match_rate", rounded(film.matchRate)},
                         {"warnings", film.warnings},
                         {"elapsed_ms", stopwatch.elapsedMs()}},
                        fmt::format("{}: {} frames at scale {:.3g}{}; {}", options.output.string(), film.frameCount(),
                                    framing.scale(), down, verdict));
    });
}

/// Nothing, if its sprites or its game were refused.
std::optional<Lesson> lessonFor(const Options& options, Game& before, Reporter& reporter) {
    std::optional<Lesson> lesson = Lesson();
    if (!options.game.empty()) {
        lesson.reset();
        reporter.attempt(options.game, [&] { lesson = lessonOf(before = loadGame(options.game), options.game); });
    }
    if (lesson && !options.sprites.empty()) {
        lesson->sprites.clear();
        reporter.attempt(options.sprites, [&] { lesson->sprites = readSprites(options.sprites); });
        lesson = lesson->sprites.empty() ? std::nullopt : lesson;
    }
    if (lesson) {
        lesson->watching = options.watching(lesson->watching);
        std::ranges::copy_if(options.videos, std::back_inserter(lesson->videos), [&](const Path& video) {
            return !before.graph || !std::ranges::contains(lesson->videos, std::filesystem::absolute(video));
        });
    }
    return lesson;
}

void correct(Lesson& lesson, const Options& options, std::span<const Sprite> sprites) {
    const auto known = [&](const char* flag, const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (!std::ranges::contains(sprites, name, &Sprite::name)) {
                throw CLI::ValidationError(flag, "there is no sprite named " + name);
            }
        }
        return names;
    };
    if (!options.player.empty()) {
        lesson.classify(known("--player", {options.player}), Entity::Kind::Player);
    }
    lesson.classify(known("--leave-out", options.leftOut), Entity::Kind::Ignored);
    for (const std::vector<std::string>& group : options.groups) {
        lesson.group(known("--group", group));
    }
}

/// A folder for each thing, so that the user can see how the sprites were grouped.
void saveSprites(const Footage& footage, const Path& folder) {
    constexpr std::array kKinds{"tile", "still", "moving", "player", "left-out"};
    for (int index = 0; const Entity& entity : footage.entities) {
        const std::string kind = kKinds.at(std::to_underlying(entity.kind));
        const bool isAlone = entity.kind == Entity::Kind::Tile || entity.kind == Entity::Kind::Player;
        const Path home = folder / (isAlone ? kind : fmt::format("{}-{}", kind, ++index));
        for (const int sprite : entity.sightings > 0 ? entity.sprites : std::vector<int>()) {
            const Sprite& given = footage.sprites.sprites[footage.sprites.givenOf(sprite)];
            writeFileAtomically(home / (given.name + ".png"), encodePng(given.picture));
        }
    }
}

void saveEvidence(const Options& options, const Footage& footage, const LearnedGame& learned, const Replay& replay,
                  const Job& job) {
    for (std::size_t scene = 0; !options.maps.empty() && scene < learned.filmedLevels.size(); ++scene) {
        exportLevelPicture(learned.graph, learned.filmedLevels[scene],
                           options.maps / fmt::format("scene-{}.png", scene));
    }
    if (!options.track.empty()) {
        writeFileAtomically(options.track, trackCsv(footage));
    }
    if (!options.replay.empty() && !replay.steps().empty()) {
        writeReplay(replay, footage, options.replay, job);
    }
}

void learn(const Options& options, Context& context) {
    Reporter& reporter = context.reporter;
    const Stopwatch stopwatch;
    Game before;
    std::optional<Lesson> lesson = lessonFor(options, before, reporter);
    if (!lesson) {
        return;
    }
    if (!lesson->sprites.empty()) { // a mistyped name need not wait for the videos
        Lesson trial = *lesson;
        correct(trial, options, lesson->sprites);
    }
    Viewing viewing =
        view(*lesson, reporter.job(), [&](const Path& video, const auto& watch) { reporter.attempt(video, watch); });
    // A game must not lose the clips that it had.
    if (viewing.clips.empty() || (before.graph && viewing.clips.size() < lesson->videos.size())) {
        return;
    }
    lesson->videos = mapped(viewing.clips, [](const Clip& clip) { return clip.film.path; });
    correct(*lesson, options, viewing.sprites.sprites);
    reporter.attempt(options.output, [&] {
        const Footage footage = review(std::move(viewing), *lesson, reporter.job());
        if (!options.found.empty()) {
            saveSprites(footage, options.found);
        }
        if (footage.sprites.wereFound && !footage.shortfall().empty()) {
            throw Error(
                Place{.file = lesson->videos.front()},
                fmt::format("too little was learned to make a game: {}. {}", footage.shortfall(), adviceOn(footage)));
        }
        const std::string name = before.graph ? before.graph->name : options.output.stem().string();
        LearnedGame learned =
            learnGame(footage, options.name.empty() ? name : options.name, context.seed, reporter.job());
        learned.graph.credit = options.credit.empty() && before.graph ? before.graph->credit : options.credit;
        const Replay replay = putToTheTest(learned, footage);
        const Game saved = withLesson(learned.graph, *lesson, before);
        saveGame(options.output, saved);
        saveEvidence(options, footage, learned, replay, reporter.job());
        const GameGraph& game = *saved.graph;
        for (const std::string& line : game.report) {
            reporter.note(line);
        }
        const Framing& framing = footage.clips.front().film.calibration.framing;
        reporter.result({{"file", options.output.string()},
                         {"nodes", game.nodeCount()},
                         {"edges", game.edgeCount()},
                         {"rules", game.ruleCount()},
                         {"area", {framing.area.x, framing.area.y, framing.area.width, framing.area.height}},
                         {"scale", rounded(framing.scale())},
                         {"scale_down", rounded(framing.scaleDown())},
                         {"tile_size", game.tileSize},
                         {"ticks_per_second", rounded(game.ticksPerSecond)},
                         {"player_seen", rounded(playerShare(footage))},
                         {"replay_within_tile", rounded(replay.faithfulShare())},
                         {"coasting_within_tile", rounded(replay.coastingShare())},
                         {"report", game.report},
                         {"elapsed_ms", stopwatch.elapsedMs()}},
                        fmt::format("{}: {} nodes, {} edges, {} rules", options.output.string(), game.nodeCount(),
                                    game.edgeCount(), game.ruleCount()));
    });
}

void addLearnOptions(CLI::App& verb, Options& options) {
    verb.add_option("VIDEO", options.videos, "Videos or folders of frames, each with NAME.inputs.csv if it has a log")
        ->required();
    verb.add_option("-o,--output", options.output, "The .game to write")->required();
    verb.add_option("--add-to", options.game,
                    "A learned game to add these videos to; its corrections and edits are kept");
    verb.add_option("--name", options.name, "The game's name; by default, the output's");
    verb.add_option("--credit", options.credit, "Whose game and footage this is");
    addWatchOptions(verb, options)->description("A folder of sprites, or a sprite sheet; without it they are found");
    verb.add_option("--tile", options.tileSize, "The size of a tile in game pixels; found by itself if not given")
        ->check(CLI::Range(WatchOptions::kSmallestTile, WatchOptions::kLargestTile));
    verb.add_flag("--keep-status-bar", options.keepsStatusBar, "Do not leave out what looks like a status bar");
    verb.add_option("--player", options.player, "One of the player's sprites, if the wrong thing is taken for it");
    verb.add_option("--leave-out", options.leftOut, "Sprites of things that are no part of the game: A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    verb.add_option_function<std::vector<std::string>>(
            "--group",
            [&options](const std::vector<std::string>& lists) {
                options.groups = mapped(lists, [](const std::string& list) { return CLI::detail::split(list, ','); });
            },
            "Sprites that are one thing, apart from all others: A,B")
        ->allow_extra_args(false);
    verb.add_option("--save-sprites", options.found,
                    "A folder for the sprites as they were grouped; their files give their names");
    verb.add_option("--maps", options.maps, "A folder for pictures of the stitched maps");
    verb.add_option("--track", options.track, "A CSV for where the player was in each frame");
    verb.add_option("--replay", options.replay, "An .mkv for the footage beside the learned rules' replay of it");
}

void predictFrom(const Options& options, Reporter& reporter) {
    Game game;
    reporter.attempt(options.game, [&] { game = loadNamed(options.game); });
    auto sprites = spritesFor(options, reporter);
    if (!game.graph || !sprites) {
        return;
    }
    const Path& video = options.videos.front();
    reporter.attempt(video, [&] {
        const Stopwatch stopwatch;
        const Corrections known{playerSpritesIn(*game.graph, *sprites)};
        std::vector<Clip> clips = loadClips(options.videos, *sprites, options.watching(), reporter.job());
        resample(clips.front(), *sprites, game.graph->ticksPerSecond, game.graph->name);
        const Footage footage = analyse(std::move(*sprites), std::move(clips), known, reporter.job());
        const Clip& clip = footage.clips.front();
        for (const std::string& warning : clip.film.warnings) {
            reporter.note(warning);
        }
        if (clip.log.columns.empty()) {
            reporter.note(
                "There is no button log. Buttons are inferred from the whole clip, so this is no test of foresight.");
        }
        const int horizon =
            options.horizon > 0 ? options.horizon : static_cast<int>(std::lround(clip.film.framesPerSecond / 2));
        const Prediction prediction = predict(*game.graph, footage, horizon, reporter.job());
        if (!options.output.empty()) {
            writeFileAtomically(options.output, traceCsv(prediction));
        }
        std::string text = fmt::format(
            "{} frames ahead, the rules miss by {:.1f} px and constant velocity by {:.1f} px, over {} windows", horizon,
            prediction.playerError, prediction.constantVelocityError, prediction.windows);
        Json things = Json::array();
        for (const Prediction::Thing& thing : prediction.things) {
            things.push_back({{"name", thing.name},
                              {"error_px", rounded(thing.error)},
                              {"constant_velocity_error_px", rounded(thing.constantVelocityError)},
                              {"windows", thing.windows}});
            text += fmt::format("\n  {}: {:.1f} px against {:.1f} px, over {} windows", thing.name, thing.error,
                                thing.constantVelocityError, thing.windows);
        }
        const auto overThings = [&](float error) { return things.empty() ? Json() : Json(rounded(error)); };
        reporter.result({{"file", video.string()},
                         {"player_error_px", rounded(prediction.playerError)},
                         {"constant_velocity_error_px", rounded(prediction.constantVelocityError)},
                         {"windows", prediction.windows},
                         {"things_error_px", overThings(prediction.thingError)},
                         {"things_constant_velocity_error_px", overThings(prediction.thingConstantVelocityError)},
                         {"things_windows", prediction.thingWindows},
                         {"things", things},
                         {"horizon", horizon},
                         {"elapsed_ms", stopwatch.elapsedMs()}},
                        text);
    });
}

void film(const Options& options, const Context& context) {
    const Stopwatch stopwatch;
    const levels::Course course = courseOf(levels::flatten(levels::openMap(options.level).map));
    Random random(context.seed);
    const std::vector<Life> lives = improvise(course, options.seconds, random);
    const auto graphics = startOffscreenGraphics();
    const int frames = filmLives(course, lives, options.output, context.reporter.job());
    const std::string sprites = spriteFolderOf(options.output).string();
    context.reporter.result({{"file", options.output.string()},
                             {"sprites", sprites},
                             {"frames", frames},
                             {"lives", lives.size()},
                             {"elapsed_ms", stopwatch.elapsedMs()}},
                            fmt::format("{}: {} frames, with a button log; the sprites are in {}",
                                        options.output.string(), frames, sprites));
}

} // namespace

void addGameVideoVerbs(VerbGroup& group) {
    const auto options = std::make_shared<Options>();

    CLI::App& detecting =
        group.add("detect", "Find sprites in a video", [options](Context& c) { detect(*options, c.reporter); });
    detecting.add_option("VIDEO", options->videos, "A video, or a folder of frames")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    detecting.add_option("-o,--output", options->output, "The CSV to write")->required();
    addWatchOptions(detecting, *options)->required();

    addLearnOptions(
        group.add(
            "learn", "Learn a game's rules and levels from video", [options](Context& c) { learn(*options, c); },
            [options] {
                return isSameFile(options->game, options->output) && options->track.empty() && options->replay.empty();
            }),
        *options);

    CLI::App& predicting = group.add("predict", "Test a game's rules against a video",
                                     [options](Context& c) { predictFrom(*options, c.reporter); });
    predicting.add_option("GAME", options->game, "A learned game")->required();
    predicting.add_option("VIDEO", options->videos, "A video of that game")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    predicting
        .add_option("--horizon", options->horizon, "How many of the game's ticks ahead; by default, half a second")
        ->check(CLI::Range(1, 100'000));
    predicting.add_option("--trace", options->output, "A CSV for the displacement predicted from each frame");
    addWatchOptions(predicting, *options)->required();

    CLI::App& filming =
        group.add("film", "Film a bot playing a level of the editor, as footage to learn from",
                  [options](Context& c) { c.reporter.attempt(options->level, [&] { film(*options, c); }); });
    filming.add_option("LEVEL", options->level, "A level in any format that the editor opens")->required();
    filming.add_option("-o,--output", options->output, "The .mkv to write; its log and sprites go beside it")
        ->required();
    filming.add_option("--seconds", options->seconds, "About how long to play")
        ->check(CLI::Range(1, 600))
        ->capture_default_str();
}

} // namespace triptych::cli
