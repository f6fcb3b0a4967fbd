#include "app/cli/game_verbs.h"
#include "app/cli/verb.h"
#include "core/games/benchmark/timings.h"
#include "core/games/graph/units.h"
#include "core/io/resources.h"
#include "widgets/render/games/graph_painter.h"

#include <QPainter>

#include <cmath>
#include <format>

namespace triptych::cli {
namespace {

using namespace games;

struct Options {
    std::filesystem::path video;
    std::filesystem::path sprites;
};

void report(const Reporter& reporter, std::string_view work, const Race& race) {
    Json json{{"work", work}, {"median_ms", rounded(race.ours.medianMs)}, {"p95_ms", rounded(race.ours.slowMs)}};
    std::string text =
        std::format("{:<42} median {:7.1f} ms  95th {:7.1f} ms", work, race.ours.medianMs, race.ours.slowMs);
    if (race.baseline.medianMs > 0) {
        const double ratio = race.baseline.medianMs / race.ours.medianMs;
        json.update({{"baseline_ms", rounded(race.baseline.medianMs)}, {"ratio", rounded(ratio, 1)}});
        text += std::format("  baseline {:7.1f} ms, {:.0f} times as long", race.baseline.medianMs, ratio);
    }
    reporter.result(json, text);
}

/// Frames of a zoom from the whole graph down to single nodes, with another node under the pointer in each.
Timing timeCanvas(const Game& game) {
    constexpr int kFrames = 40;
    GraphPainter graph;
    graph.setGame(game);
    QImage screen(1280, 720, QImage::Format_RGB32);
    const QRectF bounds = graph.bounds();
    const double fitted = std::min(screen.width() / bounds.width(), screen.height() / bounds.height());
    return timeEach(kFrames, [&](int frame) {
        const GraphLook look{.hovered = frame % graph.nodeCount(),
                             .zoom = fitted * std::pow(1.5 / fitted, 1.0 * frame / kFrames)};
        QRectF area({}, QSizeF(screen.size()) / look.zoom);
        area.moveCenter(bounds.center());
        screen.fill(Qt::white);
        QPainter painter(&screen);
        painter.scale(look.zoom, look.zoom);
        painter.translate(-area.topLeft());
        graph.paint(painter, area, look);
    });
}

void bench(const Options& options, const Reporter& reporter) {
    const bool usesSample = options.video.empty();
    const SpriteSet sprites(
        readSprites(usesSample ? resourcePath("games/sample/platformer.sprites") : options.sprites));
    report(reporter, "Sprite detection, one frame",
           raceDetection(usesSample ? resourcePath("games/sample/platformer.mkv") : options.video, sprites, {}));

    const auto standard = [](const char* name) { return Game::from(inStandardUnits(*loadNamed(name).graph)).graph; };
    const SharedGraph goal = standard("seahorse");
    report(reporter, "One expansion toward a goal",
           raceExpansion({standard("platformer"), standard("mr-rescue")}, *goal, {}));

    const auto graphics = startOffscreenGraphics();
    for (const auto& [nodes, edges] : {std::pair(300, 20'000), std::pair(3000, 200'000)}) {
        report(reporter, std::format("Canvas frame, {} nodes and {} edges", nodes, edges),
               {timeCanvas(Game::from(crowdedGraph(*goal, nodes, edges)))});
    }
}

} // namespace

void addGameBenchVerb(VerbGroup& group) {
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("bench", "Time detection, expansion and the canvas beside their baselines",
                               [options](Context& context) { bench(*options, context.reporter); });
    CLI::Option* video = verb.add_option("VIDEO", options->video, "Footage to detect in (default: the bundled clip)");
    video->needs(verb.add_option("--sprites", options->sprites, "Its sprites")->needs(video));
}

} // namespace triptych::cli
