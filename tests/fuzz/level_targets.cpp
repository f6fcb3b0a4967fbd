#include "core/levels/formats/map_file.h"
#include "core/levels/formats/rated_levels.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "tests/fuzz/targets.h"

namespace triptych::test {
namespace {

using namespace levels;

constexpr std::string_view kSmallLevel = "-S--\nM-gF\nXXXX\n";

/// Opens the level, edits it, and saves it under each of the names.
void editAndSave(const std::filesystem::path& file, std::initializer_list<const char*> copies) {
    constexpr int kMostCells = 20'000; // Larger levels take no other paths, only longer.
    Map map = openMap(file).map;
    if (map.width * map.height > kMostCells) {
        return;
    }
    TileGrid edited = flatten(map).tiles;
    edited[{0, 0}] = Tile::Walker;
    edited[{map.width - 1, map.height - 1}] = Tile::Ground;
    applyRoles(map, edited);
    for (const char* name : copies) {
        const auto copy = file.parent_path() / name;
        saveMap(map, copy);
        flatten(readBack([&] { return openMap(copy).map; }));
    }
}

void text(const FuzzInput& input) {
    const Map map = openMap(input.asFile("a.txt")).map;
    saveMap(map, input.folder / "b.txt");
    expect(flatten(readBack([&] { return openMap(input.folder / "b.txt").map; })) == flatten(map),
           "a text level is saved as it was read");
    saveMap(map, input.folder / "c.txt", {.vglc = true});
}

void legend(const FuzzInput& input) {
    flatten(openMap(input.folder.write("a.txt", ".#-M\nBBBB\n"), {.legend = input.asFile("game.json")}).map);
}

void settings(const FuzzInput& input) {
    input.asFile("a.txt.triptych");
    editAndSave(input.folder.write("a.txt", kSmallLevel), {"a.txt"});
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
            {"legend", legend},
            {"level-settings", settings},
            {"ratings", ratings},
            {"infinite-mario", infiniteMario},
            {"tmx", [](const FuzzInput& input) { editAndSave(input.asFile("a.tmx"), {"b.tmx", "other/c.tmj"}); }},
            {"tmj", [](const FuzzInput& input) { editAndSave(input.asFile("a.tmj"), {"b.tmj", "other/c.tmx"}); }},
            {"ldtk", [](const FuzzInput& input) { editAndSave(input.asFile("a.ldtk"), {"other/b.ldtk"}); }}};
}

} // namespace triptych::test
