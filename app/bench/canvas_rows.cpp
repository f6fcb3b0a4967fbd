#include "app/bench/groups.h"
#include "app/bench/hand.h"
#include "app/bench/inputs.h"
#include "widgets/games/graph/graph_canvas.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::bench {
namespace {

constexpr int kFrames = 40;
constexpr double kNearZoom = 1.5;

/// Drags from a point round a circle, at each of several zooms from the whole graph down to single nodes.
Samples timeDrags(const Bench& bench, games::GraphCanvas& canvas, const std::function<QPointF()>& grip) {
    Samples frames;
    for (const double closer : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        canvas.fit();
        canvas.zoomBy(std::pow(kNearZoom / canvas.zoom(), closer), canvas.rect().center());
        const QPointF start = grip();
        respond([&] { sendMouse(canvas, QEvent::MouseButtonPress, start); });
        for (int frame = 1; frame <= bench.repeats(kFrames / 2); ++frame) {
            const double angle = 4 * std::numbers::pi * frame / kFrames;
            const QPointF point = start + (40 * QPointF(std::sin(angle), 1 - std::cos(angle)));
            frames.add(respond([&] { sendMouse(canvas, QEvent::MouseMove, point); }).elapsedMs);
        }
        sendMouse(canvas, QEvent::MouseButtonRelease, start);
    }
    return frames;
}

} // namespace

void benchCanvas(const Bench& bench) {
    games::GraphCanvas canvas;
    canvas.setGame(games::Game::from(crowdedGraph(kCrowdNodes, kCrowdEdges, bench.seed)), true);
    present(canvas);
    const auto report = [&](const std::string& gesture, Samples frames) {
        bench.report({.name = "canvas-" + gesture,
                      .work = fmt::format("Graph canvas at {} nodes and {} edges: a frame of a {}", kCrowdNodes,
                                          kCrowdEdges, gesture),
                      .samples = std::move(frames),
                      .targets = {{Figure::P95, 16}}});
    };
    const games::NodeId middle = *std::ranges::min_element(std::views::iota(0, kCrowdNodes), {}, [&](int node) {
        return (canvas.positionOf(node) - canvas.rect().center()).manhattanLength();
    });
    canvas.select(middle); // A selected node shows all its bundles, which is the most that a frame draws.

    const double step = std::pow(kNearZoom / canvas.zoom(), 1.0 / kFrames);
    report("zoom", timeEach(bench.repeats(2 * kFrames), [&](int frame) {
               respond([&] { canvas.zoomBy(frame < kFrames ? step : 1 / step, canvas.rect().center()); });
           }));
    const auto besideNode = [&] { return canvas.positionOf(middle) + QPointF(50 * canvas.zoom(), 0); };
    report("pan", timeDrags(bench, canvas, besideNode));
    report("drag", timeDrags(bench, canvas, [&] { return canvas.positionOf(middle); }));
}

} // namespace triptych::bench
