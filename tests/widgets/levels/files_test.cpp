#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/render/levels/exports.h"
#include <triptych/error.h>

#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QProcess>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QToolButton>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// A map whose one tileset has a red tile and a blue one, and says nothing about either.
std::filesystem::path writeTiledMap(const test::TempFolder& folder) {
    QImage tiles(32, 16, QImage::Format_RGB32);
    tiles.fill(Qt::red);
    QPainter(&tiles).fillRect(16, 0, 16, 16, Qt::blue);
    saveImage(tiles, folder / "tiles.png");
    return folder.write("map.tmx", R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
<layer name="Main" width="4" height="3"><data encoding="csv">0,0,0,0,0,2,0,0,1,1,1,1</data></layer></map>)");
}

} // namespace

TEST_CASE_METHOD(Studio, "A Tiled map is drawn in its own tiles, and takes pieces that can be moved") {
    const test::TempFolder folder;
    pane.open(writeTiledMap(folder));
    CHECK(canvas.viewport()->grab().toImage().pixelColor(canvas.centreOf({1, 1}) + QPoint(0, 12)) == Qt::blue);
    auto& sets = test::child<QComboBox>(pane, "tilesets");
    QTest::keyClick(&sets, Qt::Key_Down);
    choose(Tile::Exit);
    click({2, 1});
    key(Qt::Key_S);
    drag({2, 1}, {3, 1});
    pane.document().saveAs(folder / "map.tmx");
    CHECK(test::levelIn(folder / "map.tmx").tiles[{3, 1}] == Tile::Exit);
    key(Qt::Key_Delete);
    CHECK(at({3, 1}) == Tile::Air);
}

TEST_CASE_METHOD(Studio, "A file that changes on disk is read again, unless that would lose edits") {
    const test::TempFolder folder;
    const auto file = folder.write("a.txt", "M----F\nXXXXXX\n");
    const auto rewrite = [&](std::string_view text) {
        const auto later = last_write_time(file) + std::chrono::seconds(1);
        writeFileAtomically(file, text);
        last_write_time(file, later);
    };
    pane.open(file);
    rewrite("M--g-F\nXXXXXX\n");
    CHECK(test::eventually([&] { return at({3, 0}) == Tile::Walker; }));
    CHECK_FALSE(pane.document().isModified());

    click({1, 0});
    const QSignalSpy messages(&pane.document(), &Document::noticed);
    rewrite("M----F\nXXXXXX\n");
    REQUIRE(test::eventually([&] { return !messages.isEmpty(); }));
    CHECK(at({1, 0}) == Tile::Ground);
    CHECK(pane.document().changedOnDisk());
}

TEST_CASE_METHOD(Studio, "Each level of an LDtk project opens in a tab, and a bad file opens none") {
    pane.open(test::fixturePath("core/levels/fixtures/rooms.ldtk"));
    test::child<QToolButton>(pane, "otherLevels").menu()->actions().at(1)->trigger();
    CHECK(test::eventually([&] { return pane.document().title() == "Sky/Roof"; }));
    key(Qt::Key_W, Qt::ControlModifier);
    CHECK_THROWS_AS(pane.open("absent.tmx"), Error);
    CHECK(pane.document().title() == "Caves/Hall");
}

TEST_CASE("Tiled's rasterizer draws a saved map as Triptych does") {
    const QString rasterizer = QStandardPaths::findExecutable("tmxrasterizer");
    if (rasterizer.isEmpty()) {
        SKIP("tmxrasterizer is not installed");
    }
    const test::TempFolder folder;
    const Map map = mapFromLevel(test::levelIn(resourcePath("examples/levels/meadow.txt")));
    MapPainter painter;
    const QImage ours = renderWholeMap(painter, map);
    for (const char* name : {"a.tmx", "a.tmj"}) {
        saveMap(map, folder / name);
        REQUIRE(QProcess::execute(rasterizer, {(folder / name).c_str(), (folder / "a.png").c_str()}) == 0);
        const QImage theirs((folder / "a.png").c_str());
        REQUIRE(theirs.size() == ours.size());
        int opaque = 0;
        int different = 0;
        Area{0, 0, ours.width(), ours.height()}.forEach([&](Cell pixel) {
            const QColor colour = theirs.pixelColor(pixel.x, pixel.y);
            opaque += colour.alpha() == 255 ? 1 : 0;
            different += colour.alpha() == 255 && colour != ours.pixelColor(pixel.x, pixel.y) ? 1 : 0;
        });
        CHECK(opaque > ours.width() * map.tileHeight);
        CHECK(different < opaque / 1000);
    }
}
