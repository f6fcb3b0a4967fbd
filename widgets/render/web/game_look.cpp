#include "widgets/render/web/game_look.h"

#include "core/common/mapped.h"
#include "core/games/explain/controls.h"
#include "core/games/graph/stand_in.h"
#include "core/games/graph/units.h"
#include "core/io/text.h"
#include "widgets/render/games/level_painter.h"

#include <QPainter>

#include <bit>

namespace triptych::web {

using namespace games;

namespace {

bool hasOnlyBundledArt(const Game& game) {
    std::vector<Picture> bundled{{}};
    for (const std::filesystem::path& file : bundledGames()) {
        const SharedGraph graph = loadGame(file).graph;
        bundled.append_range(mapped(graph->nodes, &Node::picture));
        bundled.append_range(mapped(inStandardUnits(*graph).nodes, &Node::picture));
    }
    return std::ranges::all_of(game.recipe ? game.recipe->sources : std::vector{game.graph}, [&](const auto& graph) {
        return std::ranges::all_of(graph->nodes,
                                   [&](const Node& node) { return std::ranges::contains(bundled, node.picture); });
    });
}

} // namespace

GameGraph asDrawn(const Game& game, bool usesOwnArt) {
    return usesOwnArt || hasOnlyBundledArt(game) ? *game.graph : withStandInArt(*game.graph);
}

Figure figureOf(const GameGraph& game, NodeId node, Gallery& gallery) {
    const Node& drawn = game.nodes[node];
    const auto tiles = [&](auto pixels) { return static_cast<float>(pixels) / static_cast<float>(game.tileSize); };
    return {.picture = gallery.add(toImage(drawn.picture), false),
            .width = tiles(drawn.picture.width),
            .height = tiles(drawn.picture.height),
            .sink = tiles(drawn.sink),
            .isShot = drawn.role == Role::Shot};
}

Look lookOf(const GameGraph& game, const GameLevel& level, Gallery& gallery, const Job& job) {
    const LevelPainter painter(game, level);
    QImage map(painter.size(), QImage::Format_ARGB32);
    {
        QPainter canvas(&map);
        painter.paint(canvas, {}, 0);
    }
    // The page has a sky of its own, in the backdrop's colour.
    const std::span pixels(reinterpret_cast<QRgb*>(map.bits()), map.sizeInBytes() / sizeof(QRgb));
    std::ranges::replace(pixels, game.backdrop, 0);

    Look look{.hero = {figureOf(game, game.player(), gallery)},
              .screen = {game.screenColumns, game.screenRows},
              .skyTop = mix(game.backdrop, rgb(0, 0, 24), 0.14F),
              .skyBottom = mix(game.backdrop, rgb(255, 255, 255), 0.08F)};
    look.scenery = gallery.addCells(
        {0, 0, level.columns, level.rows}, {game.tileSize, game.tileSize}, false,
        [&](QPainter& canvas, play::Area /*cells*/) { canvas.drawImage(0, 0, map); }, job);
    for (NodeId node = 0; node < game.nodeCount(); ++node) {
        look.things.push_back(figureOf(game, node, gallery));
    }
    return look;
}

std::vector<Control> pageControlsOf(const GameGraph& game) {
    return mapped(controlsOf(game), [](const games::Control& control) {
        const auto first = static_cast<Button>(std::countr_zero(control.buttons));
        const std::string& words = control.action; // Such as "jump, glide".
        const std::size_t comma = std::min(words.find(", "), words.size());
        return Control{.button = first == Button::Left ? Button::Right : first,
                       .name = toUpper(words.substr(0, 1)) + words.substr(1, comma - 1),
                       .detail = words.substr(std::min(comma + 2, words.size()))};
    });
}

} // namespace triptych::web
