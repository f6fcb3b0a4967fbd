#include "app/recovery.h"
#include "core/cards/completion/completer.h"
#include "core/games/explain/description.h"
#include "core/games/explain/session.h"
#include "core/games/graph/layout.h"
#include "core/games/graph/sentences.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/sheet.h"
#include "core/games/learning/vision/sprites.h"
#include "core/games/level_model/sampling.h"
#include "core/io/archive.h"
#include "core/io/table.h"
#include "core/io/text.h"
#include "core/io/xlsx.h"
#include "models/cards/lstm_card_model.h"
#include "tests/fuzz/targets.h"

namespace triptych::test {
namespace {

void table(const FuzzInput& input) {
    const Table read = parseTable(decodeText(input.bytes), "a.csv");
    for (const Table::Row& row : read.rows) {
        expect(row.cells.size() >= read.header.size(), "every row is as wide as the header");
    }
    std::vector<std::string> cells = read.header;
    cells.emplace_back("last");
    expect(readBack([&] { return parseTable("sep=,\n" + formatRow(cells), "b.csv"); }).header == cells,
           "a row is read as it was written");
}

void game(const FuzzInput& input) {
    using namespace games;
    const auto [read, session] = loadWithSession(input.asZip("a.game"));
    const GameGraph graph = read.recipe ? Realiser(*read.recipe).graph() : *read.graph;
    toDot(graph);
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        std::ranges::for_each(graph.nodes[id].rules, [&](const Rule& rule) { sentence(graph, id, rule); });
    }
    describeGame(read);
    session.level ? judgeLevel(*read.graph, *session.level) : sampleLevel(graph, 0, {}, 1);
    saveGame(input.folder / "b.game", read);
    expect(*readBack([&] { return loadGame(input.folder / "b.game"); }).graph == *read.graph,
           "a game is saved as it was read");
}

void buttonLog(const FuzzInput& input) {
    std::vector<std::string> warnings;
    expect(!games::readButtonLog(input.asFile("a.inputs.csv"), warnings).rows.empty(), "a log has rows");
}

/// The first byte is the width, and each later one a pixel. Decoding an image file is OpenCV's work.
void spriteSheet(const FuzzInput& input) {
    const int width = input.bytes.empty() ? 1 : 1 + (static_cast<unsigned char>(input.bytes.front()) % 64);
    auto sheet = games::Picture::blank(width, 1 + (static_cast<int>(input.bytes.size()) / width));
    for (std::size_t at = 1; at < input.bytes.size(); ++at) {
        sheet.pixels[at - 1] = input.bytes[at] == '.' ? 0 : games::rgb(input.bytes[at] & 0x7F, 0, 0);
    }
    const games::SpriteSet sprites(games::cutSheet(sheet, "sheet"));
    expect(std::ssize(sprites.mirrorOf) == sprites.size(), "every sprite has a mirror image");
}

void cardModel(const FuzzInput& input) {
    const auto model = cards::loadCardModel(input.asFile("a.safetensors"), Device::Cpu);
    cards::completeCard(*model, {});
}

void recoveryNote(const FuzzInput& input) {
    qputenv("XDG_DATA_HOME", input.folder.path().string());
    const std::filesystem::path work = input.asFile("triptych/recovery/run/1/origin.json").parent_path() / "work";
    for (const Recovery::Leftover& leftover : Recovery::findLeftovers()) {
        expect(leftover.copy.parent_path() == work, "a note names a copy in its own folder");
    }
}

} // namespace

FuzzTargets otherTargets() {
    return {{"table", table},
            {"xlsx", [](const FuzzInput& input) { readXlsx(input.asZip("a.xlsx")); }},
            {"zip", [](const FuzzInput& input) { readZip(input.asFile("a.zip")); }},
            {"game", game},
            {"button-log", buttonLog},
            {"sprite-sheet", spriteSheet},
            {"card-model", cardModel},
            {"recovery-note", recoveryNote}};
}

} // namespace triptych::test
