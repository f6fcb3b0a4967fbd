#include "core/games/explain/description.h"
#include "core/games/explain/session.h"
#include "core/games/graph/layout.h"
#include "core/games/graph/sentences.h"
#include "core/games/learning/lesson_file.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/sheet.h"
#include "core/games/learning/vision/sprites.h"
#include "core/games/level_model/sampling.h"
#include "tests/fuzz/targets.h"

namespace triptych::test {
namespace {

using namespace games;

void game(const FuzzInput& input) {
    const auto [read, session] = loadWithSession(input.asZip("a.game"));
    const GameGraph graph = read.recipe ? Realiser(*read.recipe).graph() : *read.graph;
    toDot(graph);
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        std::ranges::for_each(graph.nodes[id].rules, [&](const Rule& rule) { sentence(graph, id, rule); });
    }
    describeGame(read);
    session.level ? judgeLevel(*read.graph, *session.level) : sampleLevel(graph, 0, {}, 1);
    saveWithSession(input.folder / "b.game", {read, session});
    expect(*readBack([&] { return loadWithSession(input.folder / "b.game"); }).game.graph == *read.graph,
           "a game is saved as it was read");
    if (read.lesson) {
        withLesson(*read.graph, lessonOf(read, input.folder / "a.game"), read);
    }
}

void buttonLog(const FuzzInput& input) {
    std::vector<std::string> warnings;
    expect(!readButtonLog(input.asFile("a.inputs.csv"), warnings).rows.empty(), "a log has rows");
}

/// The first byte is the width, and each later one a pixel. Decoding an image file is OpenCV's work.
void spriteSheet(const FuzzInput& input) {
    const int width = input.bytes.empty() ? 1 : 1 + (static_cast<unsigned char>(input.bytes.front()) % 64);
    auto sheet = Picture::blank(width, 1 + (static_cast<int>(input.bytes.size()) / width));
    for (std::size_t at = 1; at < input.bytes.size(); ++at) {
        sheet.pixels[at - 1] = input.bytes[at] == '.' ? 0 : rgb(input.bytes[at] & 0x7F, 0, 0);
    }
    const SpriteSet sprites(cutSheet(sheet, "sheet"));
    expect(std::ssize(sprites.mirrorOf) == sprites.size(), "every sprite has a mirror image");
}

} // namespace

FuzzTargets gameTargets() {
    return {{"game", game}, {"button-log", buttonLog}, {"sprite-sheet", spriteSheet}};
}

} // namespace triptych::test
