#include "core/levels/edit/terrain.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/formats/rated_levels.h"
#include "core/levels/games/game_library.h"
#include "core/levels/generate/taste_file.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "core/levels/project/listing.h"
#include "core/levels/roles/guesses.h"
#include "core/levels/solver/solver.h"
#include "tests/fuzz/targets.h"
#include "widgets/render/levels/aseprite.h"
#include "widgets/render/levels/map_painter.h"

namespace triptych::test {
namespace {

using namespace levels;

constexpr std::string_view kSmallLevel = "-S--\nM-gF\nXXXX\n";

/// Runs and jumps for a second and a half.
void playBriefly(const Level& level) {
    if (const auto arena = prepare(level)) {
        const auto simulation = (*arena)->begin();
        for (const play::Buttons buttons : {play::kRight, play::kAllButtons, play::kRight}) {
            simulation->hold(buttons, 15);
        }
    }
}

void edit(Map& map) {
    TileGrid edited = flatten(map).tiles;
    edited[{0, 0}] = Tile::Walker;
    edited[{map.width - 1, map.height - 1}] = Tile::Ground;
    applyRoles(map, edited);
    if (const auto layer = std::ranges::find(map.layers, Layer::Kind::Tiles, &Layer::kind);
        map.terrains && layer != map.layers.end()) {
        paintTerrain(map, layer - map.layers.begin(), {{0, 0}}, {});
    }
}

/// Opens the level, draws, plays and edits it, and saves it under each of the names.
void editAndSave(const std::filesystem::path& file, std::initializer_list<const char*> copies) {
    constexpr int kMostCells = 5000; // Larger levels take no other paths, only longer.
    Map map = openMap(file).map;
    if (map.width * map.height > kMostCells) {
        return;
    }
    static MapPainter painter;
    painter.render(map, map.area().intersected({0, 0, 8, 8}), 4);
    listGuesses(map);
    playBriefly(flatten(map));
    edit(map);
    for (const char* name : copies) {
        const auto copy = file.parent_path() / name;
        saveMap(map, copy);
        flatten(readBack([&] { return openMap(copy).map; }));
    }
}

void text(const FuzzInput& input) {
    const auto file = input.asFiles({"a.txt", "legend.json"});
    const auto legend = input.folder / "legend.json";
    const OpenOptions options{.legend = exists(legend) ? legend : ""};
    const Map map = openMap(file, options).map;
    saveMap(map, input.folder / "b.txt");
    expect(flatten(readBack([&] { return openMap(input.folder / "b.txt", options).map; })) == flatten(map),
           "a text level is saved as it was read");
    saveMap(map, input.folder / "c.txt", {.vglc = true});
}

void settings(const FuzzInput& input) {
    input.asFiles({"a.txt.triptych", "project.triptych"});
    editAndSave(input.folder.write("a.txt", kSmallLevel), {"a.txt"});
}

/// The level has the game's last kinds in the hero's way.
void definition(const FuzzInput& input) {
    Level level = levelFromRows({"------------", "------------", "M----------F", "XXXXXXXXXXXX"});
    level.game = loadDefinition(input.asFile("game.json").string());
    level.movement = level.game->movement;
    int column = 1;
    for (std::size_t kind = level.game->kinds.size() - 1; column < 9; --kind, ++column) {
        level.tiles[{column, 2 - (column % 2)}] = static_cast<Tile>(kind);
    }
    playBriefly(level);
    solve(level, Thoroughness::Quick);
}

void tiledProject(const FuzzInput& input) {
    if (input.bytes.contains("\"/") || input.bytes.contains("\\") || input.bytes.contains("..")) {
        return; // It would list the whole disk.
    }
    input.folder.write("maps/1.txt", kSmallLevel);
    input.folder.write("2.txt", kSmallLevel);
    for (const char* name : {"a.world", "a.tiled-project"}) {
        input.asFiles({name, "maps/rules.txt"});
        listLevels(input.folder / name);
    }
}

void taste(const FuzzInput& input) {
    writeTaste(readTaste(input.asFile("a.json")), input.folder / "b.json");
    readBack([&] { return readTaste(input.folder / "b.json"); });
}

void ratings(const FuzzInput& input) {
    input.folder.write("a.txt", kSmallLevel);
    for (const RatedLevel& rated : readRatedLevels(input.asFile("ratings.csv"))) {
        expect(std::ranges::all_of(rated.ratings.values,
                                   [](auto rating) { return !rating || (*rating >= 1 && *rating <= 9); }),
               "ratings are from 1 to 9");
    }
}

void infiniteMario(const FuzzInput& input) {
    input.asFile("levels/a");
    input.folder.write("labels7likert/a", "1\n4\n7\n");
    readRatedLevels(input.folder.path());
}

} // namespace

FuzzTargets levelTargets() {
    return {{"level-text", text},
            {"level-settings", settings},
            {"definition", definition},
            {"tiled-project", tiledProject},
            {"taste", taste},
            {"ratings", ratings},
            {"infinite-mario", infiniteMario},
            {"aseprite", [](const FuzzInput& input) { readAseprite(QByteArrayView(input.bytes).toByteArray()); }},
            {"tmx",
             [](const FuzzInput& input) {
                 editAndSave(input.asFiles({"a.tmx", "other.tsx", "a.tx"}), {"b.tmx", "other/c.tmj"});
             }},
            {"tmj",
             [](const FuzzInput& input) {
                 editAndSave(input.asFiles({"a.tmj", "other.tsj", "a.tj"}), {"b.tmj", "other/c.tmx"});
             }},
            {"ldtk", [](const FuzzInput& input) {
                 editAndSave(input.asFiles({"a.ldtk", "keep/Yard.ldtkl", "keep/Tower.ldtkl"}), {"other/b.ldtk"});
             }}};
}

} // namespace triptych::test
