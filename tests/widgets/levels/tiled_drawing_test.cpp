#include "app/level_models.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/edit/excerpt.h"
#include "core/levels/edit/layers.h"
#include "core/levels/edit/strips.h"
#include "core/levels/edit/terrain.h"
#include "core/levels/rating/rating.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/render/levels/aseprite.h"
#include "widgets/render/levels/exports.h"

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// Triptych's picture of a map, on nothing.
QImage drawn(const Map& map) {
    QImage image(map.width * map.tileWidth, map.height * map.tileHeight, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    MapPainter().paint(painter, map, map.area(), QSizeF(map.tileWidth, map.tileHeight), false);
    return image;
}

QImage drawn(const std::filesystem::path& file) {
    return drawn(openMap(file).map);
}

/// Call it outside any CHECK, in which a skip counts as a failure.
void skipWithoutTiled() {
    if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
        SKIP("tmxrasterizer is not installed");
    }
}

QImage drawnByTiled(const std::filesystem::path& file) {
    const test::TempFolder folder;
    REQUIRE(QProcess::execute("tmxrasterizer", {"--no-smoothing", file.c_str(), (folder / "a.png").c_str()}) == 0);
    return QImage((folder / "a.png").c_str()).convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// A map of 2 x 2 tiles of 8 pixels, whose tiles are twice that size: a red one and a blue one.
std::filesystem::path writeMap(const test::TempFolder& folder, std::string_view attributes, std::string_view body) {
    QImage tiles(32, 16, QImage::Format_RGB32);
    tiles.fill(Qt::red);
    QPainter(&tiles).fillRect(16, 0, 16, 16, Qt::blue);
    saveImage(tiles, folder / "tiles.png");
    return folder.write(
        "a.tmx", fmt::format(R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" {}>
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>{}</map>)",
                             attributes, body));
}

/// The share of pixels in which two pictures of one size plainly differ.
double shareDifferent(const QImage& first, const QImage& second) {
    REQUIRE(first.size() == second.size());
    double count = 0;
    Area{0, 0, first.width(), first.height()}.forEach([&](Cell at) {
        const QRgb one = reinterpret_cast<const QRgb*>(first.constScanLine(at.y))[at.x];
        const QRgb other = reinterpret_cast<const QRgb*>(second.constScanLine(at.y))[at.x];
        count += one != other && std::ranges::any_of(std::array<int (*)(QRgb), 4>{qRed, qGreen, qBlue, qAlpha},
                                                     [&](auto part) { return std::abs(part(one) - part(other)) > 8; })
                     ? 1
                     : 0;
    });
    return count / first.width() / first.height();
}

std::size_t changedLines(const std::string& before, const std::string& after) {
    const auto old = split(before, '\n');
    const auto now = split(after, '\n');
    const auto same = std::ranges::mismatch(old, now).in1 - old.begin();
    const auto sameBelow =
        std::mismatch(old.rbegin(), old.rend() - same, now.rbegin(), now.rend() - same).first - old.rbegin();
    return std::max(old.size(), now.size()) - same - sameBelow;
}

std::size_t newLines(const std::string& before, const std::string& after) {
    const auto lines = split(before, '\n');
    const std::set<std::string_view> old(lines.begin(), lines.end());
    return std::ranges::count_if(split(after, '\n'), [&](std::string_view line) { return !old.contains(line); });
}

/// Each editor has its own way to show an object that has no picture.
void dropShapes(Map& map) {
    for (Layer& layer : map.layers) {
        std::erase_if(layer.objects, [](const MapObject& object) { return object.tile == 0; });
    }
}

/// One edit of every kind.
void rework(Map& map) {
    const Area block{map.width / 4, map.height / 2, std::min(9, map.width / 2), std::min(6, map.height / 2)};
    Map scratch = map;
    const Excerpt copy = Excerpt::cut(scratch, block).copied();
    copy.turned(map, Turn::FlipAcross).put(map, {1, 1});
    Excerpt::cut(map, block).turned(map, Turn::Right).put(map, block.corner() + Cell{2, -3}, Excerpt::Gaps::Clear);
    for (int column = 1; const Specimen& specimen : specimensOf(map)) {
        for (const ObjectRef ref :
             Excerpt::of(map, specimen).turned(map, Turn::FlipDown).put(map, {column++ % map.width, 2})) {
            stretch(objectIn(map, ref), {0, 0, 2 * specimen.object.size.x, specimen.object.size.y});
        }
    }
    const std::size_t layer = addLayer(map, Layer::Kind::Tiles, "New", 0);
    if (map.terrains) {
        paintTerrain(map, layer, lineBetween({2, 2}, {9, 7}), {});
    } else {
        paint(map, layer, {2, 2}, turnedTile(map.catalog->begin()->first, Turn::Left));
    }
    renameLayer(map, moveLayer(map, 0, 1), "Renamed", std::nullopt);
    insertStrips(map, Strip::Rows, map.height / 2, 2);
    deleteStrips(map, Strip::Columns, map.width / 2, 1);
}

std::vector<std::filesystem::path> copiesOfRealMaps(const test::TempFolder& folder) {
    folder.copy(test::dataPath("levels/real-maps"), "maps");
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "maps")) {
        permissions(entry.path(), std::filesystem::perms::owner_write, std::filesystem::perm_options::add);
        if (suffixOf(entry.path()) == ".tmx" || suffixOf(entry.path()) == ".ldtk") {
            files.push_back(entry.path());
        }
    }
    return files;
}

} // namespace

TEST_CASE("Tiles and objects lie over one another as they do in Tiled") {
    constexpr auto kColumn = R"(<layer width="2" height="2"><data encoding="csv">1,0,2,0</data></layer>)";
    constexpr auto kRow = R"(<layer width="2" height="2"><data encoding="csv">1,2,0,0</data></layer>)";
    const std::string objects = R"(><object gid="1" y="16"/><object gid="2" y="12"/></objectgroup>)";
    const auto [attributes, body, colour] = GENERATE_COPY(table<std::string, std::string, QRgb>({
        {"", kColumn, 0xff0000ff},
        {R"(renderorder="right-up")", kColumn, 0xffff0000},
        {"", kRow, 0xff0000ff},
        {R"(renderorder="left-down")", kRow, 0xffff0000},
        {"", "<objectgroup" + objects, 0xffff0000},
        {"", R"(<objectgroup draworder="index")" + objects, 0xff0000ff},
        {"", fmt::format(R"(<group tintcolor="#ff8000">{}</group>)", kRow), 0xff000000},
        {"", R"(<imagelayer repeatx="1" offsetx="24"><image source="tiles.png"/></imagelayer>)", 0xff0000ff},
    }));
    const test::TempFolder folder;
    const auto file = writeMap(folder, attributes, body);
    saveMap(openMap(file).map, folder / "a.tmj");
    INFO(attributes << body);
    CHECK(drawn(file).pixel(12, 4) == colour);
    CHECK(drawn(folder / "a.tmj") == drawn(file));
}

TEST_CASE("An embedded image is drawn, and becomes a file beside a JSON map") {
    const test::TempFolder folder;
    writeMap(folder, "", "");
    const auto file = writeMap(folder, "",
                               fmt::format(R"(<tileset firstgid="9" name="inside" tilewidth="8" tileheight="8">
<image format="png"><data encoding="base64">{}</data></image></tileset>
<layer name="Ground" width="2" height="2"><data encoding="csv">9,11,0,0</data></layer>)",
                                           encodeBase64(readFile(folder / "tiles.png"))));
    const OpenedMap opened = openMap(file);
    CHECK(opened.warnings.empty());
    CHECK(drawn(file).pixelColor(12, 4) == Qt::blue);
    CHECK(test::mentions(saveMap(opened.map, folder / "other/a.tmj"), "saved beside it"));
    CHECK(drawn(folder / "other/a.tmj") == drawn(file));
    skipWithoutTiled();
    CHECK(drawnByTiled(folder / "other/a.tmj") == drawn(file));
}

TEST_CASE("Every real game's level opens, is rated, is painted on and saves with a small diff") {
    const test::TempFolder folder;
    const auto rater = levelModels(Device::Cpu).loadRater({});
    int levels = 0;
    for (const auto& file : copiesOfRealMaps(folder)) {
        std::vector<std::string> parts = openMap(file).parts;
        parts.resize(std::max<std::size_t>(parts.size(), 1));
        for (const std::string& part : parts) {
            INFO(file << " " << part);
            Map map = openMap(file, {.part = part}).map;
            const float difficulty = rate(flatten(map), *rater).scores()[Aspect::Difficulty];
            CHECK((difficulty >= kLowestScore && difficulty <= kHighestScore));

            const auto holder = part.empty() ? file : map.source->companion;
            const std::string before = readFile(holder);
            saveMap(map, file);
            CHECK((readFile(holder) == before));

            const auto layer = static_cast<std::size_t>(
                std::ranges::find(map.layers, Layer::Kind::Tiles, &Layer::kind) - map.layers.begin());
            const Cell cell{map.width / 2, map.height / 2};
            const auto brush =
                std::ranges::find_if(*map.catalog, [&, &target = map.layers.at(layer)](const auto& entry) {
                    return target.onlySet.empty() || entry.second.set == target.onlySet;
                });
            paint(map, layer, cell, map.layers[layer].cells.at(cell) == 0 ? brush->first : 0);
            saveMap(map, file);
            CHECK(openMap(file, {.part = part}).map.layers[layer].cells == map.layers[layer].cells);
            // In LDtk, the tiles that rules give the cells round it change too.
            CHECK(
                (part.empty() ? changedLines(before, readFile(holder)) == 1 : newLines(before, readFile(holder)) < 60));
            ++levels;
        }
    }
    CHECK(levels >= 27);
}

TEST_CASE("Tiled draws every real game's map as before from another folder and as JSON, and as Triptych does") {
    skipWithoutTiled();
    const test::TempFolder folder;
    for (const auto& file : copiesOfRealMaps(folder)) {
        if (suffixOf(file) == ".tmx") {
            INFO(file);
            Map map = openMap(file).map;
            saveMap(map, folder / "saved/a.tmj");
            CHECK((drawnByTiled(folder / "saved/a.tmj") == drawnByTiled(file)));
            dropShapes(map);
            saveMap(map, folder / "saved/a.tmx");
            CHECK(shareDifferent(drawnByTiled(folder / "saved/a.tmx"), drawn(folder / "saved/a.tmx")) < 1e-3);
        }
    }
}

TEST_CASE("Tiled draws an edited map as Triptych showed it") {
    skipWithoutTiled();
    const test::TempFolder folder;
    std::vector<std::filesystem::path> files = copiesOfRealMaps(folder);
    std::erase_if(files, [](const auto& file) { return suffixOf(file) != ".tmx"; });
    files.push_back(test::dataPath("map-formats/tiled/examples/desert.tmx"));
    for (bool asJson = false; const auto& file : files) {
        INFO(file);
        Map map = openMap(file).map;
        rework(map);
        dropShapes(map);
        const auto saved = folder / (std::exchange(asJson, !asJson) ? "saved/a.tmj" : "saved/a.tmx");
        saveMap(map, saved);
        CHECK(shareDifferent(drawnByTiled(saved), drawn(map)) < 1e-3);
    }
}

TEST_CASE("An Aseprite atlas is opaque in just the tiles that LDtk found opaque") {
    const auto folder = test::dataPath("levels/real-maps/nuclear-blaze/res/levels");
    const Json project = Json::parse(readFile(folder / "world.ldtk"));
    for (const Json& tileset : project["defs"]["tilesets"]) {
        const QByteArray bytes = QByteArray::fromStdString(readFile(folder / tileset["relPath"].get<std::string>()));
        const QImage atlas = readAseprite(bytes);
        REQUIRE(atlas.size() == QSize(512, 512));
        std::string opaque(32UL * 32, '1');
        Area{0, 0, 512, 512}.forEach([&](Cell at) {
            char& tile = opaque[(at.y / 16 * 32) + (at.x / 16)];
            tile = qAlpha(atlas.pixel(at.x, at.y)) == 255 ? tile : '0';
        });
        CHECK(opaque == tileset["cachedPixelData"]["opaqueTiles"].get<std::string>());
        CHECK(readAseprite(bytes.first(400)).isNull());
    }
}
