#include "app/cli/game_verbs.h"
#include "app/cli/verb.h"
#include "core/games/graph/game_file.h"
#include "core/games/learning/learn.h"
#include "core/games/learning/rules/prediction.h"
#include "core/games/learning/vision/button_log.h"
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
    float scale = 0;
    std::vector<std::array<int, 4>> ignored;
    Path level;
    int horizon = 0;
    int seconds = 60;
    std::string name;
    std::string credit;
    std::string player;

    WatchOptions watching() const {
        WatchOptions options{scale};
        for (const auto& [x, y, width, height] : ignored) {
            options.ignored.push_back({x, y, width, height});
        }
        return options;
    }
};

void addWatchOptions(CLI::App& verb, Options& options) {
    verb.add_option("--sprites", options.sprites, "A folder of sprites, or a sprite sheet")->required();
    verb.add_option("--scale", options.scale, "Video pixels to a game pixel; found by itself if not given")
        ->check(CLI::Range(0.25, 64.0));
    verb.add_option("--ignore", options.ignored, "Ignore the screen area X,Y,WIDTH,HEIGHT, in game pixels")
        ->delimiter(',')
        ->allow_extra_args(false);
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

Corrections correctionsFor(const Options& options, const SpriteSet& sprites) {
    if (options.player.empty()) {
        return {};
    }
    const auto found = std::ranges::find(sprites.sprites, options.player, &Sprite::name);
    if (found == sprites.sprites.end()) {
        throw CLI::ValidationError("--player", "there is no sprite named " + options.player);
    }
    return {{static_cast<int>(found - sprites.sprites.begin())}};
}

void learn(const Options& options, Context& context) {
    Reporter& reporter = context.reporter;
    const Stopwatch stopwatch;
    auto sprites = spritesFor(options, reporter);
    if (!sprites) {
        return;
    }
    const Corrections corrections = correctionsFor(options, *sprites);
    std::vector<Clip> clips;
    for (const Path& video : options.videos) {
        reporter.attempt(video,
                         [&] { clips.push_back(loadClip(video, *sprites, options.watching(), reporter.job())); });
    }
    if (clips.empty()) {
        return;
    }
    reporter.attempt(options.output, [&] {
        const Footage footage = analyse(std::move(*sprites), std::move(clips), corrections, reporter.job());
        LearnedGame learned = learnGame(footage, options.name.empty() ? options.output.stem().string() : options.name,
                                        context.seed, reporter.job());
        learned.graph.credit = options.credit;
        const GameGraph& game = learned.graph;
        saveGame(options.output, Game::from(game));
        for (std::size_t scene = 0; !options.maps.empty() && scene < learned.filmedLevels.size(); ++scene) {
            exportLevelPicture(game, learned.filmedLevels[scene], options.maps / fmt::format("scene-{}.png", scene));
        }
        for (const std::string& line : game.report) {
            reporter.note(line);
        }
        reporter.result({{"file", options.output.string()},
                         {"nodes", game.nodeCount()},
                         {"edges", game.edgeCount()},
                         {"rules", game.ruleCount()},
                         {"report", game.report},
                         {"elapsed_ms", stopwatch.elapsedMs()}},
                        fmt::format("{}: {} nodes, {} edges, {} rules", options.output.string(), game.nodeCount(),
                                    game.edgeCount(), game.ruleCount()));
    });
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
        reporter.result(
            {{"file", video.string()},
             {"player_error_px", rounded(prediction.playerError)},
             {"constant_velocity_error_px", rounded(prediction.constantVelocityError)},
             {"windows", prediction.windows},
             {"horizon", horizon},
             {"elapsed_ms", stopwatch.elapsedMs()}},
            fmt::format(
                "{} frames ahead, the rules miss by {:.1f} px and constant velocity by {:.1f} px, over {} windows",
                horizon, prediction.playerError, prediction.constantVelocityError, prediction.windows));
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
    addWatchOptions(detecting, *options);

    CLI::App& learning =
        group.add("learn", "Learn a game's rules and levels from video", [options](Context& c) { learn(*options, c); });
    learning
        .add_option("VIDEO", options->videos, "Videos or folders of frames, each with NAME.inputs.csv if it has a log")
        ->required();
    learning.add_option("-o,--output", options->output, "The .game to write")->required();
    learning.add_option("--name", options->name, "The game's name; by default, the output's");
    learning.add_option("--credit", options->credit, "Whose game and footage this is");
    learning.add_option("--player", options->player, "One of the player's sprites, if the wrong thing is taken for it");
    learning.add_option("--maps", options->maps, "A folder for pictures of the stitched maps");
    addWatchOptions(learning, *options);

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
    addWatchOptions(predicting, *options);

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
