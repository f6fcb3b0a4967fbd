#include "widgets/render/games/graph_export.h"

#include "core/games/graph/graph_json.h"
#include "core/games/graph/layout.h"
#include "core/io/files.h"
#include "widgets/render/games/graph_figure.h"
#include "widgets/render/games/level_painter.h"

namespace triptych::games {

void exportGame(const Game& game, const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file);
    if (suffix == ".game") {
        saveGame(file, game);
    } else if (suffix == ".dot" || suffix == ".gv") {
        writeFileAtomically(file, toDot(*game.graph));
    } else if (suffix == ".json") {
        writeFileAtomically(file, dumpJson(toJson(*game.graph), 1) + '\n');
    } else if (suffix == ".svg" || suffix == ".png") {
        exportFigures({figureOf(game)}, file);
    } else {
        throw Error(Place{file}, "a game is exported as .svg, .png, .dot, .json or .game");
    }
}

void exportLevelPicture(const GameGraph& game, const GameLevel& level, const std::filesystem::path& file) {
    if (suffixOf(file) != ".png") {
        throw Error(Place{file}, "a level's picture is written as .png");
    }
    writeFileAtomically(file, pngOf(LevelPainter(game, level).still()));
}

} // namespace triptych::games
