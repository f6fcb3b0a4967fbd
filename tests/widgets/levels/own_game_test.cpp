#include "core/common/random.h"
#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/dialogs/tileset_dialog.h"
#include "widgets/render/levels/exports.h"
#include <triptych/error.h>

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QSpinBox>
#include <QSplitter>
#include <QTableWidget>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// Eight by four tiles, each of its own colour.
QImage sheetOf(int side, int spacing = 0) {
    QImage sheet((8 * (side + spacing)) - spacing, (4 * (side + spacing)) - spacing, QImage::Format_ARGB32);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    Area{0, 0, 8, 4}.forEach([&](Cell cell) {
        painter.fillRect(cell.x * (side + spacing), cell.y * (side + spacing), side, side,
                         QColor::fromHsv(cell.x * 40, 200, (cell.x + cell.y) % 2 == 0 ? 250 : 90));
    });
    return sheet;
}

/// A map of a game with its own tiles, and with objects for its bats, its coins and its ground.
struct OwnGame : Studio {
    OwnGame() {
        saveImage(sheetOf(16), folder / "tiles.png");
        pane.open(folder.write("cave.tmx",
                               R"(<map orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave" tilewidth="16" tileheight="16"><image source="tiles.png"/>
  <tile id="7"><animation><frame tileid="7" duration="40"/><frame tileid="8" duration="60"/></animation></tile>
  <wangsets><wangset name="Vines" type="edge"><wangcolor name="Vine"/><wangtile tileid="1" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,1,0"/><wangtile tileid="3" wangid="0,0,0,0,0,0,1,0"/></wangset></wangsets>
 </tileset>
 <layer name="Back" width="20" height="12"><data encoding="csv"/></layer>
 <layer name="Decoration" width="20" height="12"><data encoding="csv"/></layer>
 <objectgroup name="Things">
  <object id="1" type="Moth" x="32" y="32" width="16" height="16">
   <properties><property name="speed" type="int" value="3"/></properties></object>
  <object id="2" type="coin" x="64" y="32" width="16" height="16"/>
  <object id="3" type="Wall" x="0" y="176" width="128" height="16"/>
 </objectgroup></map>)"));
        canvas.setFocus();
    }

    const Map& map() { return pane.document().map(); }
    const std::vector<MapObject>& things() { return map().layers[2].objects; }
    Area placeOf(std::size_t index) { return boundsOf(map().layers[2], things().at(index)).cells(map()); }
    void turnTo(const QString& page) {
        auto& pages = test::child<QComboBox>(pane, "tilesets");
        pages.setCurrentText(page);
        REQUIRE(pages.currentText() == page);
        Q_EMIT pages.activated(pages.currentIndex());
    }
    void take(const QString& page, const QString& brush) {
        turnTo(page);
        auto& list = test::child<QListWidget>(pane, "brushes");
        const auto found = list.findItems(brush, Qt::MatchExactly);
        REQUIRE(found.size() == 1);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(found.first()).center());
    }
    void paintTile(std::size_t layer, Cell cell, TileId id) {
        pane.document().edit("Paint", [&](Map& edited) { paint(edited, layer, cell, id); });
    }
    void enter(const QString& property, const QString& value) {
        auto& table = test::child<QTableWidget>(pane, "inspector");
        REQUIRE(table.isVisible());
        const auto found = table.findItems(property, Qt::MatchExactly);
        REQUIRE(!found.isEmpty());
        table.item(found.first()->row(), 1)->setText(value);
    }

    test::TempFolder folder;
};

} // namespace

TEST_CASE("The size and spacing of a picture's tiles are guessed") {
    const auto [side, spacing] = GENERATE(std::pair(8, 0), std::pair(16, 0), std::pair(18, 1), std::pair(70, 2));
    const SheetLayout guess = guessLayout(sheetOf(side, spacing));
    CHECK(guess.tile == Cell{side, side});
    CHECK(guess.spacing == spacing);
    CHECK(guess.count() == Cell{8, 4});
}

TEST_CASE("A new level in the designer's tileset can be played, and finds its picture from where it is saved") {
    const test::TempFolder folder;
    saveImage(sheetOf(24), folder / "art/rock & roll.png");
    folder.write("art/set.tsx",
                 R"(<tileset name="s" tilewidth="24" tileheight="24"><image source="rock &amp; roll.png"/></tileset>)");
    TilesetDialog dialog(folder / GENERATE("art/rock & roll.png", "art/set.tsx"));
    test::child<QSpinBox>(dialog, "columns").setValue(20);
    Map map = dialog.level().map;
    Area{0, 14, 20, 2}.forEach([&](Cell cell) { paint(map, 1, cell, 5); });
    saveMap(map, folder / "maps/a.tmx");
    const OpenedMap again = openMap(folder / "maps/a.tmx");
    CHECK(again.warnings.empty());
    CHECK(again.map.tileWidth == 24);
    CHECK(again.map.catalog->size() == 32);
    CHECK(flatten(again.map).tiles == test::flatLevel(20).tiles);
    CHECK(readFile(folder / "maps/a.tmx").contains("source=\"../art/"));
    CHECK_THROWS_AS(TilesetDialog(folder.write("broken.png", "no picture")), Error);
    CHECK_THROWS_WITH(TilesetDialog(folder.write("vast.pgm", "P5 30000 30000 255\n")),
                      Catch::Matchers::EndsWith("30000 x 30000 pixels, above the limit of 67 million"));
    CHECK_THROWS_AS(TilesetDialog(folder.write("map.tsx", "<map/>")), Error);
}

TEST_CASE_METHOD(OwnGame, "A terrain is painted and erased with its ends joined") {
    take("Terrains", "Vine");
    drag({5, 6}, {8, 6});
    const auto row = [&] { return map().layers[pane.document().activeLayer()].cells.cropped({5, 6, 4, 1}); };
    CHECK(std::ranges::equal(row().values(), std::array<TileId, 4>{2, 3, 3, 4}));
    key(Qt::Key_E);
    click({8, 6});
    CHECK(std::ranges::equal(row().values(), std::array<TileId, 4>{2, 3, 4, 0}));
}

TEST_CASE_METHOD(OwnGame,
                 "An object from the palette, or picked on the map, has the class and properties of its like") {
    take("Objects of this game", "Moth");
    drag({10, 3}, {12, 4});
    drag({2, 2}, {2, 2}, Qt::RightButton);
    click({14, 4});
    REQUIRE(things().size() == 5);
    CHECK(placeOf(3) == Area{12, 4, 1, 1});
    CHECK(placeOf(4) == Area{14, 4, 1, 1});
    for (const MapObject& added : std::span(things()).subspan(3)) {
        CHECK(added.type == "Moth");
        CHECK(added.properties == things()[0].properties);
        CHECK(added.uid.empty());
    }
}

TEST_CASE_METHOD(OwnGame, "Collision is dragged out as one rectangle, of the class that the map uses for it") {
    turnTo("Markers and pieces");
    choose(Tile::Ground);
    drag({10, 8}, {14, 9});
    REQUIRE(things().size() == 4);
    CHECK(things()[3].type == "Wall");
    CHECK(placeOf(3) == Area{10, 8, 5, 2});
    choose(*map().game->kindNamed("water"));
    drag({15, 8}, {18, 10});
    REQUIRE(map().layers.back().objects.size() == 1);
    CHECK(map().layers.back().objects[0].size == MapPoint{64, 48});
}

TEST_CASE_METHOD(OwnGame, "Objects are chosen with a box, moved, duplicated, copied to another level and deleted") {
    key(Qt::Key_S);
    drag({1, 1}, {5, 3});
    drag({2, 2}, {2, 5});
    key(Qt::Key_Right);
    key(Qt::Key_Up, Qt::ControlModifier);
    CHECK(things()[0].position == MapPoint{48, 79});
    CHECK(things()[1].position == MapPoint{80, 79});
    key(Qt::Key_D, Qt::ControlModifier);
    REQUIRE(things().size() == 5);
    key(Qt::Key_X, Qt::ControlModifier);
    CHECK(things().size() == 3);

    pane.newDocument();
    key(Qt::Key_V, Qt::ControlModifier);
    click({8, 8});
    REQUIRE(map().layers.back().objects.size() == 2);
    CHECK(map().layers.back().objects[0].size == MapPoint{32, 32});
    saveMap(map(), folder / "other.tmx");
    CHECK(openMap(folder / "other.tmx").map.layers.back().objects[0].properties ==
          std::vector<Property>{{"speed", "int", "3"}});
}

TEST_CASE_METHOD(OwnGame, "An object is resized by a handle, and its class and properties are typed in") {
    key(Qt::Key_S);
    click({3, 11});
    const QPoint half(qRound(canvas.cellSize().width() / 2), 0);
    QTest::mousePress(canvas.viewport(), Qt::LeftButton, {}, canvas.centreOf({7, 11}) + half);
    QTest::mouseMove(canvas.viewport(), canvas.centreOf({11, 11}) + half);
    QTest::mouseRelease(canvas.viewport(), Qt::LeftButton, {}, canvas.centreOf({11, 11}) + half);
    CHECK(placeOf(2) == Area{0, 11, 12, 1});
    enter("Class", "spikes");
    CHECK(at({3, 11}) == Tile::Spikes);

    click({2, 2});
    enter("speed", "fast");
    CHECK(things()[0].properties[0].value == "3");
    enter("speed", "12");
    answer("addProperty", [](QDialog& dialog) { test::child<QLineEdit>(dialog, "name").setText("says"); });
    enter("says", "<hello>");
    CHECK(things()[0].properties == std::vector<Property>{{"speed", "int", "12"}, {"says", "", "<hello>"}});
}

TEST_CASE_METHOD(OwnGame, "Moving platforms and springs are offered the properties that they heed") {
    turnTo("Markers and pieces");
    choose(*map().game->kindNamed("moving-platform"));
    drag({10, 5}, {12, 5});
    key(Qt::Key_S);
    click({11, 5});
    drag({15, 5}, {17, 3});
    CHECK(map().layers.back().objects.at(0).properties.at(1).value == "-32");
    enter("dy", "-32,5");
    CHECK(map().layers.back().objects.at(0).properties ==
          std::vector<Property>{{"dx", "float", "96"}, {"dy", "float", "-32.5"}, {"seconds", "float", "2"}});
    key(Qt::Key_Escape);
    choose(*map().game->kindNamed("spring"));
    click({15, 5});
    key(Qt::Key_S);
    click({15, 5});
    enter("height", "3");
    CHECK(map().layers.back().objects.at(1).properties == std::vector<Property>{{"height", "float", "3"}});
}

TEST_CASE_METHOD(OwnGame, "A long slope is one polygon, whose corners can be dragged") {
    turnTo("Markers and pieces");
    choose(*map().game->kindNamed("slope"));
    drag({10, 8}, {13, 9});
    Map edited = map();
    const std::vector<Handle> handles = handlesOf(edited, {3, 0});
    dragHandle(edited, {3, 0}, handles.at(2), {222, 99}, false);
    CHECK(objectIn(edited, {3, 0}).polygon() == std::vector<MapPoint>{{160, 160}, {224, 160}, {224, 96}});
}

TEST_CASE_METHOD(OwnGame, "Erasing and undoing paint leave objects alone") {
    const std::vector<MapObject> before = things();
    turnTo("cave");
    choose(Tile::Air);
    drag({1, 2}, {5, 2});
    key(Qt::Key_E);
    drag({1, 2}, {5, 2});
    CHECK(history().count() == 2);
    CHECK(things() == before);
    history().setIndex(0);
    CHECK(things() == before);
}

TEST_CASE_METHOD(OwnGame,
                 "A selection takes all layers along, clears what it lands on, and spares what it passes over") {
    paintTile(0, {2, 3}, 5);
    paintTile(1, {3, 3}, 6);
    paintTile(1, {4, 3}, 7);
    paintTile(0, {10, 2}, 9);
    key(Qt::Key_R);
    drag({2, 2}, {3, 3});
    key(Qt::Key_Right);
    key(Qt::Key_Right);
    CHECK(map().layers[1].cells.at({4, 3}) == 0);
    drag({4, 2}, {10, 2});
    CHECK(map().layers[1].cells.at({4, 3}) == 7);
    CHECK(map().layers[0].cells.at({10, 2}) == 0);
    CHECK(map().layers[0].cells.at({10, 3}) == 5);
    CHECK(map().layers[1].cells.at({11, 3}) == 6);
    CHECK(placeOf(0) == Area{10, 2, 1, 1});
    CHECK(placeOf(1) == Area{4, 2, 1, 1});
    CHECK(things()[0].uid == "1");
    key(Qt::Key_Z);
    CHECK(withoutFlips(map().layers[0].cells.at({10, 2})) == 5);
    CHECK(placeOf(0) == Area{11, 2, 1, 1});

    trigger("selectAllLayers");
    key(Qt::Key_Delete);
    CHECK(things().size() == 3);
}

TEST_CASE_METHOD(OwnGame, "Layers are added, renamed, moved and removed, and rows inserted") {
    auto& layers = test::child<QListWidget>(pane, "layers");
    pane.document().setActiveLayer(0);
    press("addTileLayerButton");
    auto* editor = layers.findChild<QLineEdit*>();
    REQUIRE(editor != nullptr);
    QTest::keyClicks(editor, "Ladders");
    QTest::keyClick(editor, Qt::Key_Return);
    REQUIRE(test::eventually([&] { return map().layers[1].name == "Ladders"; }));
    paintTile(1, {9, 9}, 5);
    CHECK(at({9, 9}) == Tile::Ladder);
    press("raiseLayerButton");
    CHECK(map().layers[2].name == "Ladders");
    press("removeLayerButton");
    CHECK(map().layers.size() == 3);

    pane.document().select(Area{0, 1, 1, 2});
    trigger("insertRows");
    CHECK(placeOf(0) == Area{2, 4, 1, 1});
    trigger("deleteRows");
    CHECK(map().height == 12);
}

TEST_CASE_METHOD(OwnGame, "The palette's tiles grow as it is widened") {
    turnTo("cave");
    auto& sheet = test::child<QTableView>(pane, "palette");
    const int before = sheet.columnWidth(0);
    test::child<QSplitter>(pane, "paletteSplitter").setSizes({400, 600});
    CHECK(test::eventually([&] { return sheet.columnWidth(0) > before; }));
    CHECK(sheet.model()->columnCount() == 8);
}

TEST_CASE_METHOD(OwnGame, "An animated tile shows each frame for its time") {
    using namespace std::chrono_literals;
    paintTile(0, {0, 0}, 8);
    const auto shownAt = [&](std::chrono::milliseconds time) {
        QImage image(16, 16, QImage::Format_ARGB32);
        QPainter painter(&image);
        const auto holds = MapPainter().paint(painter, map(), {0, 0, 1, 1}, {16, 16}, false, time);
        return std::pair(image.pixel(8, 8), holds.value_or(0ms));
    };
    CHECK(shownAt(110ms) == std::pair(sheetOf(16).pixel(7 * 16, 0), 30ms));
    CHECK(shownAt(140ms) == std::pair(sheetOf(16).pixel(0, 16), 60ms));
}

TEST_CASE_METHOD(OwnGame, "Any edits of a game's own map can be saved, read back and undone") {
    const Map before = map();
    Random random(GENERATE(1, 2, 3));
    const auto anywhere = [&] { return Cell{random.between(-1, 20), random.between(-1, 12)}; };
    constexpr std::array kKeys{Qt::Key_B, Qt::Key_B, Qt::Key_E,    Qt::Key_P,    Qt::Key_I,
                               Qt::Key_R, Qt::Key_R, Qt::Key_S,    Qt::Key_S,    Qt::Key_X,
                               Qt::Key_Y, Qt::Key_Z, Qt::Key_Left, Qt::Key_Down, Qt::Key_Escape};
    constexpr std::array kActions{"copy",         "paste",          "cut",           "duplicate",      "insertRows",
                                  "deleteRows",   "deleteColumns",  "insertColumns", "raiseLayer",     "lowerLayer",
                                  "addTileLayer", "addObjectLayer", "removeLayer",   "selectAllLayers"};
    for (int step = 0; step < 200; ++step) {
        canvas.setFocus();
        key(random.pick(kKeys));
        drag(anywhere(), anywhere(), random.chance(0.1) ? Qt::RightButton : Qt::LeftButton);
        if (random.chance(0.3)) {
            trigger(random.pick(kActions));
        } else if (random.chance(0.1)) {
            history().undo();
        }
    }
    for (const char* name : {"edited.tmx", "edited.tmj"}) {
        saveMap(map(), folder / name);
        const Map again = openMap(folder / name).map;
        REQUIRE(again.layers.size() == map().layers.size());
        for (std::size_t index = 0; index < again.layers.size(); ++index) {
            const Layer& layer = map().layers[index];
            CHECK(again.layers[index].cells == layer.cells);
            CHECK(
                std::ranges::equal(again.layers[index].objects, layer.objects, [](const auto& one, const auto& other) {
                    return one.type == other.type && one.properties == other.properties &&
                           one.polygon() == other.polygon();
                }));
        }
    }
    history().setIndex(0);
    CHECK(map() == before);
}

TEST_CASE("Most real games' tilesets are cut as their maps cut them") {
    std::map<std::filesystem::path, Area> secondTiles;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::dataPath("levels/real-maps"))) {
        const Map map = suffixOf(entry.path()) == ".tmx" ? openMap(entry.path()).map : Map{};
        for (const auto& [id, kind] : *map.catalog) {
            if (kind.name == "1" && kind.picture && kind.picture->area.x > 0) {
                secondTiles[kind.picture->file] = kind.picture->area;
            }
        }
    }
    const auto right = std::ranges::count_if(secondTiles, [](const auto& entry) {
        const auto [picture, side, margin, spacing] = guessLayout(QImage(entry.first.c_str()));
        return entry.second == Area{margin + side.x + spacing, margin, side.x, side.y};
    });
    CHECK(right > std::ssize(secondTiles) * 2 / 3);
}

TEST_CASE_METHOD(Studio, "An LDtk level is drawn by its rules as it is painted, just as it is once it has been saved") {
    const test::TempFolder folder;
    const auto samples = test::dataPath("map-formats/ldtk/app/extraFiles/samples");
    create_directory_symlink(samples / "atlas", folder / "atlas");
    pane.open(folder.write("a.ldtk", readFile(samples / "Typical_2D_platformer_example.ldtk")));
    canvas.setFocus();
    MapPainter painter;
    const auto drawn = [&](const Map& map) { return painter.render(map, map.area(), map.tileWidth); };
    const QImage before = drawn(pane.document().map());
    key(Qt::Key_P);
    drag({20, 3}, {26, 9});
    const QImage painted = drawn(pane.document().map());
    CHECK((painted != before));
    saveMap(pane.document().map(), folder / "a.ldtk");
    CHECK((drawn(openMap(folder / "a.ldtk").map) == painted));
    history().undo();
    CHECK((drawn(pane.document().map()) == before));
}
